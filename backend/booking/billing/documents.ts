/** A booking's invoice and receipt on request. */

import { uniq } from 'es-toolkit';
import { listUndocumented } from '#backend/accounting/documents/invoices.ts';
import type { Draft } from '#backend/accounting/documents/letter.ts';
import { buildChargeLine, withTaxes } from '#backend/accounting/documents/lines.ts';
import { documentsListing } from '#backend/accounting/documents/queries.ts';
import {
  addressDocument,
  explainMissingAddress,
  withMailOfToday,
  type Customers,
} from '#backend/accounting/documents/recipients.ts';
import { documentsTable, linesTable, type DocumentRow } from '#backend/accounting/documents/tables.ts';
import { listOwnCharges } from '#backend/accounting/ledger/charging.ts';
import { listPaying, type Source } from '#backend/accounting/ledger/ledger.ts';
import { readSources } from '#backend/accounting/ledger/queries.ts';
import { startPosting, type Posting } from '#backend/accounting/posting/closing.ts';
import type { Catalogue } from '#backend/offers/bookables/catalogue.ts';
import { getCustomer } from '#backend/people/customers/queries.ts';
import { customerIdOf } from '#backend/people/customers/tables.ts';
import { inTransaction, type TenantContext } from '#backend/platform/context.ts';
import { TenantDb } from '#backend/platform/db/db.ts';
import { assertCurrent } from '#backend/platform/db/version.ts';
import { assertNotPaused } from '#backend/platform/system/pause.ts';
import { InvoiceHold } from '#common/api/accounting/documents.ts';
import { defined } from '#common/defined.ts';
import { Problem } from '#common/errors.ts';
import { listPriceLines } from '../records/charges.ts';
import { lockBookings } from '../records/lock.ts';
import { mustExist } from '../records/queries.ts';
import { priceCentsOf, type BookingRecord } from '../records/record.ts';
import { authorizeOnBooking } from '../records/rights.ts';
import { loadBookings, renewSource } from '../records/sources.ts';
import { storeChanges } from '../records/store.ts';
import { followRequestedInvoice } from '../tickets/invoices.ts';

type Requested = 'invoice' | 'receipt';

function findObstacle(kind: Requested, booking: BookingRecord): string | null {
  const price = priceCentsOf(booking);
  if (kind === 'receipt')
    return booking.paidCents === booking.forgivenCents && price > 0
      ? 'Für diese Buchung ist noch keine Zahlung erfasst.'
      : null;
  if (booking.state !== 'confirmed') return 'Eine Rechnung gibt es nur für eine freigegebene Buchung.';
  return price === 0 ? 'Diese Buchung ist kostenfrei.' : null;
}

/** The booking may be one of several on the invoice, so its own price says nothing. */
const explainHeldInvoice = (customers: Customers, source: Source): string | null =>
  explainMissingAddress(addressDocument(customers, source), Infinity);

/** Whether a released booking's invoice was held back, and what it still lacks. */
export async function findInvoiceHold(db: TenantDb, { id, customerPk }: BookingRecord): Promise<InvoiceHold> {
  const ledger = await readSources(db, id, customerPk);
  const [held] = listUndocumented(ledger).filter(({ charge }) => charge.isStanding);
  if (!held) return { isHeld: false, obstacle: null };
  const customer = await getCustomer(db, customerIdOf(customerPk));
  return { isHeld: true, obstacle: explainHeldInvoice(new Map([[customerPk, customer]]), held.source) };
}

/** A payment gets its receipt as it is recorded, unless an import has brought it along. */
async function askForReceipt(
  db: TenantDb,
  catalogue: Catalogue,
  posting: Posting,
  source: Source,
  booking: BookingRecord,
): Promise<DocumentRow | undefined> {
  const { ledger } = posting;
  const payments = uniq(listPaying(ledger, booking.id, booking.customerPk).map(({ payment }) => payment)).filter(
    ({ kind }) => kind === 'payment',
  );
  const receipts = db
    .from(documentsTable)
    .where({ kind: 'receipt', customerPk: booking.customerPk })
    .orderBy('pk', 'desc');
  if (payments.length > 0) {
    const issued = await receipts.whereIn(
      'paymentPk',
      payments.map(({ pk }) => pk),
    );
    const listed = await documentsListing(db, [booking.id]).where({ kind: 'receipt' }).first('pk');
    for (const payment of payments)
      if (!issued.some(({ paymentPk }) => paymentPk === payment.pk) && (payment.timeRecorded === null || !listed))
        payment.awaitsDocument = 1;
    return issued[0];
  }
  const standing = db.from(linesTable).where({ bookingId: booking.id, isCancelled: 0 }).select('documentPk');
  const issued = await receipts.whereIn('pk', standing).first();
  if (!issued && priceCentsOf(booking) === 0) {
    const lines = withTaxes(listPriceLines(catalogue, booking).map((line) => buildChargeLine(source, line)));
    const draft: Draft = { kind: 'receipt', ...addressDocument(ledger.customers, source), lines };
    posting.drafts.push({ book: 'receipt', draft: withMailOfToday(ledger.customers, source, draft) });
  }
  return issued;
}

/** Answers the booking's invoice or its latest receipt, and issues it first if there is none. */
export const requestDocument = (
  outer: TenantContext,
  id: string,
  kind: Requested,
  seen: { version?: number },
): Promise<DocumentRow> =>
  inTransaction(outer, async (context) => {
    const { db } = context;
    const { catalogue, bookings } = await lockBookings(db, [id]);
    const booking = mustExist(bookings[0]);
    authorizeOnBooking(context, 'update', booking, 'manageFinances');
    assertCurrent(booking, seen);
    const detail = findObstacle(kind, booking);
    if (detail) throw new Problem('booking.wrongState', { detail });
    await assertNotPaused(db);

    const posting = startPosting();
    await loadBookings(db, posting.ledger, bookings);
    const source = renewSource(posting.ledger, catalogue, booking);
    const earlier = kind === 'receipt' ? await askForReceipt(db, catalogue, posting, source, booking) : undefined;
    if (kind === 'invoice')
      for (const charge of listOwnCharges(source)) if (charge.documentPk === null) charge.billing = 'invoice';
    // The store lists the new document on the locked record itself.
    const before = { ...booking };
    await storeChanges(context, catalogue, [], { posting, locked: bookings });
    if (kind === 'invoice') await followRequestedInvoice(context, { before, after: booking });

    const receiptPk = posting.issued.findLast(({ letter }) => letter.kind === 'receipt')?.pk ?? earlier?.pk;
    const pk = kind === 'invoice' ? listOwnCharges(source)[0]?.documentPk : receiptPk;
    if (pk) return defined(await db.from(documentsTable).where({ pk }).first());
    const cause = kind === 'invoice' ? explainHeldInvoice(posting.ledger.customers, source) : null;
    throw new Problem('booking.wrongState', {
      detail: cause ?? 'Der Zahlungsbeleg liegt bei dem Kunden, der gezahlt hat.',
    });
  });
