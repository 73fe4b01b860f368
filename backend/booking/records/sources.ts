/** A booking as the ledger knows it. */

import { pick, uniq } from 'es-toolkit';
import { listOwnCharges, reverseCharge } from '#backend/accounting/ledger/charging.ts';
import { isCredit, Ledger, NO_CONTACT, type Source } from '#backend/accounting/ledger/ledger.ts';
import { loadSources, openAccounts } from '#backend/accounting/ledger/loading.ts';
import { contactColumns, type SourceRow } from '#backend/accounting/ledger/tables.ts';
import type { Catalogue } from '#backend/offers/bookables/catalogue.ts';
import { TenantDb } from '#backend/platform/db/db.ts';
import type { Cents } from '#common/domain/money.ts';
import { listPriceLines } from './charges.ts';
import { isVouchedFor } from './proof.ts';
import { priceCentsOf, type BookingRecord } from './record.ts';

const readTrust = (booking: BookingRecord): Source['trust'] =>
  booking.isProved ? 'proved' : isVouchedFor(booking) ? 'vouched' : 'guest';

/** What a source copies from its booking. */
export const describeBooking = (booking: BookingRecord): Partial<SourceRow> => ({
  groupKey: booking.recurringBookingId,
  ...pick(booking, [...contactColumns, 'billing', 'paymentProvider']),
  timeUsed: booking.timeBegin ?? booking.timeCreated,
  trust: readTrust(booking),
  expectedCents: booking.state === 'requested' ? priceCentsOf(booking) : 0,
});

/** Locks the accounts of the bookings' customers, and reads the sources of those that are stored. */
export async function loadBookings(db: TenantDb, ledger: Ledger, bookings: readonly BookingRecord[]): Promise<void> {
  await openAccounts(
    db,
    ledger,
    bookings.map(({ customerPk }) => customerPk),
  );
  const ids = uniq(bookings.filter(({ pk, id }) => pk !== 0 && !ledger.findBookingSource(id)).map(({ id }) => id));
  if (ids.length > 0)
    await loadSources(db, ledger, (rows) => void rows.whereIn('sourceKey', ids).where({ kind: 'booking' }));
}

/** Money that was held for a request is freed when that ends, and held again when a booking becomes one. */
function relabelCredit(ledger: Ledger, source: Source, formerlyExpected: Cents): void {
  const [from, usedAs] = source.expectedCents > 0 ? (['freed', 'held'] as const) : (['held', 'freed'] as const);
  let rest = source.expectedCents > 0 ? Infinity : formerlyExpected;
  for (const fund of source.funds.filter((one) => isCredit(one) && one.usedAs === from)) {
    const cents = Math.min(rest, fund.cents);
    ledger.move(fund, cents, { usedAs });
    rest -= cents;
  }
}

/** A booking that has come back to its payer, by passing on again or by a merge, gets the credit back that it left there. */
function gatherCredit(ledger: Ledger, source: Source): void {
  for (const former of ledger.listSources(source.sourceKey, source.customerPk).filter((other) => other !== source))
    for (const fund of former.funds.filter(isCredit)) ledger.move(fund, fund.cents, {}, source);
}

/** Has the booking's source say what the booking says now, and posts its charges through `post`. */
export function renewSource(
  ledger: Ledger,
  catalogue: Catalogue,
  booking: BookingRecord,
  { hasOwnContact, post }: { hasOwnContact?: boolean; post?: (source: Source) => void } = {},
): Source {
  const stored = ledger.findBookingSource(booking.id);
  const source = stored ?? ledger.addSource(booking.customerPk, 'booking', booking.id);
  const formerlyExpected = source.expectedCents;
  const keepsContact = hasOwnContact ?? (!stored || Boolean(stored.hasOwnContact));
  Object.assign(source, describeBooking(booking), keepsContact ? { hasOwnContact: 1 } : NO_CONTACT);
  source.bookingPk = booking.pk || null;
  source.expectedLines = booking.state === 'requested' ? listPriceLines(catalogue, booking) : [];
  gatherCredit(ledger, source);
  post?.(source);
  relabelCredit(ledger, source, formerlyExpected);
  return source;
}

/** The booking is no longer this customer's. Their credit and what staff have added stay with them. */
export function retireSource(ledger: Ledger, source: Source): void {
  const formerlyExpected = source.expectedCents;
  for (const charge of listOwnCharges(source)) reverseCharge(ledger, source, charge);
  Object.assign(source, { kind: 'former', expectedCents: 0, expectedLines: [] }, NO_CONTACT);
  relabelCredit(ledger, source, formerlyExpected);
}
