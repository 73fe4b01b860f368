import { omit, uniq } from 'es-toolkit';
import { catalogueOf, getBookable } from '#backend/offers/bookables/catalogue.ts';
import type { CustomerRow } from '#backend/people/customers/tables.ts';
import type { TenantContext } from '#backend/platform/context.ts';
import type { TenantDb } from '#backend/platform/db/db.ts';
import type { ClubSeason, HourDemand } from '#common/api/office/season-applications.ts';
import { defined } from '#common/defined.ts';
import { capacityOf, takenTimes } from '#common/domain/capacity.ts';
import { measureDemand } from '#common/domain/season-application.ts';
import { findOfferedHours, listSeasonRoomIds, wrapAroundWeek } from '#common/domain/season-hours.ts';
import { localDateOf } from '#common/domain/time.ts';
import { presentGrant } from '../season-publication/dates.ts';
import { planOffers } from '../season-publication/offers.ts';
import { grantsTable, noticesTable, offersTable } from '../season-publication/tables.ts';
import { findWishes, parseSeason, presentWish } from '../seasons/queries.ts';
import { assertRoomsInRound } from '../seasons/rounds.ts';
import { findWeeklyUses } from '../seasons/standing.ts';
import { seasonsTable, wishesTable, type SeasonRecord } from '../seasons/tables.ts';
import { presentRound } from './application.ts';

export async function listClubSeasons(context: TenantContext, { pk: customerPk }: CustomerRow): Promise<ClubSeason[]> {
  const { db } = context;
  const today = localDateOf(Date.now());
  const catalogue = await catalogueOf(db);
  const notices = await db.from(noticesTable).where({ customerPk }).orderBy('pk').select('id', 'seasonPk');
  const wishes = await db.from(wishesTable).where({ customerPk }).select('id', 'seasonPk', 'groupName', 'timesPerWeek');
  const wishIds = wishes.map(({ id }) => id);
  const grantedIds = await db.from(grantsTable).whereIn('wishId', wishIds).pluck('wishId');
  const open = await db
    .from(offersTable)
    .whereIn('wishId', wishIds)
    .where({ state: 'open' })
    .where('answerUntil', '>=', today);
  const rounds = (await db.from(seasonsTable).orderBy('firstDay', 'desc')).map(parseSeason);

  const listed: ClubSeason[] = [];
  for (const season of rounds) {
    const isOfSeason = ({ seasonPk }: { seasonPk: number }): boolean => seasonPk === season.pk;
    const [own, noticeIds] = [wishes.filter(isOfSeason), notices.filter(isOfSeason).map(({ id }) => id)];
    const [isPublished, isOver] = [season.publishedAt !== null, season.lastDay < today];
    if (isPublished ? noticeIds.length === 0 : isOver) continue;
    const offered = open.filter((one) => isOfSeason(one) && catalogue.bookables.has(one.bookableId));
    const planned = await planOffers(context, catalogue, season, offered);
    const offers = offered.map(({ id, answerUntil }) => ({
      id,
      answerUntil,
      ...omit(presentGrant(catalogue, defined(planned.get(id))), ['skippedDates']),
    }));
    const waiting = own.filter(({ id, timesPerWeek }) => grantedIds.filter((one) => one === id).length < timesPerWeek);
    const waitingGroups = isPublished && !isOver ? waiting.map(({ groupName }) => groupName) : [];
    listed.push({ ...presentRound(season), wishCount: own.length, noticeIds, waitingGroups, offers });
  }
  return listed;
}

/** The answer is sums only, so it tells nothing about any one club. */
export async function readDemand(
  db: TenantDb,
  season: SeasonRecord,
  club: CustomerRow,
  roomId: string,
): Promise<HourDemand[]> {
  const catalogue = await catalogueOf(db);
  const { hierarchy } = catalogue;
  assertRoomsInRound(catalogue, new Set(listSeasonRoomIds(season, catalogue)), [roomId], 'bookableId');
  const room = getBookable(catalogue, roomId);
  const capacity = capacityOf(room, catalogue);
  const uses = (await findWeeklyUses(db, capacity.relevantIds, season)).flatMap(({ taken, bookableId, amount }) =>
    wrapAroundWeek(taken).map((part) => ({ ...part, bookableId, amount })),
  );
  const ofOthers = (await findWishes(db, season)).filter(({ customerPk }) => customerPk !== club.pk);
  return measureDemand(ofOthers.map(presentWish), {
    offered: findOfferedHours(season, roomId, catalogue),
    taken: takenTimes(capacity, uses, 1),
    floors: [roomId, ...hierarchy.partsOf(roomId)].map((id) => ({
      roomIds: uniq([id, ...hierarchy.wholesOf(id)]),
      size: getBookable(catalogue, id).amount || Infinity,
    })),
  });
}
