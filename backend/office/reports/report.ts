/** Adds a period up in two passes over its lines: one by offer, time and account, and one by customer. */

import { range, union } from 'es-toolkit';
import type { Knex } from 'knex';
import { catalogueOf, getBookable, type Catalogue } from '#backend/offers/bookables/catalogue.ts';
import { findFeeGroup } from '#backend/offers/fees/queries.ts';
import { blocksIn } from '#backend/offers/occupancy/blocks.ts';
import { customerIdOf } from '#backend/people/customers/tables.ts';
import { authorize } from '#backend/platform/authorize.ts';
import type { TenantContext } from '#backend/platform/context.ts';
import type { TenantDb } from '#backend/platform/db/db.ts';
import {
  MOST_REPORT_YEARS,
  type Figures,
  type HeatMap,
  type Report,
  type ReportPeriod,
  type ReportRow,
  type Split,
} from '#common/api/office/reports.ts';
import { numberDay } from '#common/domain/day-parts.ts';
import type { Hall } from '#common/domain/hall-lanes.ts';
import { findYearBefore } from '#common/domain/reports.ts';
import { addMonths, wholeDays } from '#common/domain/time.ts';
import { compareTexts } from '#common/domain/words.ts';
import { fieldProblem } from '#common/errors.ts';
import {
  CLUB_KEY,
  FEE_GROUP_KEY,
  measures,
  presentSums,
  selectOthers,
  selectUses,
  type Line,
  type Sums,
} from './lines.ts';
import { countPercent, findOpeningRules, listHalls, measureOpening, WEEK_HOURS, type HallUse } from './opening.ts';

export function assertReportable(context: TenantContext, { from, until }: ReportPeriod): void {
  authorize(context, 'manageFinances', 'read');
  authorize(context, 'manageBookings', 'read');
  if (until < from) throw fieldProblem('until', 'Das Ende darf nicht vor dem Beginn liegen.');
  if (until >= addMonths(from, 12 * MOST_REPORT_YEARS))
    throw fieldProblem('until', `Ein Bericht umfasst höchstens ${MOST_REPORT_YEARS} Jahre.`);
}

const SUMS = measures.map((name) => `CAST(SUM(${name}) AS SIGNED) AS ${name}`).join();

type OfferSums = Sums & Pick<Line, 'bookableId' | 'budgetAccount' | 'fromMinute' | 'untilMinute'> & { likeDay: number };

/** `likeDay` is SQL. Days with the same opening hours are added up together, so that few rows leave the database. */
function sumByOffer(db: TenantDb, lines: Knex.QueryBuilder, likeDay: string): Promise<OfferSums[]> {
  const columns = ['bookableId', 'budgetAccount', 'fromMinute', 'untilMinute'];
  return db.knex
    .from(lines.as('line'))
    .groupBy('likeDay', ...columns)
    .select(...columns, db.knex.raw(`${likeDay} AS likeDay, ${SUMS}`));
}

type CustomerSums = Sums & { clubPk: number; company: string; feeGroupKey: string };

function sumByCustomer(db: TenantDb, lines: Knex.QueryBuilder): Promise<CustomerSums[]> {
  const columns = ['customerPk', 'feeGroupId'];
  const subtotals = db.knex
    .from(lines.as('part'))
    .groupBy(columns)
    .select(...columns, db.knex.raw(SUMS));
  return db.knex
    .from(subtotals.as('line'))
    .joinRaw('STRAIGHT_JOIN customers ON customers.pk = customerPk')
    .groupBy('clubPk', 'feeGroupKey')
    .select(db.knex.raw(`${CLUB_KEY} AS clubPk, ${FEE_GROUP_KEY} AS feeGroupKey, MIN(company) AS company, ${SUMS}`));
}

type Tally = Map<string, Sums>;

const NO_SUMS = Object.fromEntries(measures.map((name) => [name, 0])) as Sums;

function addTo(tally: Tally, key: string, sums: Sums): void {
  const total = tally.get(key) ?? { ...NO_SUMS };
  for (const name of measures) total[name] += sums[name];
  tally.set(key, total);
}

interface Measured extends Record<Split | 'total', Tally> {
  clubNames: Map<string, string>;
  /** Of the halls that there were. */
  useByHall: Map<string, HallUse>;
}

async function measurePeriod(
  db: TenantDb,
  catalogue: Catalogue,
  halls: readonly Hall[],
  period: ReportPeriod,
): Promise<Measured> {
  const hallIds = new Map(halls.flatMap((hall) => hall.rooms.map(({ id }) => [id, hall.id])));
  const days = wholeDays(period.from, period.until);
  const opening = await measureOpening(catalogue, halls, period, await blocksIn(db, [...hallIds.keys()], days));
  const likeDay = `CAST(ELT(day - ${numberDay(period.from)} + 1, ${opening.likeDays.map((day) => `'${day}'`).join()}) AS SIGNED)`;
  const [ofOffers, ofCustomers] = await Promise.all([
    sumByOffer(db, selectUses(db, period), likeDay),
    sumByCustomer(db, selectUses(db, period)),
  ]);
  const otherOffers = await sumByOffer(db, selectOthers(db, period), '0');
  const otherCustomers = await sumByCustomer(db, selectOthers(db, period));

  const [total, hall, account, feeGroup, club] = [new Map(), new Map(), new Map(), new Map(), new Map()] as [
    Tally,
    Tally,
    Tally,
    Tally,
    Tally,
  ];
  const clubNames = new Map<string, string>();
  for (const row of [...ofOffers, ...otherOffers]) {
    addTo(total, '', row);
    // A wish is for no one hall or account.
    addTo(hall, hallIds.get(row.bookableId) ?? '', { ...row, unservedWishes: 0 });
    addTo(account, row.budgetAccount, { ...row, unservedWishes: 0 });
    opening.addUse(row.bookableId, { ...row, day: row.likeDay }, row.minutes);
  }
  for (const row of [...ofCustomers, ...otherCustomers]) {
    const key = row.clubPk ? customerIdOf(row.clubPk) : '';
    addTo(feeGroup, row.feeGroupKey, row);
    addTo(club, key, row);
    clubNames.set(key, row.company);
  }
  // A hall that was entered later counts only if bookings were imported for it.
  const existed = ([id]: [string, HallUse]): boolean =>
    hall.has(id) || getBookable(catalogue, id).timeCreated < days.timeEnd;
  return { total, hall, account, feeGroup, club, clubNames, useByHall: new Map([...opening.byHall].filter(existed)) };
}

const ALL_HOURS = range(WEEK_HOURS);

const listUses = ({ useByHall }: Measured, hallId: string): HallUse[] =>
  [...useByHall].flatMap(([id, use]) => (hallId === '' || id === hallId ? use : []));

function presentFigures(measured: Measured, split: Split | 'total', key: string): Figures {
  const hasPercent = split === 'total' || (split === 'hall' && key !== '');
  return {
    percent: hasPercent ? countPercent(listUses(measured, key), ALL_HOURS) : null,
    ...presentSums(measured[split].get(key) ?? NO_SUMS),
  };
}

function presentWeek(measured: Measured, hallId: string): HeatMap['now'] {
  const uses = listUses(measured, hallId);
  return range(7).map((weekday) => range(24).map((hour) => countPercent(uses, [weekday * 24 + hour])));
}

const byName = (a: ReportRow, b: ReportRow): number => compareTexts(a.name, b.name);

const byHours = (a: ReportRow, b: ReportRow): number =>
  b.now.hours - a.now.hours || b.now.incomeEur - a.now.incomeEur || b.before.hours - a.before.hours || byName(a, b);

export async function buildReport(context: TenantContext, period: ReportPeriod, mostClubs = Infinity): Promise<Report> {
  const { db } = context;
  assertReportable(context, period);
  const catalogue = await catalogueOf(db);
  const halls = listHalls(catalogue);
  const yearBefore = findYearBefore(period);
  const [now, before] = await Promise.all([
    measurePeriod(db, catalogue, halls, period),
    measurePeriod(db, catalogue, halls, yearBefore),
  ]);

  const presentRow = (split: Split | 'total', key: string, name: string): ReportRow => ({
    key,
    name,
    now: presentFigures(now, split, key),
    before: presentFigures(before, split, key),
  });
  const hasFigures = (split: Split, key: string): boolean =>
    [now, before].some((measured) => measures.some((name) => measured[split].get(key)?.[name]));
  const listNamed = (split: Split, name: (key: string) => string): ReportRow[] =>
    union([...now[split].keys()], [...before[split].keys()])
      .filter((key) => key !== '' && hasFigures(split, key))
      .map((key) => presentRow(split, key, name(key)));
  const listRest = (split: Split, name: string): ReportRow[] =>
    hasFigures(split, '') ? [presentRow(split, '', name)] : [];

  const shownHalls = halls.filter(({ id }) => now.useByHall.has(id) || before.useByHall.has(id));
  const lackHours = new Set(
    shownHalls.filter((hall) => !findOpeningRules(catalogue, hall).isOpeningHoursRelated).map(({ id }) => id),
  );
  const clubs = listNamed('club', (key) => now.clubNames.get(key) ?? before.clubNames.get(key) ?? '').toSorted(byHours);
  const feeGroups = listNamed('feeGroup', (key) => findFeeGroup(catalogue, key)?.name ?? 'Gelöschte Tarifgruppe');
  return {
    period: { from: period.from, until: period.until },
    yearBefore,
    total: presentRow('total', '', 'Gesamt'),
    hall: [
      ...shownHalls.map(({ id, title }) => presentRow('hall', id, title)).toSorted(byName),
      ...listRest('hall', 'Andere Angebote und Forderungen'),
    ],
    feeGroup: [...feeGroups.toSorted(byHours), ...listRest('feeGroup', 'Ohne Tarifgruppe')],
    club: [...clubs.slice(0, mostClubs), ...listRest('club', 'Privatpersonen')],
    account: [...listNamed('account', (key) => key).toSorted(byName), ...listRest('account', 'Ohne Haushaltsstelle')],
    clubCount: clubs.length,
    heatMaps: ['', ...shownHalls.map(({ id }) => id)].map((key) => ({
      key,
      hasOpeningHours: key === '' ? lackHours.size === 0 : !lackHours.has(key),
      now: presentWeek(now, key),
      before: presentWeek(before, key),
    })),
  };
}
