/** Reads a batch of bookings with all that the released tables say about their money. */

import { group } from 'd3-array';
import type { Knex } from 'knex';

export interface Accounts {
  budgetAccount: string;
  costCentre: string;
  taxRate: number;
}

export interface Item {
  bookingPk: number;
  bookableId: string;
  title: string;
  amount: number;
  isStock: number;
  taxRate: number;
  grossCents: number;
  priceType: string;
  fixedPrice: string;
}

export interface Line extends Accounts {
  pk: number;
  bookingPk: number;
  documentPk: number;
  title: string;
  amount: number;
  grossCents: number;
  standsAs: 'invoice' | 'receipt';
  timeIssued: number;
}

interface Share {
  bookingPk: number;
  paymentPk: number;
  cents: number;
  customerPk: number;
  timeRecorded: number | null;
  timePaid: number;
}

interface BookingRow extends Record<
  'id' | 'tenantId' | 'state' | 'name' | 'company' | 'mail' | 'street' | 'zipCode' | 'location',
  string
> {
  pk: number;
  customerPk: number;
  timeCreated: number;
  timeBegin: number | null;
  timeEnd: number | null;
  priceCents: number;
  paidCents: number;
  billing: string | null;
  customerBilling: string;
  paymentProvider: string | null;
  recurringBookingId: string | null;
  trust: string;
}

export interface Booking extends BookingRow {
  items: Item[];
  lines: Line[];
  shares: Share[];
  reminders: { timeSent: number }[];
}

const BOOKINGS_PER_BATCH = 2000;

const COLUMNS = `bookings.pk, id, bookings.tenantId, state, bookings.name, bookings.company, bookings.mail, bookings.street,
  bookings.zipCode, bookings.location, customerPk, bookings.timeCreated, timeBegin, timeEnd, priceCents, paidCents, bookings.billing,
  customers.billing AS customerBilling, paymentProvider, recurringBookingId,
  IF(isProved, 'proved', IF(assignedUserPk IS NULL AND ownerPk IS NULL, 'guest', 'vouched')) AS trust`;

const ITEM_COLUMNS = `bookingPk, bookableId, title, amount, isStock, taxRate, grossCents,
  JSON_UNQUOTE(JSON_EXTRACT(snapshot, '$.priceType')) AS priceType, JSON_UNQUOTE(JSON_EXTRACT(snapshot, '$.fixedPrice')) AS fixedPrice`;

export async function readBookingsAfter(session: Knex, lastPk: number): Promise<Booking[]> {
  const rows = (await session('bookings')
    .joinRaw('STRAIGHT_JOIN customers ON customers.pk = customerPk')
    .where('bookings.pk', '>', lastPk)
    .orderBy('bookings.pk')
    .limit(BOOKINGS_PER_BATCH)
    .select(session.raw(COLUMNS))) as BookingRow[];
  const read = async <Row extends { bookingPk: number }>(query: Knex.QueryBuilder): Promise<Map<number, Row[]>> =>
    group(
      (await query.whereBetween('bookingPk', [lastPk + 1, rows.at(-1)?.pk ?? 0])) as Row[],
      ({ bookingPk }) => bookingPk,
    );

  const items = await read<Item>(
    session('booking_items').orderBy(['bookingPk', 'position']).select(session.raw(ITEM_COLUMNS)),
  );
  const lines = await read<Line>(
    session('document_lines')
      .join('documents', 'documents.pk', 'documentPk')
      .whereNotNull('standsAs')
      .select('document_lines.*', 'timeIssued'),
  );
  const shares = await read<Share>(
    session('payment_shares')
      .join('payments', 'payments.pk', 'paymentPk')
      .select('payment_shares.*', 'customerPk', 'timeRecorded', 'timePaid'),
  );
  const reminders = await read<{ bookingPk: number; timeSent: number }>(session('payment_reminders'));
  return rows.map((row) => ({
    ...row,
    items: items.get(row.pk) ?? [],
    lines: lines.get(row.pk)?.toSorted((a, b) => a.pk - b.pk) ?? [],
    shares: shares.get(row.pk)?.toSorted((a, b) => a.paymentPk - b.paymentPk) ?? [],
    reminders: reminders.get(row.pk) ?? [],
  }));
}
