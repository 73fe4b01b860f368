/** Runs a schedule over the bookings of a period, and adds up old and new income. It changes nothing. */

import { group as groupBy } from 'd3-array';
import { chunk } from 'es-toolkit';
import { describeItemToPrice, findKeptDiscount, loadPayers, type Payer } from '#backend/booking/prices.ts';
import { bookingItemsTable, type BookingItemRow, type BookingRow } from '#backend/booking/records/tables.ts';
import { catalogueOf, getBookable, type Catalogue } from '#backend/offers/bookables/catalogue.ts';
import { findFeeGroup, findNamesIn, getFeeSchedule } from '#backend/offers/fees/queries.ts';
import { customerIdOf, customersTable } from '#backend/people/customers/tables.ts';
import { authorize } from '#backend/platform/authorize.ts';
import type { TenantContext } from '#backend/platform/context.ts';
import type { TenantDb } from '#backend/platform/db/db.ts';
import { fromJson } from '#backend/platform/db/table.ts';
import { forEachInTurns } from '#backend/platform/turns.ts';
import type { FeeSchedule } from '#common/api/offers/fees.ts';
import type { FeeTrial, TrialPeriod, TrialRow } from '#common/api/office/fee-changes.ts';
import { intervalOf } from '#common/domain/intervals.ts';
import { toEuros, type Cents } from '#common/domain/money.ts';
import { priceItems } from '#common/domain/pricing.ts';
import { wholeDays } from '#common/domain/time.ts';
import { fieldProblem } from '#common/errors.ts';
import { walkBookings } from './batches.ts';

const COLUMNS = [
  'timeEnd',
  'customerPk',
  'feeGroupId',
  'assignedUserPk',
  'ownerPk',
  'coupon',
  'isPriceManual',
] as const;

type Booked = Pick<BookingRow, (typeof COLUMNS)[number] | 'timeBegin'>;

interface BookedItem extends Pick<
  BookingItemRow,
  'bookingPk' | 'bookableId' | 'amount' | 'grossCents' | 'discountCents'
> {
  hasLinesByHand: number | null;
}

interface Income {
  bookings: number;
  oldCents: Cents;
  newCents: Cents;
}

const noIncome = (): Income => ({ bookings: 0, oldCents: 0, newCents: 0 });

const addUp = (a: Income, b: Income): Income => ({
  bookings: a.bookings + b.bookings,
  oldCents: a.oldCents + b.oldCents,
  newCents: a.newCents + b.newCents,
});

function add<Key>(tally: Map<Key, Income>, key: Key, income: Income): void {
  tally.set(key, addUp(tally.get(key) ?? noIncome(), income));
}

/** Reading and parsing the lines of every item would take longer than pricing it. */
const readItems = (db: TenantDb, pks: readonly number[], { bookableIds }: FeeSchedule): Promise<BookedItem[]> =>
  db
    .through(bookingItemsTable, 'PRIMARY')
    .whereIn('bookingPk', pks)
    .whereIn('bookableId', bookableIds)
    .select<BookedItem[]>(
      'bookingPk',
      'bookableId',
      'amount',
      'grossCents',
      'discountCents',
      db.knex.raw('fees LIKE ? AS hasLinesByHand', ['%"byHand":{%']),
    );

function priceAnew(
  catalogue: Catalogue,
  schedule: FeeSchedule,
  booking: Booked,
  items: readonly BookedItem[],
  payer: Payer,
): Cents[] {
  const wanted = items.map(({ bookableId, amount }) =>
    describeItemToPrice(catalogue, { bookable: getBookable(catalogue, bookableId), amount }, schedule, payer),
  );
  const discount = findKeptDiscount(booking.coupon && fromJson(booking.coupon), items);
  return priceItems(wanted, intervalOf(booking), discount).map(({ grossCents }) => grossCents);
}

const presentIncome = ({ bookings, oldCents, newCents }: Income): Omit<TrialRow, 'id' | 'name'> => ({
  bookings,
  oldEur: toEuros(oldCents),
  newEur: toEuros(newCents),
});

const byDifference = <Key>(tally: Map<Key, Income>): [Key, Income][] =>
  [...tally].toSorted(([, a], [, b]) => Math.abs(b.newCents - b.oldCents) - Math.abs(a.newCents - a.oldCents));

async function presentCustomers(db: TenantDb, incomes: readonly [number, Income][]): Promise<TrialRow[]> {
  const names = new Map<number, string>();
  for (const pks of chunk(
    incomes.map(([pk]) => pk),
    5000,
  ))
    for (const { pk, company, name } of await db
      .from(customersTable)
      .whereIn('pk', pks)
      .select('pk', 'company', 'name'))
      names.set(pk, company || name);
  return incomes.map(([pk, income]) => ({ id: customerIdOf(pk), name: names.get(pk) ?? '', ...presentIncome(income) }));
}

/**
 * The schedule prices all that it lists, whatever its date. A customer counts with the group that they have today, also
 * for what they booked as a guest: under the schedule they would have been asked to prove their address.
 */
export async function trySchedule(
  context: TenantContext,
  id: string,
  { startDate, endDate }: TrialPeriod,
  mostCustomers = Infinity,
): Promise<FeeTrial> {
  const { db } = context;
  authorize(context, 'manageBookables', 'update');
  authorize(context, 'manageBookings', 'read');
  if (endDate < startDate) throw fieldProblem('endDate', 'Der letzte Tag liegt vor dem ersten.');
  const catalogue = await catalogueOf(db);
  const schedule = getFeeSchedule(catalogue, id);
  const [groups, offers, customers] = [
    new Map<string | null, Income>(),
    new Map<string, Income>(),
    new Map<number, Income>(),
  ];
  let keptByHand = 0;

  const walk = { period: wholeDays(startDate, endDate), states: ['confirmed'], columns: COLUMNS } as const;
  for await (const rows of walkBookings(db, { ...walk, bookableIds: schedule.bookableIds })) {
    const bookings = rows.map((row) => Object.assign(row, { isProved: true }));
    const [itemRows, findPayer] = await Promise.all([
      readItems(
        db,
        bookings.map(({ pk }) => pk),
        schedule,
      ),
      loadPayers(db, bookings),
    ]);
    const itemsByBooking = groupBy(itemRows, ({ bookingPk }) => bookingPk);
    await forEachInTurns(bookings, (booking) => {
      const [items = [], payer] = [itemsByBooking.get(booking.pk), findPayer(booking)];
      const isKept = booking.isPriceManual || items.some(({ hasLinesByHand }) => hasLinesByHand);
      const prices = isKept ? [] : priceAnew(catalogue, schedule, booking, items, payer);
      const income = { ...noIncome(), bookings: 1 };
      for (const [index, { bookableId, grossCents: oldCents }] of items.entries()) {
        const newCents = prices[index] ?? oldCents;
        const isFirst = items.findIndex((item) => item.bookableId === bookableId) === index;
        add(offers, bookableId, { bookings: Number(isFirst), oldCents, newCents });
        income.oldCents += oldCents;
        income.newCents += newCents;
      }
      add(groups, findFeeGroup(catalogue, payer.feeGroupId)?.id ?? null, income);
      add(customers, booking.customerPk, income);
      if (isKept) keptByHand++;
    });
  }

  const findName = findNamesIn(catalogue);
  const present = ([key, income]: [string | null, Income]): TrialRow => ({
    id: key,
    name: (key && findName(key)) ?? 'Ohne Tarifgruppe',
    ...presentIncome(income),
  });
  return {
    ...presentIncome([...groups.values()].reduce(addUp, noIncome())),
    keptByHand,
    byGroup: byDifference(groups).map(present),
    byBookable: byDifference(offers).map(present),
    byCustomer: await presentCustomers(db, byDifference(customers).slice(0, mostCustomers)),
    customerCount: customers.size,
  };
}
