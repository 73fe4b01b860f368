import { randomBytes, randomUUID } from 'node:crypto';
import { pick, uniq } from 'es-toolkit';
import { catalogueOf, getBookable, type Catalogue } from '#backend/offers/bookables/catalogue.ts';
import { releaseHours, reserveHours } from '#backend/offers/reserved-hours.ts';
import { authorize } from '#backend/platform/authorize.ts';
import { inTransaction, type TenantContext } from '#backend/platform/context.ts';
import type { TenantDb } from '#backend/platform/db/db.ts';
import { toFlag, toJson } from '#backend/platform/db/table.ts';
import { assertCurrent } from '#backend/platform/db/version.ts';
import { changesBetween } from '#backend/platform/history/changes.ts';
import { recordHistory } from '#backend/platform/history/commands.ts';
import { SeasonInput } from '#common/api/office/seasons.ts';
import { END_TOO_EARLY } from '#common/domain/intervals.ts';
import { listSeasonRoomIds } from '#common/domain/season-hours.ts';
import { isLetByTime } from '#common/domain/time-modes.ts';
import { addMonths } from '#common/domain/time.ts';
import { fieldProblem, Problem } from '#common/errors.ts';
import { getSeason } from './queries.ts';
import { seasonsTable, wishesTable, type SeasonRecord } from './tables.ts';

/** Makes all changes to one round wait for each other. It comes before the locks on bookables and customers. */
export async function lockSeason(db: TenantDb, id: string): Promise<SeasonRecord> {
  await db.from(seasonsTable).where({ id }).increment('lockCount');
  return getSeason(db, id);
}

/** For every change that a published round no longer takes. */
export async function lockOpenSeason(db: TenantDb, id: string): Promise<SeasonRecord> {
  const season = await lockSeason(db, id);
  if (season.publishedAt !== null) throw new Problem('season.published');
  return season;
}

/** The plan or its inputs have changed, so what the solver proved no longer holds. */
export async function reviseSeason(db: TenantDb, { pk }: Pick<SeasonRecord, 'pk'>): Promise<void> {
  await db.from(seasonsTable).where({ pk }).increment('revision');
}

type SeasonFields = Required<Omit<SeasonInput, 'id' | 'version'>>;

const DEFAULTS = {
  hours: [],
  stepMinutes: 30,
  skipsPublicHolidays: false,
  skipsHolidayPeriods: false,
  appealText: '',
} satisfies Partial<SeasonFields>;

function checkSeason(season: SeasonFields, catalogue: Catalogue): void {
  if (season.lastDay < season.firstDay) throw fieldProblem('lastDay', 'Der letzte Tag liegt vor dem ersten.');
  if (season.lastDay > addMonths(season.firstDay, 12))
    throw fieldProblem('lastDay', 'Eine Saison dauert höchstens ein Jahr.');
  if (season.applyUntil > season.lastDay)
    throw fieldProblem('applyUntil', 'Die Antragsfrist endet erst nach der Saison.');
  if (uniq(season.ranks).length < season.ranks.length) throw fieldProblem('ranks', 'Zwei Ränge heißen gleich.');
  for (const id of season.bookableIds) {
    const room = getBookable(catalogue, id, 'bookableIds');
    if (!isLetByTime(room)) throw fieldProblem('bookableIds', `„${room.title}“ wird nicht nach Zeit vergeben.`);
  }
  const roomIds = new Set(listSeasonRoomIds(season, catalogue));
  for (const [index, { bookableIds, startTime, endTime }] of season.hours.entries()) {
    if (endTime <= startTime) throw fieldProblem(`hours.${index}.endTime`, END_TOO_EARLY);
    assertRoomsInRound(catalogue, roomIds, bookableIds, `hours.${index}.bookableIds`);
  }
}

export function assertRoomsInRound(
  catalogue: Catalogue,
  roomIds: ReadonlySet<string>,
  ids: readonly string[],
  field: string,
): void {
  const stranger = ids.find((id) => !roomIds.has(id));
  if (stranger === undefined) return;
  throw fieldProblem(field, `„${getBookable(catalogue, stranger, field).title}“ wird in dieser Runde nicht vergeben.`);
}

/** Wishes follow their rank's name to its new place. A new name in the place of one that is gone renames that rank. */
async function followRanks(db: TenantDb, stored: SeasonRecord, ranks: readonly string[]): Promise<void> {
  const ofSeason = db.from(wishesTable).where({ seasonPk: stored.pk });
  // Those that staff have not ranked yet stay last.
  if (ranks.length !== stored.ranks.length)
    await ofSeason.clone().where({ isRanked: 0 }).update({ rankNumber: ranks.length }).increment('version');
  const wishes = ofSeason.where({ isRanked: 1 });
  const usedNumbers = await wishes.clone().distinct().pluck('rankNumber');
  const numbers = stored.ranks.map((name, index) => {
    const successor = ranks[index];
    const isRenamed = successor !== undefined && !stored.ranks.includes(successor);
    const number = ranks.indexOf(name) + 1 || (isRenamed ? index + 1 : 0);
    if (number > 0 || !usedNumbers.includes(index + 1)) return number;
    throw fieldProblem(
      'ranks',
      `Es gibt noch Wünsche mit Rang ${index + 1} (${name}). Bitte stufen Sie diese zuerst um.`,
    );
  });
  const movedNumbers = usedNumbers.filter((number) => numbers[number - 1] !== number);
  if (movedNumbers.length === 0) return;
  const rankNumber = db.knex.raw('ELT(rankNumber, ?)', [numbers]);
  await wishes.whereIn('rankNumber', movedNumbers).update({ rankNumber }).increment('version');
  await reviseSeason(db, stored);
}

const buildPlanInputs = (season: SeasonFields): string =>
  toJson([pick(season, ['firstDay', 'lastDay', 'bookableIds', 'hours', 'stepMinutes']), season.ranks.length]);

export const saveSeason = (outer: TenantContext, input: SeasonInput): Promise<SeasonRecord> =>
  inTransaction(outer, async (context) => {
    const { db } = context;
    authorize(context, 'manageBookings', 'update');
    const stored = input.id ? await lockOpenSeason(db, input.id) : null;
    if (stored) assertCurrent(stored, input);
    const catalogue = await catalogueOf(db);
    // A room that was deleted since drops out, as the form cannot show it.
    const isGone = (id: string): boolean => !catalogue.bookables.has(id) && Boolean(stored?.bookableIds.includes(id));
    const bookableIds = uniq(input.bookableIds).filter((id) => !isGone(id));
    const season: SeasonFields = { ...DEFAULTS, ...stored, ...input, bookableIds };
    checkSeason(season, catalogue);
    if (stored) await followRanks(db, stored, season.ranks);

    const columns = {
      ...pick(season, ['name', 'firstDay', 'lastDay', 'applyUntil', 'stepMinutes', 'appealText']),
      bookableIds: toJson(bookableIds),
      ranks: toJson(season.ranks),
      hours: toJson(season.hours),
      skipsPublicHolidays: toFlag(season.skipsPublicHolidays),
      skipsHolidayPeriods: toFlag(season.skipsHolidayPeriods),
      version: (stored?.version ?? 0) + 1,
    };
    const id = stored?.id ?? randomUUID();
    if (stored) {
      await db.from(seasonsTable).where({ id }).update(columns);
      if (buildPlanInputs(stored) !== buildPlanInputs(season)) await reviseSeason(db, stored);
    } else {
      const lot = randomBytes(8).toString('hex');
      const fresh = { id, lot, publishedAt: null, revision: 0, lockCount: 0, timeCreated: Date.now() };
      await db.insert(seasonsTable, [{ ...columns, ...fresh }]);
    }
    await reserveHours(db, id, season);
    const nameRooms = (ids: string[]): string[] => ids.flatMap((one) => catalogue.bookables.get(one)?.title ?? []);
    const inWords = (fields: SeasonFields): object => ({
      ...fields,
      bookableIds: nameRooms(fields.bookableIds),
      hours: fields.hours.map((entry) => ({ ...entry, bookableIds: nameRooms(entry.bookableIds) })),
    });
    await recordHistory(context, [
      {
        action: stored ? 'season.updated' : 'season.created',
        subjectId: id,
        note: season.name,
        changes: stored ? changesBetween(SeasonInput, inWords(stored), inWords(season)) : [],
      },
    ]);
    return getSeason(db, id);
  });

export const deleteSeason = (outer: TenantContext, id: string, seen: { version?: number }): Promise<void> =>
  inTransaction(outer, async (context) => {
    authorize(context, 'manageBookings', 'delete');
    const season = await lockOpenSeason(context.db, id);
    assertCurrent(season, seen);
    await context.db.from(seasonsTable).where({ id }).delete();
    await releaseHours(context.db, id);
    await recordHistory(context, [{ action: 'season.deleted', subjectId: id, note: season.name }]);
  });
