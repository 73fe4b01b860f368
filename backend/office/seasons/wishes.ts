/** These commands judge no rights: staff and clubs come to them by different rules. The caller holds `lockOpenSeason`. */

import { randomUUID } from 'node:crypto';
import { pick, uniq } from 'es-toolkit';
import { catalogueOf, type Catalogue } from '#backend/offers/bookables/catalogue.ts';
import { getCustomer } from '#backend/people/customers/queries.ts';
import { customerPkOf, customersTable } from '#backend/people/customers/tables.ts';
import type { TenantContext } from '#backend/platform/context.ts';
import type { NewRow, TenantDb } from '#backend/platform/db/db.ts';
import { toFlag, toJson } from '#backend/platform/db/table.ts';
import { assertCurrent } from '#backend/platform/db/version.ts';
import { recordHistory } from '#backend/platform/history/commands.ts';
import type { WishInput } from '#common/api/office/seasons.ts';
import { END_TOO_EARLY } from '#common/domain/intervals.ts';
import { listSeasonRoomIds } from '#common/domain/season-hours.ts';
import { parseMinutes } from '#common/domain/time.ts';
import { fieldProblem, notFound, Problem } from '#common/errors.ts';
import { getWish, type NamedWishRow } from './queries.ts';
import { assertRoomsInRound, reviseSeason } from './rounds.ts';
import { timesTable, wishesTable, type SeasonRecord, type WishRow } from './tables.ts';

type WishFields = Omit<WishInput, 'id' | 'customerId' | 'version'>;

function checkRank({ ranks }: SeasonRecord, rank = 1): void {
  if (rank > ranks.length) throw fieldProblem('rank', `In dieser Runde gibt es keinen Rang ${rank}.`);
}

/** A caller with many wishes passes the round's rooms, which take longer to list than a wish takes to check. */
export function checkWish(
  season: SeasonRecord,
  catalogue: Catalogue,
  wish: WishFields,
  roomIds = new Set(listSeasonRoomIds(season, catalogue)),
): void {
  checkRank(season, wish.rank);
  for (const [index, { bookableIds, startTime, endTime }] of wish.options.entries()) {
    assertRoomsInRound(catalogue, roomIds, bookableIds, `options.${index}.bookableIds`);
    const field = `options.${index}.endTime`;
    if (endTime <= startTime) throw fieldProblem(field, END_TOO_EARLY);
    if (parseMinutes(endTime) - parseMinutes(startTime) < wish.minutes)
      throw fieldProblem(field, `Zwischen ${startTime} und ${endTime} Uhr passen keine ${wish.minutes} Minuten.`);
  }
}

const buildColumns = (wish: WishFields): Pick<WishRow, 'groupName' | 'minutes' | 'timesPerWeek' | 'options'> => ({
  groupName: wish.group,
  minutes: wish.minutes,
  timesPerWeek: wish.timesPerWeek,
  options: toJson(
    wish.options.map(({ bookableIds, weekdays, startTime, endTime }) => ({
      bookableIds: uniq(bookableIds),
      weekdays: uniq(weekdays),
      startTime,
      endTime,
    })),
  ),
});

/** A wish without a rank gets the last, and is marked for staff. */
export const buildWishRow = (season: SeasonRecord, customerPk: number, wish: WishFields): NewRow<WishRow> => ({
  ...buildColumns(wish),
  id: randomUUID(),
  seasonPk: season.pk,
  customerPk,
  rankNumber: wish.rank ?? season.ranks.length,
  isRanked: toFlag(wish.rank !== undefined),
  bans: toJson([]),
  isCutByHand: 0,
  timeCreated: Date.now(),
  version: 1,
});

/** The rank of that name which staff last gave this group in this round or an earlier one. */
async function inheritRank(
  db: TenantDb,
  season: SeasonRecord,
  customerPk: number,
  groupName: string,
): Promise<number | undefined> {
  // Wishes without a name are not one group.
  if (groupName === '') return undefined;
  const earlier = await db
    .from(wishesTable)
    .join('seasons', 'seasons.pk', 'seasonPk')
    .where({ customerPk, groupName, isRanked: 1 })
    .orderBy('season_wishes.pk', 'desc')
    .first<{ rankNumber: number; ranks: string } | undefined>('rankNumber', 'ranks');
  const name = earlier && (JSON.parse(earlier.ranks) as string[])[earlier.rankNumber - 1];
  return season.ranks.indexOf(name ?? '') + 1 || undefined;
}

/** A rank that is left out stays as it is. A new wish inherits one, and so does one that does not keep its own. */
export async function saveWish(
  context: TenantContext,
  season: SeasonRecord,
  input: WishInput,
  { keepsRank = true } = {},
): Promise<NamedWishRow> {
  const { db } = context;
  const stored = input.id ? await getWish(db, season, input.id) : null;
  if (stored) assertCurrent(stored, input);
  // Waits for a merge or deletion of the customer, which would not see this wish.
  await db
    .from(customersTable)
    .where({ pk: customerPkOf(input.customerId) })
    .forUpdate()
    .first('pk');
  const { pk: customerPk } = await getCustomer(db, input.customerId, 'customerId');
  checkWish(season, await catalogueOf(db), input);
  const ownRank = keepsRank && stored?.isRanked ? stored.rankNumber : undefined;
  const rank = input.rank ?? ownRank ?? (await inheritRank(db, season, customerPk, input.group));

  const row = buildWishRow(season, customerPk, { ...input, rank });
  const id = stored?.id ?? row.id;
  if (stored) {
    await db
      .from(wishesTable)
      .where({ id })
      .update({
        ...buildColumns(input),
        ...pick(row, ['customerPk', 'rankNumber', 'isRanked']),
        version: stored.version + 1,
      });
    const isSameDemand =
      row.minutes === stored.minutes && row.options === stored.options && row.timesPerWeek >= stored.timesPerWeek;
    if (!isSameDemand) await db.from(timesTable).where({ wishId: id }).delete();
  } else await db.insert(wishesTable, [row]);
  await reviseSeason(db, season);
  await recordHistory(context, [{ action: 'season.wishSaved', subjectId: season.id, note: season.name }]);
  return getWish(db, season, id);
}

export async function rankWishes(
  context: TenantContext,
  season: SeasonRecord,
  ids: readonly string[],
  rank: number,
  versions: readonly { id: string; version: number }[] = [],
): Promise<void> {
  const { db } = context;
  checkRank(season, rank);
  const wishes = db.from(wishesTable).where({ seasonPk: season.pk }).whereIn('id', ids);
  const stored = await wishes.clone().select('id', 'version', 'rankNumber');
  if (stored.length < uniq(ids).length) throw notFound('Einer dieser Wünsche existiert nicht.');
  const seen = new Map(versions.map(({ id, version }) => [id, version]));
  const changed = stored.find(
    ({ id, version, rankNumber }) => rankNumber !== rank && (seen.get(id) ?? version) !== version,
  );
  if (changed)
    throw new Problem('entity.stale', {
      detail: `${ids.length > 1 ? 'Einer dieser Wünsche' : 'Dieser Wunsch'} wurde inzwischen geändert und hat Rang ${changed.rankNumber}. Bitte sehen Sie ihn noch einmal an; es wurde kein Rang vergeben.`,
    });
  const ranked = { rankNumber: rank, isRanked: 1 } as const;
  const movedCount = await wishes.clone().whereNot({ rankNumber: rank }).update(ranked).increment('version');
  const confirmedCount = await wishes.where({ isRanked: 0 }).update(ranked).increment('version');
  if (movedCount + confirmedCount === 0) return;
  if (movedCount > 0) await reviseSeason(db, season);
  await recordHistory(context, [{ action: 'season.wishSaved', subjectId: season.id, note: season.name }]);
}

export async function deleteWish(
  context: TenantContext,
  season: SeasonRecord,
  id: string,
  seen: { version?: number },
): Promise<void> {
  const { db } = context;
  assertCurrent(await getWish(db, season, id), seen);
  await db.from(wishesTable).where({ id }).delete();
  await reviseSeason(db, season);
  await recordHistory(context, [{ action: 'season.wishDeleted', subjectId: season.id, note: season.name }]);
}
