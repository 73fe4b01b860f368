/** All that a report adds up, as rows of one shape. The figures and the lists behind them both start here. */

import type { Knex } from 'knex';
import { paymentsTable } from '#backend/accounting/ledger/tables.ts';
import { chargesWithSources } from '#backend/accounting/open-items/members.ts';
import { usesTable, type UseRow } from '#backend/booking/records/tables.ts';
import type { TenantDb } from '#backend/platform/db/db.ts';
import type { Figures, ReportPeriod } from '#common/api/office/reports.ts';
import { numberDay } from '#common/domain/day-parts.ts';
import { paymentKindLabels } from '#common/domain/ledger.ts';
import { toEuros } from '#common/domain/money.ts';
import { wholeDays } from '#common/domain/time.ts';
import { wishesTable } from '../seasons/tables.ts';

export const measures = [
  'minutes',
  'returnedMinutes',
  'returnedTimes',
  'incomeCents',
  'waivedCents',
  'unservedWishes',
] as const;

export type Sums = Record<(typeof measures)[number], number>;

export interface Line extends Omit<UseRow, 'tenantId' | 'offerKey' | 'figures'>, Sums {
  /** Of what is no use of an offer. */
  text: string;
  /** Of what comes from the ledger. Its `day` is good only for sorting, as the database knows no time zone. */
  timeUsed: number | null;
}

/** Each column as SQL, as it is where a kind of line has nothing to say. */
const BLANK: Record<keyof Line, string> = {
  day: 'day',
  bookingPk: '0',
  position: 'position',
  bookableId: "''",
  customerPk: 'customerPk',
  feeGroupId: 'NULL',
  budgetAccount: "''",
  fromMinute: '0',
  untilMinute: '0',
  minutes: '0',
  returnedMinutes: '0',
  returnedTimes: '0',
  incomeCents: '0',
  waivedCents: '0',
  unservedWishes: '0',
  text: "''",
  timeUsed: 'NULL',
};

const selectAsLine = (db: TenantDb, rows: Knex.QueryBuilder, own: Partial<typeof BLANK>): Knex.QueryBuilder =>
  rows.select(
    db.knex.raw(
      Object.entries({ ...BLANK, ...own })
        .map(([name, value]) => `${value} AS ${name}`)
        .join(),
    ),
  );

const USE_COLUMNS = Object.keys(BLANK).filter((name) => !['unservedWishes', 'text', 'timeUsed'].includes(name));

/** The bookings themselves: nearly all of the lines, and one stretch of their table. */
export const selectUses = (db: TenantDb, { from, until }: ReportPeriod): Knex.QueryBuilder =>
  selectAsLine(
    db,
    db.from(usesTable).whereBetween('day', [numberDay(from), numberDay(until)]),
    Object.fromEntries(USE_COLUMNS.map((name) => [name, name])),
  );

const ofFirstUse = (column: string): string =>
  `(SELECT ${column} FROM booking_uses WHERE bookingPk = charge_sources.bookingPk AND charge_sources.kind = 'booking'
    ORDER BY position LIMIT 1)`;

/** An entry of the ledger counts with its booking: on that day, and for its first offer. */
const OF_SOURCE = {
  day: '(timeUsed + 7200000) DIV 86400000',
  bookingPk: 'COALESCE(charge_sources.bookingPk, 0)',
  bookableId: `COALESCE(${ofFirstUse('bookableId')}, '')`,
  customerPk: 'charge_sources.customerPk',
  feeGroupId: ofFirstUse('feeGroupId'),
  budgetAccount: 'charges.budgetAccount COLLATE utf8mb4_bin',
  timeUsed: 'timeUsed',
};

/** Keeps the positions of the kinds of lines apart, since together with day and booking they order a list. */
const placeAfterUses = (key: string, kind: number): string => `10000000 + 3 * ${key} + ${kind}`;

/** Charges that staff added, write-offs and waivers, and the wishes that got no time. */
export function selectOthers(db: TenantDb, { from, until }: ReportPeriod): Knex.QueryBuilder {
  const { timeBegin, timeEnd } = wholeDays(from, until);
  const isIncome = (rows: Knex.QueryBuilder): void =>
    void rows.whereNot('charges.kind', 'deposit').whereBetween('timeUsed', [timeBegin, timeEnd - 1]);
  const added = chargesWithSources(db)
    .fromRaw('charges FORCE INDEX (byHand)')
    .where({ lineKey: null, isStanding: 1 })
    .where(isIncome);
  const relieved = db
    .from(paymentsTable)
    .join('allocations', 'paymentPk', 'payments.pk')
    .whereIn('payments.kind', ['writeOff', 'waiver'])
    .where('usedAs', 'settles')
    .groupBy('chargePk', 'payments.kind')
    .havingRaw('SUM(allocations.cents) <> 0')
    .select('chargePk', 'payments.kind')
    .select(db.knex.raw('MIN(allocations.pk) AS pk, CAST(SUM(allocations.cents) AS SIGNED) AS cents'));
  const reliefs = db.knex
    .from(relieved.as('reliefs'))
    .joinRaw(
      'STRAIGHT_JOIN charges ON charges.pk = chargePk STRAIGHT_JOIN charge_sources ON charge_sources.pk = sourcePk',
    )
    .where(isIncome);
  const wishes = db
    .from(wishesTable)
    .join('seasons', 'seasons.pk', 'seasonPk')
    .whereNotNull('publishedAt')
    .whereBetween('firstDay', [from, until])
    // The plan and the waiting list both record there what they give.
    .whereRaw('NOT EXISTS (SELECT 1 FROM season_grants WHERE wishId = season_wishes.id)');
  const { waiver, writeOff } = paymentKindLabels;
  return db.knex.unionAll(
    [
      selectAsLine(db, added, {
        ...OF_SOURCE,
        position: placeAfterUses('charges.pk', 0),
        incomeCents: 'grossCents',
        text: 'text',
      }),
      selectAsLine(db, reliefs, {
        ...OF_SOURCE,
        position: placeAfterUses('reliefs.pk', 1),
        incomeCents: '-cents',
        waivedCents: "IF(reliefs.kind = 'waiver', cents, 0)",
        text: `CONCAT(IF(reliefs.kind = 'waiver', '${waiver}', '${writeOff}'), ': ', text)`,
      }),
      selectAsLine(db, wishes, {
        day: "DATEDIFF(firstDay, '1970-01-01')",
        position: placeAfterUses('season_wishes.pk', 2),
        unservedWishes: '1',
        text: "CONCAT_WS(': ', seasons.name, NULLIF(groupName, ''))",
      }),
    ],
    true,
  );
}

/** For lines that are joined with their customers. What no schedule has priced follows the customer's group of today. */
export const FEE_GROUP_KEY = "COALESCE(line.feeGroupId, customers.feeGroupId, '')";

/** A report names no private person, so they share the key 0. */
export const CLUB_KEY = "IF(customers.company = '', 0, customers.pk)";

export const presentSums = (sums: Sums): Omit<Figures, 'percent'> => ({
  hours: Math.round(sums.minutes / 0.6) / 100,
  incomeEur: toEuros(sums.incomeCents),
  waivedEur: toEuros(sums.waivedCents),
  returnedTimes: sums.returnedTimes,
  returnedHours: Math.round(sums.returnedMinutes / 0.6) / 100,
  unservedWishes: sums.unservedWishes,
});
