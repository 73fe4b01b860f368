/** Between a `BookingRecord` and its rows. */

import type { NewRow, TenantDb } from '#backend/db/db.ts';
import { fromJson, toFlag, toJson } from '#backend/db/table.ts';
import { groupBy } from '#common/collections.ts';
import { totalsOf } from '#common/domain/pricing.ts';
import { typeMaskOf } from './item-types.ts';
import type { BookingRecord, ItemRecord } from './record.ts';
import { bookingItemsTable, type BookingItemRow, type BookingRow } from './tables.ts';

export function bookingRowOf({
  pk: _pk,
  items,
  isPriceManual,
  coupon,
  attachments,
  lockerInfo,
  ...columns
}: BookingRecord): NewRow<BookingRow> {
  const { priceCents, taxCents, taxes } = totalsOf(items);
  return {
    ...columns,
    priceCents,
    taxCents,
    taxes: toJson(taxes),
    itemTypes: typeMaskOf(items.map(({ snapshot }) => snapshot.type)),
    isPriceManual: toFlag(isPriceManual),
    coupon: coupon && toJson(coupon),
    attachments: toJson(attachments),
    lockerInfo: toJson(lockerInfo),
  };
}

export const itemRowsOf = ({ pk, items }: BookingRecord): NewRow<BookingItemRow>[] =>
  items.map(({ isStock, snapshot, ...columns }, position) => ({
    ...columns,
    bookingPk: pk,
    position,
    bookableType: snapshot.type,
    isStock: toFlag(isStock),
    snapshot: toJson(snapshot),
  }));

const itemOfRow = ({
  bookableId,
  amount,
  isStock,
  taxRate,
  grossCents,
  discountCents,
  snapshot,
}: BookingItemRow): ItemRecord => ({
  bookableId,
  amount,
  isStock: Boolean(isStock),
  taxRate,
  grossCents,
  discountCents,
  snapshot: fromJson(snapshot),
});

/** Completes rows with their items, in one query. */
export async function bookingsOfRows(db: TenantDb, rows: readonly BookingRow[]): Promise<BookingRecord[]> {
  const itemRows = await db
    .from(bookingItemsTable)
    .whereIn(
      'bookingPk',
      rows.map(({ pk }) => pk),
    )
    .orderBy(['bookingPk', 'position']);
  const itemsOf = groupBy(itemRows, (row) => row.bookingPk);
  return rows.map(
    ({
      priceCents: _price,
      taxCents: _tax,
      taxes: _taxes,
      isPayed: _isPayed,
      isLong: _isLong,
      itemTypes: _itemTypes,
      balanceCents: _balance,
      lockCount: _lockCount,
      ...row
    }) => ({
      ...row,
      isPriceManual: Boolean(row.isPriceManual),
      coupon: row.coupon === null ? null : fromJson(row.coupon),
      attachments: fromJson(row.attachments),
      lockerInfo: fromJson(row.lockerInfo),
      items: (itemsOf.get(row.pk) ?? []).map(itemOfRow),
    }),
  );
}
