import { uniq } from 'es-toolkit';
import type { TenantContext } from '#backend/platform/context.ts';
import type { TenantDb } from '#backend/platform/db/db.ts';
import type { UsedCoupon } from '#common/api/booking/coupons.ts';
import { occupies } from '#common/domain/booking-state.ts';
import { couponKeyOf, isCouponActive } from '#common/domain/coupons.ts';
import { formatDateTime } from '#common/domain/format.ts';
import { fieldProblem, type Problem } from '#common/errors.ts';
import type { BookingChange } from '../records/change.ts';
import type { BookingRecord } from '../records/record.ts';
import { findCoupon, termsOf, usesOf } from './queries.ts';
import { couponsTable, couponUsesTable, type CouponRow } from './tables.ts';

const usedUp = ({ id }: CouponRow): Problem =>
  fieldProblem('couponCode', `Der Gutschein „${id}“ ist bereits aufgebraucht.`, 'coupon.usedUp');

function assertActive(coupon: CouponRow): void {
  const now = Date.now();
  if (isCouponActive(coupon, now)) return;
  const { id, validFrom } = coupon;
  const reason = validFrom && now < validFrom ? `gilt erst ab dem ${formatDateTime(validFrom)} Uhr` : 'ist abgelaufen';
  throw fieldProblem('couponCode', `Der Gutschein „${id}“ ${reason}.`, 'coupon.invalid');
}

/**
 * The coupon that a typed code stands for. A booking keeps the one it `holds`, on the terms it was redeemed on,
 * while the code is left out or stays the same.
 */
export async function couponForCode(
  db: TenantDb,
  code: string | null | undefined,
  holds: UsedCoupon | null = null,
): Promise<UsedCoupon | null> {
  if (code === undefined) return holds;
  if (!code) return null;
  if (holds && couponKeyOf(holds.id) === couponKeyOf(code)) return holds;

  const coupon = await findCoupon(db, code);
  if (!coupon) throw fieldProblem('couponCode', `Den Gutschein „${code}“ gibt es nicht.`, 'coupon.invalid');
  assertActive(coupon);
  if (((await usesOf(db, [coupon])).get(coupon.pk) ?? 0) >= coupon.maxAmount) throw usedUp(coupon);
  return termsOf(coupon);
}

const heldKeyOf = (booking: BookingRecord | null): string | null =>
  booking?.coupon && occupies(booking.state) ? couponKeyOf(booking.coupon.id) : null;

const useKeyOf = (booking: BookingRecord): string => booking.recurringBookingId ?? booking.id;

async function takeUses(db: TenantDb, bookings: readonly BookingRecord[]): Promise<void> {
  const wanted = db.from(couponsTable).whereIn('lookupKey', uniq(bookings.map(heldKeyOf)));
  await wanted.clone().orderBy('lookupKey').increment('lockCount');
  const coupons = await wanted;

  const before = await usesOf(db, coupons);
  await db.insert(
    couponUsesTable,
    coupons.flatMap(({ pk, lookupKey }) =>
      bookings
        .filter((booking) => heldKeyOf(booking) === lookupKey)
        .map((booking) => ({ bookingPk: booking.pk, couponPk: pk, useKey: useKeyOf(booking) })),
    ),
  );
  const after = await usesOf(db, coupons);
  // A date that joins its series' use takes nothing, even of a coupon whose number was lowered since.
  const overdrawn = coupons.find(
    ({ pk, maxAmount }) => (after.get(pk) ?? 0) > Math.max(maxAmount, before.get(pk) ?? 0),
  );
  if (overdrawn) throw usedUp(overdrawn);
}

/** A booking holds a use of its coupon for as long as it occupies. Uses are counted under the coupon's lock. */
export async function recordCouponUses({ db }: TenantContext, changes: readonly BookingChange[]): Promise<void> {
  const changed = changes.filter(({ before, after }) => heldKeyOf(before) !== heldKeyOf(after));
  const givingBack = changed.flatMap(({ before, after }) => (heldKeyOf(before) ? after.pk : []));
  const taking = changed.flatMap(({ after }) => (heldKeyOf(after) ? after : []));
  if (givingBack.length > 0) await db.from(couponUsesTable).whereIn('bookingPk', givingBack).delete();
  if (taking.length > 0) await takeUses(db, taking);
}
