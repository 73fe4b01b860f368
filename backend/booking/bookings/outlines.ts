/** For the calendar and the exports, which read thousands of bookings and need few of their columns. */

import { union } from 'es-toolkit';
import type { TenantDb } from '#backend/platform/db/db.ts';
import type { ItemRecord } from '../records/record.ts';
import { bookingsTable, type BookingItemRow, type BookingRow } from '../records/tables.ts';
import { FEE_GROUP_ID } from './fee-group.ts';

const ITEM_COLUMNS = [
  'bookableId',
  'amount',
  'isStock',
  'title',
  'eventId',
] as const satisfies (keyof BookingItemRow)[];

type ItemColumn = (typeof ITEM_COLUMNS)[number];

/** `pricedFeeGroupId` is worked out, and costs as much as all other columns together. */
type OutlineRow = BookingRow & { pricedFeeGroupId: string | null };

type JoinedRow<Column extends keyof OutlineRow> = Pick<OutlineRow, Column | 'pk'> &
  Pick<BookingItemRow, ItemColumn | 'position'>;

interface ItemOutline extends Pick<ItemRecord, 'bookableId' | 'amount' | 'isStock'> {
  snapshot: Pick<ItemRecord['snapshot'], 'title' | 'eventId'>;
}

export type BookingOutline<Column extends keyof OutlineRow> = Pick<OutlineRow, Column> & {
  items: ItemOutline[];
};

/** In the order of the keys. One that has been deleted in between is left out. */
export async function outlinesOf<Column extends keyof OutlineRow>(
  db: TenantDb,
  pks: readonly number[],
  columns: readonly Column[],
): Promise<BookingOutline<Column>[]> {
  const selected = union(['pk', 'position'], columns).map((name) =>
    name === 'pricedFeeGroupId' ? db.knex.raw(`${FEE_GROUP_ID} AS pricedFeeGroupId`) : name,
  );
  const rows = (await db
    .from(bookingsTable)
    .fromRaw('bookings FORCE INDEX (PRIMARY) STRAIGHT_JOIN booking_items ON bookingPk = pk')
    .whereIn('pk', pks)
    .select([...selected, ...ITEM_COLUMNS])) as JoinedRow<Column>[];

  const outlines = new Map<number, BookingOutline<Column>>();
  for (const row of rows) {
    const { pk, position, bookableId, amount, title, eventId } = row;
    const outline: BookingOutline<Column> = outlines.get(pk) ?? Object.assign(row, { items: [] });
    outline.items[position] = { bookableId, amount, isStock: Boolean(row.isStock), snapshot: { title, eventId } };
    outlines.set(pk, outline);
  }
  return pks.flatMap((pk) => outlines.get(pk) ?? []);
}
