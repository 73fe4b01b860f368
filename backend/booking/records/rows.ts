/** Between a `BookingRecord` and its rows. */

import { group as groupBy } from 'd3-array';
import type { NewRow, TenantDb } from '#backend/platform/db/db.ts';
import { fromJson, toFlag, toJson } from '#backend/platform/db/table.ts';
import { mapInTurns } from '#backend/platform/turns.ts';
import { parseAnswers } from './answers.ts';
import { typeMaskOf } from './item-types.ts';
import { addUpBooking } from './price-lines.ts';
import { priceCentsOf, type BookingRecord, type ItemRecord } from './record.ts';
import { bookingItemsTable, type BookingItemRow, type BookingRow } from './tables.ts';

export function bookingRowOf({
  pk: _pk,
  items,
  isPriceManual,
  isUnproved,
  isProved,
  isFeeGroupClaimed,
  isErased,
  coupon,
  attachments,
  lockerInfo,
  answers,
  ...columns
}: BookingRecord): NewRow<BookingRow> {
  const { priceCents, taxCents, taxes } = addUpBooking({ items });
  // `columns` is a copy already, and a second one of so wide a record shows in an import's time.
  return Object.assign(columns, {
    priceCents,
    taxCents,
    taxes: toJson(taxes),
    itemTypes: typeMaskOf(items.map(({ snapshot }) => snapshot.type)),
    isPriceManual: toFlag(isPriceManual),
    isUnproved: toFlag(isUnproved),
    isProved: toFlag(isProved),
    isFeeGroupClaimed: toFlag(isFeeGroupClaimed),
    isErased: toFlag(isErased),
    coupon: coupon && toJson(coupon),
    attachments: toJson(attachments),
    lockerInfo: toJson(lockerInfo),
    answers: answers.length > 0 ? toJson(answers) : null,
  });
}

export const itemRowsOf = (booking: BookingRecord): NewRow<BookingItemRow>[] =>
  booking.items.map(({ isStock, snapshot, fees, ...columns }, position) => ({
    bookingPk: booking.pk,
    position,
    ...columns,
    title: snapshot.title,
    eventId: snapshot.eventId,
    isStock: toFlag(isStock),
    snapshot: toJson(snapshot),
    fees: fees && toJson(fees),
    sortCreated: booking.timeCreated,
    sortBegin: booking.timeBegin,
    sortEnd: booking.timeEnd,
    sortPrice: priceCentsOf(booking),
    sortName: booking.name,
  }));

/** All that `itemRowsOf` reads of a stored booking. Comparing this spares building the rows. */
export const describeItemRows = ({ items, timeCreated, timeBegin, timeEnd, name }: BookingRecord): unknown[] => [
  items,
  timeCreated,
  timeBegin,
  timeEnd,
  name,
];

const ITEM_COLUMNS = [
  'bookingPk',
  'bookableId',
  'amount',
  'isStock',
  'taxRate',
  'grossCents',
  'discountCents',
  'snapshot',
  'fees',
  'regularCents',
] as const satisfies (keyof BookingItemRow)[];

const itemOfRow = ({
  bookableId,
  amount,
  isStock,
  taxRate,
  grossCents,
  discountCents,
  snapshot,
  fees,
  regularCents,
}: Pick<BookingItemRow, (typeof ITEM_COLUMNS)[number]>): ItemRecord => ({
  bookableId,
  amount,
  isStock: Boolean(isStock),
  taxRate,
  grossCents,
  discountCents,
  snapshot: fromJson(snapshot),
  fees: fees === null ? null : fromJson(fees),
  regularCents,
});

/** Field by field, because copying the rest of a row with `...` takes several times as long. */
const bookingOfRow = (row: BookingRow, items: ItemRecord[]): BookingRecord => ({
  pk: row.pk,
  id: row.id,
  tenantId: row.tenantId,
  state: row.state,
  cancellationCause: row.cancellationCause,
  rejectionReason: row.rejectionReason,
  cancellationFeeCents: row.cancellationFeeCents,
  feeGroupId: row.feeGroupId,
  timeCreated: row.timeCreated,
  timeBegin: row.timeBegin,
  timeEnd: row.timeEnd,
  paidCents: row.paidCents,
  forgivenCents: row.forgivenCents,
  paymentProvider: row.paymentProvider,
  paymentMethod: row.paymentMethod,
  billing: row.billing,
  holdUntil: row.holdUntil,
  customerPk: row.customerPk,
  assignedUserPk: row.assignedUserPk,
  ownerPk: row.ownerPk,
  name: row.name,
  company: row.company,
  mail: row.mail,
  phone: row.phone,
  street: row.street,
  zipCode: row.zipCode,
  location: row.location,
  comment: row.comment,
  internalNote: row.internalNote,
  color: row.color,
  recurringBookingId: row.recurringBookingId,
  workflowStateId: row.workflowStateId,
  workflowSince: row.workflowSince,
  workflowRank: row.workflowRank,
  version: row.version,
  isPriceManual: Boolean(row.isPriceManual),
  isUnproved: Boolean(row.isUnproved),
  isProved: Boolean(row.isProved),
  isFeeGroupClaimed: Boolean(row.isFeeGroupClaimed),
  isErased: Boolean(row.isErased),
  coupon: row.coupon === null ? null : fromJson(row.coupon),
  attachments: fromJson(row.attachments),
  lockerInfo: fromJson(row.lockerInfo),
  answers: parseAnswers(row.answers),
  items,
});

/** Completes rows with their items, in one query. */
export async function bookingsOfRows(db: TenantDb, rows: readonly BookingRow[]): Promise<BookingRecord[]> {
  const itemRows = await db
    .from(bookingItemsTable)
    .whereIn(
      'bookingPk',
      rows.map(({ pk }) => pk),
    )
    .orderBy(['bookingPk', 'position'])
    .select(...ITEM_COLUMNS);
  const itemsOf = groupBy(itemRows, (row) => row.bookingPk);
  return mapInTurns(rows, (row) => bookingOfRow(row, itemsOf.get(row.pk)?.map(itemOfRow) ?? []));
}
