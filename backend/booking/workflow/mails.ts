import { group as groupBy } from 'd3-array';
import type { Catalogue } from '#backend/offers/bookables/catalogue.ts';
import type { TenantContext } from '#backend/platform/context.ts';
import type { TenantDb } from '#backend/platform/db/db.ts';
import { enqueue } from '#backend/platform/jobs/outbox.ts';
import { greeting, knownFacts, type MailBlock, type MailContent } from '#backend/platform/mail/content.ts';
import { mailJob } from '#backend/platform/mail/job.ts';
import { defined } from '#common/defined.ts';
import { stateLabels } from '#common/domain/booking-state.ts';
import { formatCount, formatPeriod } from '#common/domain/format.ts';
import { bookerNameOf } from '#common/domain/names.ts';
import { may } from '#common/domain/permissions.ts';
import { Problem } from '#common/errors.ts';
import type { BookingChange } from '../records/change.ts';
import { isOwnBooking } from '../records/ownership.ts';
import { describeItems, type BookingRecord } from '../records/record.ts';
import { loadWorkflow } from './definition.ts';
import { entersState } from './entering.ts';
import { activeReceiversOf, addresses, loadActionPresenter } from './receivers.ts';
import type { ActionRecord, StateRecord, WorkflowRecord } from './tables.ts';

const isMail = ({ type }: Pick<ActionRecord, 'type'>): boolean => type === 'email';

/** The buttons that lead staff to a booking, or to its series. */
export function linkToDesk({ tenantId, recurringBookingId, id }: BookingRecord): MailBlock[] {
  const query = new URLSearchParams({ tenant: tenantId, search: recurringBookingId ?? id }).toString();
  return [
    { button: 'In der Verwaltung öffnen', url: `/admin/buchungen?${query}` },
    { button: 'In der Desktop-App öffnen', url: `belegwerk://admin/buchungen?${query}`, isSecondary: true },
  ];
}

function noticeOf(
  state: StateRecord,
  first: BookingRecord,
  count: number,
  namesBooker: boolean,
): Omit<MailContent, 'to'> {
  const what =
    count > 1
      ? `${formatCount(count, 'Termin', 'Termine')} der Serie ${first.recurringBookingId}`
      : `Buchung ${first.id}`;
  const facts: [string, string][] = [
    ['Angebot', describeItems(first, '\n')],
    [count > 1 ? 'Erster Termin' : 'Zeitraum', formatPeriod(first)],
    ['Gebucht von', namesBooker ? bookerNameOf(first) : ''],
    ['Status der Buchung', stateLabels[first.state]],
  ];
  return {
    subject: `${state.name}: ${what}`,
    blocks: [
      greeting(''),
      { text: `neu im Workflow-Status „${state.name}“: ${what}.` },
      knownFacts(facts),
      ...linkToDesk(first),
    ],
  };
}

/** `states` have reached nobody. That is a fault only while their settings still show a mail. */
async function assertNoMailIsLost(db: TenantDb, workflow: WorkflowRecord, states: StateRecord[]): Promise<void> {
  const presentActions = await loadActionPresenter(db, workflow);
  const state = states.find(({ actions }) => presentActions(actions).some(isMail));
  if (!state) return;
  throw new Problem('workflow.actionFailed', {
    detail: `Die E-Mail im Status „${state.name}“ hat keinen Empfänger. Bitte passen Sie den Workflow an.`,
  });
}

/** Tells each receiver once per booking or series. A new booking is never refused for want of someone to tell. */
export async function queueWorkflowMails(
  { db, tenant, actorRole }: TenantContext,
  changes: readonly BookingChange[],
  catalogue: Catalogue,
): Promise<void> {
  const workflow = await loadWorkflow(db, catalogue);
  const mailing = new Map<string | null, StateRecord>(
    workflow.states.filter(({ actions }) => actions.some(isMail)).map((state) => [state.id, state]),
  );
  const entering = changes.filter(
    (change) => entersState(change) && !change.isQuiet && mailing.has(change.after.workflowStateId),
  );
  if (entering.length === 0) return;

  const receivers = await activeReceiversOf(
    db,
    [...mailing.values()].flatMap(({ actions }) => actions),
  );
  const groups = groupBy(entering, ({ after }) => `${after.workflowStateId} ${after.recurringBookingId ?? after.id}`);
  const unheard = new Set<StateRecord>();
  const entries = [...groups.values()].flatMap((group) => {
    const { before, after } = defined(group[0]);
    const state = defined(mailing.get(after.workflowStateId));
    const told = receivers.filter((receiver) => state.actions.some((action) => addresses(action, receiver)));
    if (before && actorRole === 'staff' && told.length === 0) unheard.add(state);
    return told.map(({ userPk, userId, permissions }) => {
      const mayRead = may(permissions, tenant.id, 'manageBookings', 'read', isOwnBooking(userPk, after));
      return { bookingPk: after.pk, payload: { to: userId, ...noticeOf(state, after, group.length, mayRead) } };
    });
  });
  if (unheard.size > 0) await assertNoMailIsLost(db, workflow, [...unheard]);
  await enqueue(db, mailJob, entries);
}
