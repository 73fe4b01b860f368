import { authorize, isAllowed } from '#backend/platform/authorize.ts';
import type { TenantDb } from '#backend/platform/db/db.ts';
import type { Handlers } from '#backend/platform/http/handler.ts';
import { listOfRows } from '#backend/platform/http/paging.ts';
import type { Coupon, couponEndpoints } from '#common/api/booking/coupons.ts';
import { defined } from '#common/defined.ts';
import { deleteCoupon, saveCoupon } from './commands.ts';
import { getCoupon, presentCoupons } from './queries.ts';
import { couponsTable, type CouponRow } from './tables.ts';

const presentCoupon = async (db: TenantDb, coupon: CouponRow): Promise<Coupon> =>
  defined((await presentCoupons(db, [coupon]))[0]);

export const couponHandlers: Handlers<typeof couponEndpoints> = {
  'GET /api/{tenantId}/coupons': (request) => {
    const { db, query, viewer } = request;
    const rows = db.from(couponsTable);
    if (!isAllowed(request, 'manageCoupons', 'read')) rows.where({ ownerPk: viewer.pk });
    return listOfRows(
      { rows, orderBy: ['lookupKey'], present: (coupons: CouponRow[]) => presentCoupons(db, coupons) },
      query,
    );
  },
  'GET /api/{tenantId}/coupons/{id}': async (request) => {
    const coupon = await getCoupon(request.db, request.params.id);
    authorize(request, 'manageCoupons', 'read', coupon.ownerPk);
    return presentCoupon(request.db, coupon);
  },
  'PUT /api/{tenantId}/coupons': async (request) => presentCoupon(request.db, await saveCoupon(request, request.body)),
  'DELETE /api/{tenantId}/coupons/{id}': (request) => deleteCoupon(request, request.params.id, request.query),
};
