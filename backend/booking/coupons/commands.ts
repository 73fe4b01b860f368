import { authorize } from '#backend/platform/authorize.ts';
import { inTransaction, type StaffContext } from '#backend/platform/context.ts';
import { isDuplicateKey } from '#backend/platform/db/errors.ts';
import { assertCurrent } from '#backend/platform/db/version.ts';
import { changesOfFacts } from '#backend/platform/history/changes.ts';
import { recordHistory } from '#backend/platform/history/commands.ts';
import type { CouponInput } from '#common/api/booking/coupons.ts';
import { couponErrors, couponKeyOf, formatDiscount } from '#common/domain/coupons.ts';
import { formatDateTime } from '#common/domain/format.ts';
import { toCents } from '#common/domain/money.ts';
import { fieldProblem, notFound, type Problem } from '#common/errors.ts';
import { findCoupon, getCoupon, termsOf } from './queries.ts';
import { couponsTable, type CouponRow } from './tables.ts';

const NEW_COUPON = { type: 'fixed', discount: 0, validFrom: null, validTo: null } as const;

const codeTaken = (code: string): Problem =>
  fieldProblem('id', `Die Gutscheinnummer „${code}“ ist bereits vergeben.`, 'coupon.codeTaken');

const factsOf = (coupon: CouponRow): Record<string, string> => ({
  Beschreibung: coupon.description,
  Rabatt: formatDiscount(termsOf(coupon)),
  'Maximale Anzahl': String(coupon.maxAmount),
  'Gültig von': coupon.validFrom === null ? '' : formatDateTime(coupon.validFrom),
  'Gültig bis': coupon.validTo === null ? '' : formatDateTime(coupon.validTo),
});

async function lockCoupon({ db }: StaffContext, code: string): Promise<CouponRow | undefined> {
  await db
    .from(couponsTable)
    .where({ lookupKey: couponKeyOf(code) })
    .increment('lockCount');
  return findCoupon(db, code);
}

export const saveCoupon = (outer: StaffContext, input: CouponInput): Promise<CouponRow> =>
  inTransaction(outer, async (context) => {
    const { db, viewer } = context;
    const stored = await lockCoupon(context, input.id);
    // Another spelling of a code is an attempt at a second coupon, not a change of the first.
    if (stored && (input.version === 0 || (!input.version && stored.id !== input.id))) throw codeTaken(stored.id);
    // A dialog that was open while a colleague deleted the coupon must not bring it back.
    if (!stored && input.version) throw notFound('Dieser Gutschein wurde inzwischen gelöscht.');
    authorize(context, 'manageCoupons', stored ? 'update' : 'create', stored?.ownerPk);
    if (stored) assertCurrent(stored, input);

    const fields = { ...NEW_COUPON, ...(stored && { ...stored, ...termsOf(stored) }), ...input };
    const [error] = Object.entries(couponErrors(fields));
    if (error) throw fieldProblem(...error);

    const { id, description, type, maxAmount, validFrom, validTo } = fields;
    const columns = { description, type, maxAmount, validFrom, validTo, discountHundredths: toCents(fields.discount) };
    if (stored) {
      await db
        .from(couponsTable)
        .where({ pk: stored.pk })
        .update({ ...columns, version: stored.version + 1 });
    } else {
      await db
        .insert(couponsTable, [{ ...columns, id, lookupKey: couponKeyOf(id), ownerPk: viewer.pk, version: 1 }])
        .catch((cause: unknown) => {
          throw isDuplicateKey(cause) ? codeTaken(id) : cause;
        });
    }
    const saved = await getCoupon(db, id);
    await recordHistory(context, [
      {
        action: stored ? 'coupon.updated' : 'coupon.created',
        subjectId: saved.id,
        changes: stored ? changesOfFacts(factsOf(stored), factsOf(saved)) : [],
      },
    ]);
    return saved;
  });

export const deleteCoupon = (outer: StaffContext, code: string, seen: { version?: number }): Promise<void> =>
  inTransaction(outer, async (context) => {
    const coupon = await lockCoupon(context, code);
    if (!coupon) throw notFound('Dieser Gutschein existiert nicht.');
    authorize(context, 'manageCoupons', 'delete', coupon.ownerPk);
    assertCurrent(coupon, seen);
    await context.db.from(couponsTable).where({ pk: coupon.pk }).delete();
    await recordHistory(context, [{ action: 'coupon.deleted', subjectId: coupon.id }]);
  });
