/** A week can hold thousands of bookings, so the calendar reads only the columns that it draws. */

import type { TenantDb } from '#backend/db/db.ts';
import type { ItemRecord } from '../bookings/record.ts';
import { snapshotReader } from '../bookings/rows.ts';
import { bookingsTable, type BookingItemRow, type BookingRow } from '../bookings/tables.ts';

const COLUMNS = [
  'pk',
  'id',
  'state',
  'color',
  'isPriceManual',
  'recurringBookingId',
  'version',
  'timeBegin',
  'timeEnd',
  'priceCents',
  'name',
  'company',
  'assignedUserPk',
] as const satisfies (keyof BookingRow)[];

const ITEM_COLUMNS = ['bookableId', 'amount', 'isStock', 'snapshot'] as const satisfies (keyof BookingItemRow)[];

type Columns = Pick<BookingRow, (typeof COLUMNS)[number]>;
type Row = Columns & Pick<BookingItemRow, (typeof ITEM_COLUMNS)[number] | 'position'>;

export type BookingOutline = Columns & { items: Pick<ItemRecord, (typeof ITEM_COLUMNS)[number]>[] };

/** In the order of the keys. One that has been deleted in between is left out. */
export async function outlinesOf(db: TenantDb, pks: readonly number[]): Promise<BookingOutline[]> {
  const rows: Row[] = await db
    .from(bookingsTable)
    .fromRaw('bookings FORCE INDEX (PRIMARY) STRAIGHT_JOIN booking_items ON bookingPk = pk')
    .whereIn('pk', pks)
    .select(...COLUMNS, ...ITEM_COLUMNS, 'position');

  const snapshotOf = snapshotReader();
  const outlines = new Map<number, BookingOutline>();
  for (const row of rows) {
    const outline = outlines.get(row.pk) ?? Object.assign(row, { items: [] });
    outlines.set(row.pk, outline);
    outline.items[row.position] = {
      bookableId: row.bookableId,
      amount: row.amount,
      isStock: Boolean(row.isStock),
      snapshot: snapshotOf(row.snapshot),
    };
  }
  return pks.flatMap((pk) => outlines.get(pk) ?? []);
}
