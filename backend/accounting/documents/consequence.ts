import { pick } from 'es-toolkit';
import { changesState, type BookingChange } from '#backend/booking/records/change.ts';
import { lockBookings } from '#backend/booking/records/lock.ts';
import { isPaid, priceCentsOf, type BookingRecord } from '#backend/booking/records/record.ts';
import type { Catalogue } from '#backend/offers/bookables/catalogue.ts';
import { getTenant } from '#backend/people/tenants/queries.ts';
import { activePaymentApps } from '#backend/people/tenants/settings.ts';
import type { TenantRecord } from '#backend/people/tenants/tables.ts';
import { inTenant, inTransaction, systemContext, type TenantContext } from '#backend/platform/context.ts';
import { enqueue, type OutboxJob } from '#backend/platform/jobs/outbox.ts';
import { isPaused } from '#backend/platform/system/pause.ts';
import { defined } from '#common/defined.ts';
import { isPaidByInvoice, type BillingTerms } from '#common/domain/billing.ts';
import type { Issued } from './issue.ts';
import { addressFields } from './letter.ts';
import { queueDocumentMails } from './mails.ts';
import { hasDocuments } from './queries.ts';
import { settleDocuments, type Case, type Wishes } from './settle.ts';

export const readBillingTerms = ({ settings }: TenantRecord, booking: BookingRecord): BillingTerms => ({
  ...pick(booking, ['billing', 'recurringBookingId', 'paymentProvider']),
  isPayed: isPaid(booking),
  offersInvoices: activePaymentApps(settings).some(({ id }) => id === 'invoice'),
});

function becomesBillable(change: BookingChange): boolean {
  const { before, after } = change;
  if (after.state !== 'confirmed' || priceCentsOf(after) === 0) return false;
  if (!before || changesState(change) || priceCentsOf(before) === 0) return true;
  return (['billing', 'paymentProvider', 'customerPk'] as const).some((field) => before[field] !== after[field]);
}

/** A paid booking is in no collective run, so one that is released again gets its cancelled invoice back at once. */
function invoiceWishOf(tenant: TenantRecord, change: BookingChange): Wishes['invoice'] {
  const { after } = change;
  if (!becomesBillable(change)) return undefined;
  if (isPaid(after) && after.attachments.some(({ type }) => type === 'invoice')) return 'again';
  return isPaidByInvoice(readBillingTerms(tenant, after)) ? 'ifDue' : undefined;
}

function caseOf(tenant: TenantRecord, change: BookingChange): Case[] {
  const { before, after, isQuiet } = change;
  if (isQuiet && !before) return [];
  const invoice = invoiceWishOf(tenant, change);
  const receipt = after.paidCents > (before?.paidCents ?? 0);
  const isReaddressed = !isQuiet && before !== null && addressFields.some((field) => before[field] !== after[field]);
  const isTransferred = before !== null && before.customerPk !== after.customerPk;
  const isRelocated = before?.items.some((old) => !after.items.some((item) => item.bookableId === old.bookableId));
  const isRepriced = !isQuiet && before !== null && priceCentsOf(before) !== priceCentsOf(after);
  const isAmended =
    after.state === 'confirmed' && after.paymentProvider !== 'onSite' && (isReaddressed || isRepriced || isTransferred);
  if (!invoice && !receipt && !isAmended && !hasDocuments(after)) return [];
  return [{ booking: after, invoice, receipt, isReaddressed, isTransferred, isRelocated, isAmended }];
}

/** Issues what fell due during the pause after a restore, once the outbox runs again. */
export const postponedDocumentsJob: OutboxJob<Record<string, Wishes>> = {
  kind: 'documents',
  async run(services, wishesById, { tenantId }): Promise<void> {
    const tenant = await getTenant(services.db, defined(tenantId));
    await inTransaction(inTenant(systemContext(services), tenant), async (context) => {
      const { catalogue, bookings } = await lockBookings(context.db, Object.keys(wishesById));
      const cases = bookings.map((booking) => ({ booking, ...wishesById[booking.id] }));
      await queueDocumentMails(context.db, await settleDocuments(context, catalogue, cases));
    });
  },
};

/** An invoice on release, a receipt on payment, and the correction of whatever no longer holds. */
export async function issueDocumentsFor(
  context: TenantContext,
  changes: readonly BookingChange[],
  catalogue: Catalogue,
): Promise<Issued[]> {
  const { db, tenant } = context;
  const cases = changes.flatMap((change) => caseOf(tenant, change));
  if (cases.length === 0) return [];
  if (await isPaused(db)) {
    const payload = Object.fromEntries(cases.map(({ booking, ...wishes }) => [booking.id, wishes]));
    await enqueue(db, postponedDocumentsJob, [{ payload }]);
    return [];
  }
  return settleDocuments(context, catalogue, cases);
}

export async function issueDueDocuments(
  context: TenantContext,
  changes: readonly BookingChange[],
  catalogue: Catalogue,
): Promise<void> {
  const unannounced = changes.filter(({ isAnnounced }) => !isAnnounced);
  await queueDocumentMails(context.db, await issueDocumentsFor(context, unannounced, catalogue));
}
