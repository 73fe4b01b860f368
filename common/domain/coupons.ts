import type { Coupon, UsedCoupon } from '../api/booking/coupons.ts';
import type { FieldErrors } from '../errors.ts';
import { formatEuros, formatNumber } from './format.ts';

type Validity = Pick<Coupon, 'validFrom' | 'validTo'>;

export const couponTypeLabels: Record<Coupon['type'], string> = { fixed: 'Betrag', percentage: 'Prozent' };

/** The form in which codes are compared. */
export const couponKeyOf = (code: string): string => code.trim().normalize('NFC').toUpperCase();

export const isCouponActive = ({ validFrom, validTo }: Validity, now: number): boolean =>
  (validFrom ?? -Infinity) <= now && now <= (validTo ?? Infinity);

/** `10 %` or `5,00 €` */
export const formatDiscount = ({ type, discount }: Pick<UsedCoupon, 'type' | 'discount'>): string =>
  type === 'percentage' ? `${formatNumber(discount)} %` : formatEuros(discount);

/** What no schema can say about a coupon. */
export function couponErrors(coupon: Partial<Validity & UsedCoupon>): FieldErrors {
  const errors: FieldErrors = {};
  if (coupon.type === 'percentage' && (coupon.discount ?? 0) > 100)
    errors.discount = 'Der Höchstwert für den Prozentsatz beträgt 100';
  if ((coupon.validTo ?? Infinity) < (coupon.validFrom ?? -Infinity))
    errors.validTo = 'Das Ende der Gültigkeit liegt vor ihrem Beginn.';
  return errors;
}
