/**
 * Adds a period up by offer and by customer. The database takes several times as long to group or send a row as to read it.
 * So each use keeps its figures as one text, the database joins those of a day, and they are added up here.
 */

import { chunk, pick, range } from 'es-toolkit';
import { usesTable } from '#backend/booking/records/tables.ts';
import type { TenantDb } from '#backend/platform/db/db.ts';
import type { ReportPeriod } from '#common/api/office/reports.ts';
import { defined } from '#common/defined.ts';
import { numberDay, type DayPart } from '#common/domain/day-parts.ts';
import { DAY_MINUTES } from '#common/domain/time.ts';
import { CustomerSums, type Customers } from './customer-sums.ts';
import { measures, selectOthers, type Line, type Sums } from './lines.ts';

const DAYS_AT_ONCE = 7;

const OFFER_COLUMNS = ['bookableId', 'budgetAccount'] as const;

type Offer = Pick<Line, (typeof OFFER_COLUMNS)[number]>;

export interface Subtotals {
  /** Days with the same opening hours are added up together, under the day that stands for them. */
  byOffer: (Offer & { part: DayPart; sums: Sums })[];
  byCustomer: CustomerSums;
}

export const startSums = (): Sums => ({
  minutes: 0,
  returnedMinutes: 0,
  returnedTimes: 0,
  incomeCents: 0,
  waivedCents: 0,
  unservedWishes: 0,
});

/** Spelt out, since a loop over the names takes several times as long. */
export function addSums(total: Sums, part: Sums): void {
  total.minutes += part.minutes;
  total.returnedMinutes += part.returnedMinutes;
  total.returnedTimes += part.returnedTimes;
  total.incomeCents += part.incomeCents;
  total.waivedCents += part.waivedCents;
  total.unservedWishes += part.unservedWishes;
}

export function provide<Key, Value>(map: Map<Key, Value>, key: Key, start: () => Value): Value {
  let value = map.get(key);
  if (value === undefined) map.set(key, (value = start()));
  return value;
}

/** What the column `figures` holds, in its order. */
type Figures = [
  offerKey: number,
  customerPk: number,
  feeGroupId: string | null,
  fromMinute: number,
  untilMinute: number,
  minutes: number,
  returnedMinutes: number,
  returnedTimes: number,
  incomeCents: number,
  waivedCents: number,
];

const readDays = (db: TenantDb, days: readonly number[]): Promise<{ day: number; uses: string }[]> =>
  db
    .from(usesTable)
    .whereBetween('day', [defined(days[0]), defined(days.at(-1))])
    .groupBy('day')
    .select('day', db.knex.raw("GROUP_CONCAT(figures SEPARATOR '],[') AS uses"));

/** One of its days tells what a key stands for. */
async function nameOffers(db: TenantDb, offerKeys: number[], days: number[]): Promise<Map<number, Offer>> {
  const rows = await db
    .from(usesTable)
    .whereIn('day', days)
    .whereIn('offerKey', offerKeys)
    .distinct('offerKey', ...OFFER_COLUMNS);
  return new Map(rows.map((row) => [defined(row.offerKey), pick(row, OFFER_COLUMNS)]));
}

const MINUTES = DAY_MINUTES + 1;

async function sumUses(
  db: TenantDb,
  period: ReportPeriod,
  likeDays: readonly number[],
  customers: Customers,
): Promise<Subtotals> {
  const subtotals: Subtotals = { byOffer: [], byCustomer: new CustomerSums(customers) };
  const firstDay = numberDay(period.from);
  const offers = new Map<number, Map<number, { part: DayPart; sums: Sums }>>();
  const exampleDays: number[] = [];
  function addDay(ownDay: number, uses: readonly Figures[]): void {
    const day = defined(likeDays[ownDay - firstDay]);
    const offerCount = offers.size;
    for (const use of uses) {
      const [
        offerKey,
        customerPk,
        feeGroupId,
        fromMinute,
        untilMinute,
        minutes,
        returnedMinutes,
        returnedTimes,
        incomeCents,
        waivedCents,
      ] = use;
      const line = {
        minutes,
        returnedMinutes,
        returnedTimes,
        incomeCents,
        waivedCents,
        unservedWishes: 0,
      };
      const byTime = provide(offers, offerKey, () => new Map());
      const time = ((day - firstDay) * MINUTES + fromMinute) * MINUTES + untilMinute;
      addSums(provide(byTime, time, () => ({ part: { day, fromMinute, untilMinute }, sums: startSums() })).sums, line);
      subtotals.byCustomer.add(customerPk, feeGroupId, line);
    }
    if (offers.size > offerCount) exampleDays.push(ownDay);
  }
  for (const days of chunk(range(firstDay, numberDay(period.until) + 1), DAYS_AT_ONCE))
    for (const { day, uses } of await readDays(db, days)) addDay(day, JSON.parse(`[[${uses}]]`) as Figures[]);

  const named = await nameOffers(db, [...offers.keys()], exampleDays);
  // A booking has been changed between the two reads.
  if (named.size < offers.size) return sumUses(db, period, likeDays, customers);
  subtotals.byOffer = [...offers].flatMap(([key, byTime]) =>
    [...byTime.values()].map((alike) => Object.assign(alike, defined(named.get(key)))),
  );
  return subtotals;
}

const NO_TIME = { day: 0, fromMinute: 0, untilMinute: 0 };

/** `likeDays` names, for each day of the period, the one that stands for it. */
export async function sumPeriod(
  db: TenantDb,
  period: ReportPeriod,
  likeDays: readonly number[],
  customers: Customers,
): Promise<Subtotals> {
  const subtotals = await sumUses(db, period, likeDays, customers);
  const keys = [...OFFER_COLUMNS, 'customerPk', 'feeGroupId'];
  const others = (await db.knex
    .from(selectOthers(db, period).as('line'))
    .groupBy(keys)
    .select(...keys, db.knex.raw(measures.map((name) => `SUM(${name}) AS ${name}`).join()))) as Line[];
  for (const line of others) {
    subtotals.byOffer.push({ ...pick(line, OFFER_COLUMNS), part: NO_TIME, sums: line });
    subtotals.byCustomer.add(line.customerPk, line.feeGroupId, line);
  }
  return subtotals;
}
