import { pick } from 'es-toolkit';
import { mailsOfUsers } from '#backend/people/users/queries.ts';
import type { Db, TenantDb } from '#backend/platform/db/db.ts';
import type { Coupon, UsedCoupon } from '#common/api/booking/coupons.ts';
import { couponKeyOf } from '#common/domain/coupons.ts';
import { notFound } from '#common/errors.ts';
import { couponsTable, couponUsesTable, type CouponRow } from './tables.ts';

export const listTenantsWithCoupons = (db: Db): Promise<string[]> =>
  db.acrossTenants(couponsTable).distinct().pluck('tenantId');

export const findCoupon = (db: TenantDb, code: string): Promise<CouponRow | undefined> =>
  db
    .from(couponsTable)
    .where({ lookupKey: couponKeyOf(code) })
    .first();

export async function getCoupon(db: TenantDb, code: string): Promise<CouponRow> {
  const coupon = await findCoupon(db, code);
  if (!coupon) throw notFound('Dieser Gutschein existiert nicht.');
  return coupon;
}

/** How often each coupon is in use, by its key. */
export async function usesOf(db: TenantDb, coupons: readonly CouponRow[]): Promise<Map<number, number>> {
  const rows = (await db
    .from(couponUsesTable)
    .whereIn(
      'couponPk',
      coupons.map(({ pk }) => pk),
    )
    .groupBy('couponPk')
    .select('couponPk')
    .countDistinct({ uses: 'useKey' })) as { couponPk: number; uses: number }[];
  return new Map(rows.map(({ couponPk, uses }) => [couponPk, uses]));
}

export const termsOf = ({ id, type, discountHundredths }: CouponRow): UsedCoupon => ({
  id,
  discount: discountHundredths / 100,
  type,
});

export async function presentCoupons(db: TenantDb, coupons: readonly CouponRow[]): Promise<Coupon[]> {
  const uses = await usesOf(db, coupons);
  const mails = await mailsOfUsers(
    db,
    coupons.map(({ ownerPk }) => ownerPk),
  );
  return coupons.map((coupon) => ({
    ...termsOf(coupon),
    ...pick(coupon, ['tenantId', 'description', 'maxAmount', 'validFrom', 'validTo', 'version']),
    usedAmount: uses.get(coupon.pk) ?? 0,
    ownerUserId: mails.get(coupon.ownerPk) ?? null,
  }));
}
