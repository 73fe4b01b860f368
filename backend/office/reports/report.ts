/** Puts the sums of a period and of the year before side by side. */

import { range, union } from 'es-toolkit';
import { catalogueOf, getBookable, type Catalogue } from '#backend/offers/bookables/catalogue.ts';
import { findFeeGroup } from '#backend/offers/fees/queries.ts';
import { blocksIn } from '#backend/offers/occupancy/blocks.ts';
import { customerIdOf, customerPkOf } from '#backend/people/customers/tables.ts';
import { authorize } from '#backend/platform/authorize.ts';
import type { TenantContext } from '#backend/platform/context.ts';
import type { TenantDb } from '#backend/platform/db/db.ts';
import { forEachInTurns, mapInTurns } from '#backend/platform/turns.ts';
import {
  MOST_REPORT_YEARS,
  type Figures,
  type HeatMap,
  type Report,
  type ReportPeriod,
  type ReportRow,
  type Split,
} from '#common/api/office/reports.ts';
import type { Hall } from '#common/domain/hall-lanes.ts';
import { findYearBefore } from '#common/domain/reports.ts';
import { addMonths, wholeDays } from '#common/domain/time.ts';
import { compareTexts } from '#common/domain/words.ts';
import { fieldProblem } from '#common/errors.ts';
import { readCustomers, type Customers } from './customer-sums.ts';
import { measures, presentSums, type Sums } from './lines.ts';
import { countPercent, findOpeningRules, listHalls, measureOpening, WEEK_HOURS, type HallUse } from './opening.ts';
import { addSums, provide, startSums, sumPeriod } from './sums.ts';

export function assertReportable(context: TenantContext, { from, until }: ReportPeriod): void {
  authorize(context, 'manageFinances', 'read');
  authorize(context, 'manageBookings', 'read');
  if (until < from) throw fieldProblem('until', 'Das Ende darf nicht vor dem Beginn liegen.');
  if (until >= addMonths(from, 12 * MOST_REPORT_YEARS))
    throw fieldProblem('until', `Ein Bericht umfasst höchstens ${MOST_REPORT_YEARS} Jahre.`);
}

type Tally = Map<string, Sums>;

const NO_SUMS = startSums();

const addTo = (tally: Tally, key: string, sums: Sums): void => addSums(provide(tally, key, startSums), sums);

interface Measured extends Record<Split | 'total', Tally> {
  /** Of the halls that there were. */
  useByHall: Map<string, HallUse>;
}

async function measurePeriod(
  db: TenantDb,
  catalogue: Catalogue,
  halls: readonly Hall[],
  period: ReportPeriod,
  customers: Customers,
): Promise<Measured> {
  const hallIds = new Map(halls.flatMap((hall) => hall.rooms.map(({ id }) => [id, hall.id])));
  const days = wholeDays(period.from, period.until);
  const opening = await measureOpening(catalogue, halls, period, await blocksIn(db, [...hallIds.keys()], days));
  const { byOffer, byCustomer } = await sumPeriod(db, period, opening.likeDays, customers);

  const [total, hall, account, feeGroup, club] = [new Map(), new Map(), new Map(), new Map(), new Map()] as [
    Tally,
    Tally,
    Tally,
    Tally,
    Tally,
  ];
  await forEachInTurns(byOffer, ({ bookableId, budgetAccount, part, sums }) => {
    addTo(total, '', sums);
    // A wish is for no one hall or account.
    const placed = sums.unservedWishes > 0 ? { ...sums, unservedWishes: 0 } : sums;
    addTo(hall, hallIds.get(bookableId) ?? '', placed);
    addTo(account, budgetAccount, placed);
    opening.addUse(bookableId, part, sums.minutes);
  });
  await forEachInTurns(byCustomer.list(), (row) => {
    addTo(feeGroup, row.feeGroupKey, row.sums);
    addTo(club, row.club ? customerIdOf(row.club.pk) : '', row.sums);
  });
  // A hall that was entered later counts only if bookings were imported for it.
  const existed = ([id]: [string, HallUse]): boolean =>
    hall.has(id) || getBookable(catalogue, id).timeCreated < days.timeEnd;
  return { total, hall, account, feeGroup, club, useByHall: new Map([...opening.byHall].filter(existed)) };
}

const ALL_HOURS = range(WEEK_HOURS);

function listUses({ useByHall }: Measured, hallId: string): HallUse[] {
  const own = useByHall.get(hallId);
  return hallId === '' ? [...useByHall.values()] : own ? [own] : [];
}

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

export async function buildReport(context: TenantContext, period: ReportPeriod, mostClubs = Infinity): Promise<Report> {
  const { db } = context;
  assertReportable(context, period);
  const catalogue = await catalogueOf(db);
  const halls = listHalls(catalogue);
  const yearBefore = findYearBefore(period);
  const customers = await readCustomers(db);
  const [now, before] = await Promise.all([
    measurePeriod(db, catalogue, halls, period, customers),
    measurePeriod(db, catalogue, halls, yearBefore, customers),
  ]);

  const presentRow = (split: Split | 'total', key: string, name: string): ReportRow => ({
    key,
    name,
    now: presentFigures(now, split, key),
    before: presentFigures(before, split, key),
  });
  const hasFigures = (split: Split, key: string): boolean =>
    [now, before].some((measured) => measures.some((name) => measured[split].get(key)?.[name]));
  /** The most hours first. */
  const listKeys = (split: Split): string[] =>
    union([...now[split].keys()], [...before[split].keys()])
      .filter((key) => key !== '' && hasFigures(split, key))
      .map((key) => ({ key, sums: now[split].get(key) ?? NO_SUMS }))
      .toSorted((a, b) => b.sums.minutes - a.sums.minutes || b.sums.incomeCents - a.sums.incomeCents)
      .map(({ key }) => key);
  const listRest = (split: Split, name: string): ReportRow[] =>
    hasFigures(split, '') ? [presentRow(split, '', name)] : [];

  const shownHalls = halls.filter(({ id }) => now.useByHall.has(id) || before.useByHall.has(id));
  const lackHours = new Set(
    shownHalls.filter((hall) => !findOpeningRules(catalogue, hall).isOpeningHoursRelated).map(({ id }) => id),
  );
  const clubKeys = listKeys('club');
  const shownClubs = clubKeys.slice(0, mostClubs);
  const nameFeeGroup = (key: string): string => findFeeGroup(catalogue, key)?.name ?? 'Gelöschte Tarifgruppe';
  return {
    period: { from: period.from, until: period.until },
    yearBefore,
    total: presentRow('total', '', 'Gesamt'),
    hall: [
      ...shownHalls.map(({ id, title }) => presentRow('hall', id, title)).toSorted(byName),
      ...listRest('hall', 'Andere Angebote und Forderungen'),
    ],
    feeGroup: [
      ...listKeys('feeGroup').map((key) => presentRow('feeGroup', key, nameFeeGroup(key))),
      ...listRest('feeGroup', 'Ohne Tarifgruppe'),
    ],
    club: [
      ...shownClubs.map((key) =>
        presentRow('club', key, customers.grouped[customers.places[customerPkOf(key)] ?? 0]?.company ?? ''),
      ),
      ...listRest('club', 'Privatpersonen'),
    ],
    account: [
      ...listKeys('account')
        .map((key) => presentRow('account', key, key))
        .toSorted(byName),
      ...listRest('account', 'Ohne Haushaltsstelle'),
    ],
    clubCount: clubKeys.length,
    heatMaps: await mapInTurns(['', ...shownHalls.map(({ id }) => id)], (key) => ({
      key,
      hasOpeningHours: key === '' ? lackHours.size === 0 : !lackHours.has(key),
      now: presentWeek(now, key),
      before: presentWeek(before, key),
    })),
  };
}
