/** The mailed link with which a guest shows that the address they typed is theirs. */

import { findCustomersWithMandate } from '#backend/accounting/bank-accounts/mandates.ts';
import { findCustomersWithAdvance } from '#backend/accounting/ledger/queries.ts';
import { customerPkFor } from '#backend/people/customers/matching.ts';
import type { CustomerRow } from '#backend/people/customers/tables.ts';
import { inTransaction, type TenantContext } from '#backend/platform/context.ts';
import type { TenantDb } from '#backend/platform/db/db.ts';
import { getLink } from '#backend/platform/links/commands.ts';
import { defined } from '#common/defined.ts';
import { occupies } from '#common/domain/booking-state.ts';
import { isOver } from '#common/domain/confirmation.ts';
import { Problem } from '#common/errors.ts';
import { isAutoCommitted, linesOf } from '../basket.ts';
import { proofLink } from '../bookings/proof-mails.ts';
import { heldForPayment } from '../online-payments/hold.ts';
import { paidTogetherWith } from '../online-payments/queries.ts';
import { priceProvedGuests } from '../prices.ts';
import { lockBookings } from '../records/lock.ts';
import { PROOF_HOLD_MS } from '../records/proof.ts';
import { priceCentsOf, type BookingRecord } from '../records/record.ts';
import { bookingsOfRows } from '../records/rows.ts';
import { storeChanges } from '../records/store.ts';
import { bookingsTable } from '../records/tables.ts';
import { committed } from '../records/transitions.ts';

/** The keys of those customers who have terms of their own: a way of billing, a fee group, an advance or a mandate. */
export async function findCustomersWithTerms(db: TenantDb, customers: readonly CustomerRow[]): Promise<Set<number>> {
  const pks = customers.map(({ pk }) => pk);
  const apart = customers
    .filter(({ billing, feeGroupId }) => billing !== 'onRelease' || feeGroupId)
    .map(({ pk }) => pk);
  if (pks.length === 0) return new Set();
  return new Set([
    ...apart,
    ...(await findCustomersWithAdvance(db, pks)),
    ...(await findCustomersWithMandate(db, pks)),
  ]);
}

/**
 * A guest's order as it is first stored. One that could block much waits an hour for its link, unless it is about to be
 * paid online. One for a customer with terms of its own stays a request until the link is used or a clerk releases it.
 * So does the first where no mail leaves, since its link would never come.
 */
export function withProofAsked(
  draft: BookingRecord,
  { hasTerms, couldBlock, hasMail }: { hasTerms: boolean; couldBlock: boolean; hasMail: boolean },
): BookingRecord {
  const unproved = { ...draft, state: 'requested' as const, isUnproved: true };
  const holdUntil = couldBlock && hasMail ? Date.now() + PROOF_HOLD_MS : null;
  if (hasTerms) return { ...unproved, holdUntil };
  return couldBlock && draft.holdUntil === null ? { ...unproved, holdUntil } : draft;
}

/** The first booking of the order that a token was mailed for, as long as it still has that address. */
export async function getBookingOfProof(db: TenantDb, token: string): Promise<BookingRecord> {
  const { bookingPk, payload } = await getLink(db, proofLink, token);
  const [booking] = await bookingsOfRows(db, await db.from(bookingsTable).where({ pk: defined(bookingPk) }));
  if (booking?.mail !== payload.mail) throw new Problem('link.invalid');
  return booking;
}

/** The order goes on as its checkout would have. Using the link again changes nothing. */
export const proveOrder = (outer: TenantContext, token: string): Promise<BookingRecord> =>
  inTransaction(outer, async (context) => {
    const { db } = context;
    const dates = await paidTogetherWith(db, await getBookingOfProof(db, token));
    const { catalogue, bookings } = await lockBookings(
      db,
      dates.map(({ id }) => id),
    );
    const first = await getBookingOfProof(db, token);
    const own = bookings.filter(({ mail }) => mail === first.mail);
    if (!own.some(({ state }) => occupies(state))) {
      const detail =
        first.cancellationCause === 'lapse'
          ? 'Die Buchung wurde nicht rechtzeitig bestätigt und ist verfallen. Bitte buchen Sie neu.'
          : 'Die Buchung besteht nicht mehr.';
      throw new Problem('booking.wrongState', { detail });
    }
    const waiting = own.filter(({ isUnproved, state }) => isUnproved && occupies(state));
    if (waiting.length === 0) return first;
    // Staff may have corrected the address since, and the new one need not book for the same customer.
    const customerPk = first.isProved ? first.customerPk : await customerPkFor(db, first, null);
    const proofs = waiting.map((before) => ({
      before,
      after: { ...before, customerPk, isUnproved: false, holdUntil: null },
    }));
    const changes = (await priceProvedGuests(db, catalogue, proofs)).map(({ before, after: proved }) => {
      // The guest has not agreed to a price that their customer's fee group raises.
      const needsClerk = proved.isFeeGroupClaimed || priceCentsOf(proved) > priceCentsOf(before);
      const isReleased =
        !needsClerk && isAutoCommitted(linesOf(catalogue, before.items)) && !isOver(before, Date.now());
      const after = isReleased ? heldForPayment(committed(proved)) : proved;
      return { before, after, note: 'Über den Link in der E-Mail bestätigt' };
    });
    const stored = await storeChanges(context, catalogue, changes);
    return stored.find(({ pk }) => pk === first.pk) ?? first;
  });
