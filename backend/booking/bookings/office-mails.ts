/** Tells an office that does not keep the app open what visitors have done. */

import { group as groupBy } from 'd3-array';
import type { TenantContext } from '#backend/platform/context.ts';
import { enqueue } from '#backend/platform/jobs/outbox.ts';
import { greeting, knownFacts, type MailBlock, type MailContent } from '#backend/platform/mail/content.ts';
import { mailJob } from '#backend/platform/mail/job.ts';
import { defined } from '#common/defined.ts';
import { awaitsDecision } from '#common/domain/booking-state.ts';
import { formatPeriod } from '#common/domain/format.ts';
import { bookerNameOf } from '#common/domain/names.ts';
import { changesState, type BookingChange } from '../records/change.ts';
import { describeItems, type BookingRecord } from '../records/record.ts';
import { linkToDesk } from '../workflow/mails.ts';

const WORDING = {
  requested: { subject: 'Neue Anfrage', text: 'im Portal ist eine Anfrage eingegangen. Sie wartet auf Ihre Freigabe.' },
  confirmed: { subject: 'Neue Buchung', text: 'im Portal wurde gebucht. Die Buchung ist schon freigegeben.' },
  cancelled: { subject: 'Storniert', text: 'diese Buchung wurde im Portal storniert.' },
};

type Occasion = keyof typeof WORDING;

/** Tickets are left out, as a sale would flood the mailbox. */
function findOccasion(change: BookingChange): Occasion | null {
  const { before, after, isQuiet } = change;
  if (isQuiet || after.items.some(({ snapshot }) => snapshot.eventId)) return null;
  if (after.cancellationCause === 'customer' && changesState(change)) return 'cancelled';
  const isNew = !before || before.holdUntil !== null;
  if (isNew && awaitsDecision(after)) return 'requested';
  return isNew && after.state === 'confirmed' ? 'confirmed' : null;
}

function composeNotice(occasion: Occasion, first: BookingRecord, count: number): Omit<MailContent, 'to'> {
  const { subject, text } = WORDING[occasion];
  const facts: MailBlock = knownFacts([
    ['Angebot', describeItems(first, '\n')],
    [count > 1 ? `Erster von ${count} Terminen` : 'Zeitraum', formatPeriod(first)],
    ['Gebucht von', bookerNameOf(first)],
  ]);
  return {
    subject: `${subject}: ${describeItems(first)} (${first.recurringBookingId ?? first.id})`,
    blocks: [greeting(''), { text }, facts, ...linkToDesk(first)],
  };
}

/** The dates of a series are told in one mail. */
export async function queueOfficeMails(
  { db, tenant, actorRole }: TenantContext,
  changes: readonly BookingChange[],
): Promise<void> {
  if (!tenant.settings.notifiesOffice || actorRole === 'staff') return;
  const news = changes.flatMap((change) => {
    const occasion = findOccasion(change);
    return occasion ? { occasion, booking: change.after } : [];
  });
  const groups = groupBy(news, ({ occasion, booking }) => `${occasion} ${booking.recurringBookingId ?? booking.id}`);
  const entries = [...groups.values()].map((group) => {
    const { occasion, booking } = defined(group[0]);
    return { bookingPk: booking.pk, payload: { to: tenant.mail, ...composeNotice(occasion, booking, group.length) } };
  });
  await enqueue(db, mailJob, entries);
}
