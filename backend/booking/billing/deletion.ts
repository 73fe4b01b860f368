/** What the books allow and need when bookings are deleted. */

import { group as groupBy } from 'd3-array';
import { listStanding, reverseCharge } from '#backend/accounting/ledger/charging.ts';
import { NO_ACCOUNTS } from '#backend/accounting/ledger/ledger.ts';
import { listMoney } from '#backend/accounting/ledger/paying.ts';
import { findAdvanced } from '#backend/accounting/ledger/queries.ts';
import { reverseFunds } from '#backend/accounting/ledger/reversing.ts';
import { allocationsTable, sourcesTable } from '#backend/accounting/ledger/tables.ts';
import { startPosting } from '#backend/accounting/posting/closing.ts';
import type { Catalogue } from '#backend/offers/bookables/catalogue.ts';
import type { TenantContext } from '#backend/platform/context.ts';
import { TenantDb } from '#backend/platform/db/db.ts';
import { Problem } from '#common/errors.ts';
import { hasDocuments, type BookingRecord } from '../records/record.ts';
import { loadBookings, retireSource } from '../records/sources.ts';
import { storeChanges } from '../records/store.ts';

export function assertUndocumented(bookings: readonly BookingRecord[]): void {
  const documented = bookings.find(hasDocuments);
  if (!documented) return;
  throw new Problem('booking.notDeletable', {
    detail: `Für die Buchung ${documented.id} wurde ein Beleg ausgestellt. Sie kann storniert, aber nicht gelöscht werden.`,
  });
}

/** Even a payment that was reversed stays on the books, and its booking with it. */
export async function assertNeverPaid(db: TenantDb, { id }: BookingRecord): Promise<void> {
  const sources = db.from(sourcesTable).where({ sourceKey: id }).select('pk');
  if (await db.from(allocationsTable).whereIn('sourcePk', sources).first('pk'))
    throw new Problem('booking.notDeletable', {
      detail: 'Die Buchung wurde bereits bezahlt. Sie kann storniert, aber nicht gelöscht werden.',
    });
}

/** Reverses the charges of bookings that are gone, and the payments that their import had reported. What they used of an advance is one again. */
export async function removeFromLedger(
  context: TenantContext,
  catalogue: Catalogue,
  bookings: readonly BookingRecord[],
): Promise<void> {
  const { db, viewer } = context;
  const posting = startPosting();
  const { ledger } = posting;
  await loadBookings(db, ledger, bookings);
  const sources = bookings.flatMap(({ id }) => ledger.findBookingSource(id) ?? []);
  const imported = listMoney(sources).filter(({ payment }) => payment.timeRecorded === null);
  for (const funds of groupBy(imported, ({ payment }) => payment).values())
    reverseFunds(ledger, funds, { recordedByPk: viewer?.pk ?? null, reference: 'Import zurückgenommen' });
  const advanced = await findAdvanced(db, listMoney(sources));
  for (const [customerPk, funds] of groupBy(advanced, ({ source }) => source.customerPk)) {
    const advance = ledger.addSource(customerPk, 'advance');
    for (const fund of funds)
      ledger.move(fund, fund.cents, { usedAs: 'held', chargePk: null, ...NO_ACCOUNTS }, advance);
  }
  for (const source of sources) {
    for (const charge of listStanding(source)) reverseCharge(ledger, source, charge);
    retireSource(ledger, source);
    source.bookingPk = null;
  }
  await storeChanges(context, catalogue, [], { posting });
}
