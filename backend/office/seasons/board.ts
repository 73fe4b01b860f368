import { hash } from 'node:crypto';
import { pick, sortBy, uniq } from 'es-toolkit';
import { catalogueOf, type Catalogue } from '#backend/offers/bookables/catalogue.ts';
import { customerIdOf } from '#backend/people/customers/tables.ts';
import type { TenantDb } from '#backend/platform/db/db.ts';
import { fromJson, toFlag } from '#backend/platform/db/table.ts';
import { mapInTurns } from '#backend/platform/turns.ts';
import type { Board, PlanTime, PlanWish, SeasonRoom } from '#common/api/office/season-plan.ts';
import { defined } from '#common/defined.ts';
import { capacityOf } from '#common/domain/capacity.ts';
import { findOfferedHours, listSeasonRoomIds, wrapAroundWeek } from '#common/domain/season-hours.ts';
import { buildSlot, buildSlotKey, pickSlot } from '#common/domain/season-week.ts';
import { findWishes, presentWish } from './queries.ts';
import { findLastSeasonTimes, findWeeklyUses } from './standing.ts';
import { capsTable, timesTable, type SeasonRecord } from './tables.ts';

function listRooms(season: SeasonRecord, catalogue: Catalogue): SeasonRoom[] {
  const ids = new Set(listSeasonRoomIds(season, catalogue));
  return [...ids].map((id) => {
    const room = defined(catalogue.bookables.get(id));
    return {
      ...pick(room, ['id', 'title', 'amount']),
      relatedBookableIds: room.relatedBookableIds.filter((partId) => ids.has(partId)),
      rivalIds: [...capacityOf(room, { ...catalogue, seatsByEvent: new Map() }).rivalIds],
      minutesBefore: room.bufferBeforeMinutes ?? 0,
      minutesAfter: room.bufferAfterMinutes ?? 0,
      offered: findOfferedHours(season, id, catalogue),
    };
  });
}

/** Anyone who knows the round's lot can draw the numbers again. A later wish does not change the order of the others. */
async function listWishes(db: TenantDb, season: SeasonRecord): Promise<PlanWish[]> {
  const rows = await findWishes(db, season);
  const draws = await mapInTurns(rows, ({ id }) => ({ id, draw: hash('sha256', `${season.lot} ${id}`) }));
  const lotNumbers = new Map(sortBy(draws, ['draw']).map(({ id }, index) => [id, index + 1]));
  return mapInTurns(rows, (row) => ({
    ...presentWish(row),
    bans: fromJson(row.bans),
    isCutByHand: Boolean(row.isCutByHand),
    lotNumber: defined(lotNumbers.get(row.id)),
  }));
}

export async function listTimes(db: TenantDb, season: SeasonRecord): Promise<PlanTime[]> {
  const rows = await db
    .from(timesTable)
    .where({ seasonPk: season.pk })
    .orderBy(['weekday', 'startTime', 'bookableId', 'wishId']);
  return rows.map((row) => ({
    wishId: row.wishId,
    ...pickSlot(row),
    isPinned: Boolean(row.isPinned),
    isByHand: Boolean(row.isByHand),
  }));
}

/** Gives these wishes just these times. */
export async function replaceTimes(
  db: TenantDb,
  season: SeasonRecord,
  wishIds: readonly string[],
  times: readonly PlanTime[],
): Promise<void> {
  await db.from(timesTable).whereIn('wishId', wishIds).delete();
  await db.insert(
    timesTable,
    times.map((time) => ({
      ...time,
      seasonPk: season.pk,
      isPinned: toFlag(time.isPinned),
      isByHand: toFlag(time.isByHand),
    })),
  );
}

/** Last season's times never forbid anything, so that a mere check can do without them. */
export async function readBoard(db: TenantDb, season: SeasonRecord, { withLastTimes = true } = {}): Promise<Board> {
  const rooms = listRooms(season, await catalogueOf(db));
  const wishes = await listWishes(db, season);
  const customerIds = new Map(wishes.map(({ id, customerId }) => [id, customerId]));
  // Without the round's lock, a wish and its time may have come in since the wishes were read.
  const times = (await listTimes(db, season)).filter(({ wishId }) => customerIds.has(wishId));
  const caps = await db.from(capsTable).where({ seasonPk: season.pk }).orderBy('customerPk');

  // The series that publishing has made are the plan itself.
  const published = season.publishedAt === null ? [] : times;
  const ownKeys = new Set(published.map((time) => `${customerIds.get(time.wishId)} ${buildSlotKey(time)}`));
  const uses = await findWeeklyUses(db, uniq(rooms.flatMap(({ id, rivalIds }) => [id, ...rivalIds])), season);
  const standing = uses.flatMap(({ customerPk, bookableId, weekday, start, minutes, taken, amount }) =>
    ownKeys.has(`${customerIdOf(customerPk)} ${buildSlotKey(buildSlot(bookableId, weekday, start, minutes))}`)
      ? []
      : wrapAroundWeek(taken).map((part) => ({ ...part, bookableId, amount })),
  );

  const applicantIds = new Set(customerIds.values());
  const lastTimes = (withLastTimes ? await findLastSeasonTimes(db, season) : [])
    .map((time) => ({ customerId: customerIdOf(time.customerPk), ...pickSlot(time) }))
    .filter(({ customerId }) => applicantIds.has(customerId));
  return {
    ...pick(season, ['ranks', 'stepMinutes', 'lot']),
    rooms,
    standing,
    wishes,
    caps: caps.map(({ customerPk, minutes }) => ({ customerId: customerIdOf(customerPk), minutes })),
    times,
    lastTimes,
  };
}
