/** An option is a request that holds its date until the end of a day. */

import { runTenantTasks } from '#backend/people/tenants/jobs.ts';
import type { TenantContext } from '#backend/platform/context.ts';
import type { TimedJob } from '#backend/platform/jobs/timed.ts';
import type { OptionInput } from '#common/api/booking/lettings.ts';
import { awaitsDecision } from '#common/domain/booking-state.ts';
import { formatDate } from '#common/domain/format.ts';
import { OPTION_REMINDER_DAYS } from '#common/domain/lettings.ts';
import { addDays, instantAt, localDateOf, MINUTE_MS, type LocalDate } from '#common/domain/time.ts';
import { fieldProblem, Problem } from '#common/errors.ts';
import { lettingsTable, type LettingRecord } from '../letting-tables.ts';
import { storeChange } from '../records/store.ts';
import { rejected } from '../records/transitions.ts';
import { mailBooker, mailOffice } from './mails.ts';
import { changeLetting, lockLetting, noteStep, saveLettings, wrongStep } from './store.ts';

const BATCH_SIZE = 20;

export const findLapseTime = (until: LocalDate): number => instantAt(addDays(until, 1));

/** A short option is recalled on the morning of its last day. */
function findNextDueTime(until: LocalDate): number {
  const reminder = instantAt(addDays(until, -OPTION_REMINDER_DAYS), '08:00');
  return [reminder, instantAt(until, '08:00')].find((time) => time > Date.now()) ?? findLapseTime(until);
}

const describeNextStep = ({ contract }: LettingRecord): string =>
  contract ? 'Mit Ihrer Annahme wird die Buchung verbindlich.' : 'Bitte sagen Sie uns bis dahin, ob es dabei bleibt.';

const offerContract = ({ contract }: LettingRecord): string | undefined =>
  contract ? `${contract.title} ansehen` : undefined;

export const setOption = (outer: TenantContext, id: string, { until, expectedUntil }: OptionInput): Promise<void> =>
  changeLetting(outer, id, async (context, { booking, letting }) => {
    if (until === letting.optionUntil) return;
    if (!awaitsDecision(booking)) throw wrongStep('Eine Option gibt es nur für eine Anfrage, die auf Freigabe wartet.');
    if (expectedUntil !== undefined && expectedUntil !== letting.optionUntil) {
      const standing = letting.optionUntil ? `auf den ${formatDate(letting.optionUntil)} gesetzt` : 'aufgehoben';
      throw new Problem('entity.stale', { detail: `Jemand anderes hat die Frist inzwischen ${standing}.` });
    }
    if (until !== null && until < localDateOf(Date.now()))
      throw fieldProblem('until', 'Dieser Tag liegt in der Vergangenheit.');
    if (until !== null && booking.timeBegin !== null && until >= localDateOf(booking.timeBegin))
      throw fieldProblem('until', `Die Option muss vor dem Termin am ${formatDate(booking.timeBegin)} enden.`);

    const option = { optionUntil: until, optionDueAt: until === null ? null : findNextDueTime(until) };
    await saveLettings(context.db, [{ booking, letting: { ...letting, ...option } }]);
    await noteStep(context, booking, 'booking.optionSet', until ? `bis ${formatDate(until)}` : 'ohne Frist');
    await mailBooker(context, booking, {
      subject: `Ihr Termin ist ${until ? `bis zum ${formatDate(until)}` : 'weiterhin'} reserviert (${booking.id})`,
      text: until
        ? `wir halten Ihnen diesen Termin bis einschließlich ${formatDate(until)} frei. ${describeNextStep(letting)} Danach geben wir den Termin wieder frei.`
        : 'die Frist für Ihre Reservierung entfällt. Der Termin bleibt für Sie reserviert, bis wir über Ihre Anfrage entschieden haben.',
      button: offerContract(letting),
    });
  });

async function remindOrLapse(context: TenantContext, id: string): Promise<void> {
  const { catalogue, booking, letting } = await lockLetting(context.db, id);
  const { optionUntil, optionDueAt } = letting;
  // Another server, or a clerk, has been faster.
  if (optionUntil === null || optionDueAt === null || optionDueAt > Date.now()) return;
  const day = formatDate(optionUntil);

  if (Date.now() >= findLapseTime(optionUntil)) {
    const note = `Die Reservierung ist mit dem ${day} abgelaufen.`;
    await storeChange(context, catalogue, { before: booking, after: rejected(booking, 'lapse', note), note });
    const text = `Die Option ist mit dem ${day} abgelaufen. Der Termin ist wieder frei.`;
    return mailOffice(context, booking, { subject: `Option ${id} ist verfallen`, text });
  }
  await saveLettings(context.db, [{ booking, letting: { ...letting, optionDueAt: findLapseTime(optionUntil) } }]);
  await noteStep(context, booking, 'booking.optionRecalled');
  await mailBooker(context, booking, {
    subject: `Ihre Reservierung endet am ${day} (${id})`,
    text: `wir halten Ihnen diesen Termin noch bis einschließlich ${day} frei. ${describeNextStep(letting)}`,
    button: offerContract(letting),
  });
  await mailOffice(context, booking, {
    subject: `Option ${id} endet am ${day}`,
    text: `Diese Option verfällt nach dem ${day}, wenn Sie die Buchung nicht freigeben oder die Option verlängern.`,
  });
}

export const watchOptions: TimedJob = {
  name: 'options',
  everyMs: MINUTE_MS,
  reachesOutside: true,
  async run(services): Promise<boolean> {
    const due = await services.db
      .acrossTenants(lettingsTable)
      .join('bookings', 'bookings.pk', 'bookingPk')
      .where('optionDueAt', '<=', Date.now())
      .orderBy('optionDueAt')
      .limit(BATCH_SIZE)
      .select<{ id: string; tenantId: string }[]>('bookings.id', 'bookings.tenantId');
    await runTenantTasks(services, due, (context, { id }) => remindOrLapse(context, id));
    return due.length === BATCH_SIZE;
  },
};
