import { omit } from 'es-toolkit';
import { customerIdOf } from '#backend/people/customers/tables.ts';
import type { TenantDb } from '#backend/platform/db/db.ts';
import { fromJson } from '#backend/platform/db/table.ts';
import type { Season, Wish } from '#common/api/office/seasons.ts';
import { bookerNameOf } from '#common/domain/names.ts';
import { notFound } from '#common/errors.ts';
import { seasonsTable, wishesTable, type SeasonRecord, type SeasonRow, type WishRow } from './tables.ts';

export const parseSeason = (row: SeasonRow): SeasonRecord => ({
  ...omit(row, ['tenantId', 'lockCount', 'timeCreated']),
  bookableIds: fromJson(row.bookableIds),
  ranks: fromJson(row.ranks),
  hours: fromJson(row.hours),
  skipsPublicHolidays: Boolean(row.skipsPublicHolidays),
  skipsHolidayPeriods: Boolean(row.skipsHolidayPeriods),
});

export async function getSeason(db: TenantDb, id: string): Promise<SeasonRecord> {
  const row = await db.from(seasonsTable).where({ id }).first();
  if (!row) throw notFound('Diese Vergaberunde existiert nicht.');
  return parseSeason(row);
}

export async function presentSeasons(db: TenantDb, seasons: readonly SeasonRecord[]): Promise<Season[]> {
  const counts = await db
    .from(wishesTable)
    .whereIn(
      'seasonPk',
      seasons.map(({ pk }) => pk),
    )
    .groupBy('seasonPk')
    .select<({ seasonPk: number } & Pick<Season, 'wishCount' | 'unrankedCount'>)[]>(
      db.knex.raw('seasonPk, COUNT(*) AS wishCount, SUM(NOT isRanked) AS unrankedCount'),
    );
  return seasons.map((season) => {
    const { wishCount = 0, unrankedCount = 0 } = counts.find(({ seasonPk }) => seasonPk === season.pk) ?? {};
    return { ...omit(season, ['pk', 'revision']), wishCount, unrankedCount };
  });
}

export type NamedWishRow = WishRow & { name: string; company: string };

/** Oldest first. */
export const findWishes = (
  db: TenantDb,
  season: Pick<SeasonRecord, 'pk'>,
  { ids, ...only }: { ids?: readonly string[]; customerPk?: number } = {},
): Promise<NamedWishRow[]> =>
  db
    .from(wishesTable)
    .join('customers', 'customers.pk', 'customerPk')
    .where({ seasonPk: season.pk, ...only })
    .where((rows) => void (ids && rows.whereIn('season_wishes.id', ids)))
    .orderBy('season_wishes.pk')
    .select<NamedWishRow[]>('season_wishes.*', 'name', 'company');

export async function getWish(db: TenantDb, season: Pick<SeasonRecord, 'pk'>, id: string): Promise<NamedWishRow> {
  const [wish] = await findWishes(db, season, { ids: [id] });
  if (!wish) throw notFound('Dieser Wunsch existiert nicht.');
  return wish;
}

export const presentWish = (row: NamedWishRow): Wish => ({
  id: row.id,
  customerId: customerIdOf(row.customerPk),
  customerName: bookerNameOf(row),
  group: row.groupName,
  rank: row.rankNumber,
  isRanked: Boolean(row.isRanked),
  minutes: row.minutes,
  timesPerWeek: row.timesPerWeek,
  options: fromJson(row.options),
  version: row.version,
});
