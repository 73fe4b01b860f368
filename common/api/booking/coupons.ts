import * as Type from 'typebox';
import type { Static } from 'typebox';
import { declareEndpoints } from '../endpoint.ts';
import { count, decimal, id, instant, nullable, oneOf, pageQuery, requiredText, text, version } from '../schema.ts';

const required = 'Pflichtfeld';
const minimum = 'Nur positive Werte erlaubt';

const code = requiredText('Gutscheinnummer', 50, {
  pattern: '^[\\p{L}\\p{N}][^/\\\\]*$',
  'x-messages': { required, pattern: 'Bitte beginnen Sie mit einem Buchstaben oder einer Ziffer, ohne Schrägstriche.' },
});

/** A code as a booker types it. Letter case and outer spaces do not count. */
export const couponCode = nullable(text('Gutscheincode', 200));

/** The coupon as it was when it was redeemed. */
export const UsedCoupon = Type.Object({
  id: code,
  discount: decimal('Wert', { description: 'Percent, or euros', 'x-messages': { minimum } }),
  type: oneOf('Typ', ['percentage', 'fixed']),
});
export type UsedCoupon = Static<typeof UsedCoupon>;

export const Coupon = Type.Object({
  ...UsedCoupon.properties,
  tenantId: id('Mandant'),
  description: requiredText('Beschreibung', 500, { 'x-messages': { required } }),
  maxAmount: count('Maximale Anzahl', { 'x-messages': { required, minimum } }),
  usedAmount: count('Eingelöst'),
  validFrom: nullable(instant('Gültig von')),
  validTo: nullable(instant('Gültig bis')),
  ownerUserId: nullable(Type.String()),
  version,
});
export type Coupon = Static<typeof Coupon>;

/** A field that is left out keeps its stored value. `version: 0` says that the coupon must be a new one. */
export const CouponInput = Type.Object({
  ...Type.Pick(Coupon, ['id', 'description', 'maxAmount']).properties,
  ...Type.Partial(Type.Pick(Coupon, ['type', 'discount', 'validFrom', 'validTo', 'version'])).properties,
});
export type CouponInput = Static<typeof CouponInput>;

const area = 'manageCoupons';

export const couponEndpoints = declareEndpoints({
  'GET /api/{tenantId}/coupons': {
    summary: 'The coupons that the user may read, by code',
    access: { area, actions: ['read', 'create'] },
    query: Type.Object(pageQuery),
    response: Type.Array(Coupon),
  },
  'GET /api/{tenantId}/coupons/{id}': { summary: 'One coupon', access: { area, actions: ['read'] }, response: Coupon },
  'PUT /api/{tenantId}/coupons': {
    summary: 'Create or save a coupon',
    access: { area, actions: ['create', 'update'] },
    body: CouponInput,
    response: Coupon,
  },
  'DELETE /api/{tenantId}/coupons/{id}': {
    summary: 'Delete a coupon; bookings keep their discount',
    access: { area, actions: ['delete'] },
    query: Type.Object({ version: Type.Optional(version) }),
  },
});
