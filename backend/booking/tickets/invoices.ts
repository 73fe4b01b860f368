/** Makes tickets valid that come onto an invoice although their booking does not name that way to pay. */

import { customersTable } from '#backend/people/customers/tables.ts';
import type { TenantContext } from '#backend/platform/context.ts';
import { enqueue } from '#backend/platform/jobs/outbox.ts';
import { mailJob } from '#backend/platform/mail/job.ts';
import type { BookingChange } from '../records/change.ts';
import type { BookingRecord } from '../records/record.ts';
import { followTickets } from './consequences.ts';
import { bringsNewTickets, composeTicketMail } from './mails.ts';
import { holdsTickets, judgeTickets } from './rules.ts';

/** Tickets are judged by their booking alone, so one that goes onto its customer's collective invoice has to say so itself. */
export async function noteCollectiveBilling(
  { db, tenant }: TenantContext,
  changes: readonly BookingChange[],
): Promise<BookingChange[]> {
  const isUnpaid = (booking: BookingRecord): boolean =>
    holdsTickets(booking) && judgeTickets(tenant, booking) === 'unpaid';
  const isNewlyOwed = ({ before, after }: BookingChange): boolean =>
    after.billing === null &&
    after.paymentProvider !== 'onSite' &&
    isUnpaid(after) &&
    !(before?.customerPk === after.customerPk && isUnpaid(before));
  const pks = changes.filter(isNewlyOwed).map(({ after }) => after.customerPk);
  if (pks.length === 0) return [...changes];
  const collective = await db.from(customersTable).whereIn('pk', pks).where({ billing: 'collective' }).pluck('pk');
  return changes.map((change) =>
    isNewlyOwed(change) && collective.includes(change.after.customerPk)
      ? { ...change, after: { ...change.after, billing: 'collective' } }
      : change,
  );
}

/** An invoice that staff ask for changes nothing else about its booking, so the store draws no consequence from it. */
export async function followRequestedInvoice(context: TenantContext, change: BookingChange): Promise<void> {
  await followTickets(context, [change]);
  if (bringsNewTickets(context, change)) await enqueue(context.db, mailJob, [composeTicketMail(context, change)]);
}
