import { tenantTable } from '#backend/platform/db/table.ts';
import type { Coupon } from '#common/api/booking/coupons.ts';

export interface CouponRow extends Pick<
  Coupon,
  'id' | 'tenantId' | 'description' | 'type' | 'maxAmount' | 'validFrom' | 'validTo' | 'version'
> {
  pk: number;
  lookupKey: string;
  /** Cents, or hundredths of a percent. */
  discountHundredths: number;
  ownerPk: number | null;
  lockCount?: number;
}

/** A row per booking that holds a coupon. Uses are counted from these, so a deleted booking gives its use back. */
export interface CouponUseRow {
  bookingPk: number;
  tenantId: string;
  couponPk: number;
  /** The bookings of one series share it, and so count once. */
  useKey: string;
}

export const couponsTable = tenantTable<CouponRow>('coupons');
export const couponUsesTable = tenantTable<CouponUseRow>('coupon_uses');
