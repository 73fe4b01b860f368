/** The one source of what all calendar views draw behind the bookings. */

import { group as groupBy } from 'd3-array';
import { memoize, pick, uniq } from 'es-toolkit';
import { getBookable, wholesOf, type BookableRecord, type Catalogue } from '#backend/offers/bookables/catalogue.ts';
import { blockersOf, blocksIn } from '#backend/offers/occupancy/blocks.ts';
import { selectHolds } from '#backend/offers/occupancy/holds.ts';
import { occupancyIn, usageOf } from '#backend/offers/occupancy/queries.ts';
import type { OccupancyRow } from '#backend/offers/occupancy/tables.ts';
import type { TenantContext } from '#backend/platform/context.ts';
import type { CalendarSpan } from '#common/api/office/calendar.ts';
import { defined } from '#common/defined.ts';
import { hasBuffers } from '#common/domain/buffers.ts';
import { ALWAYS, capacityOf, takenTimes, type Capacity, type Usage } from '#common/domain/capacity.ts';
import { holidaysBetween } from '#common/domain/holidays.ts';
import { gaps, intervalOf, merge, overlaps, type Interval } from '#common/domain/intervals.ts';
import { closedTimes, openingFields, type OpeningRules } from '#common/domain/opening-hours.ts';
import { isLetByTime } from '#common/domain/time-modes.ts';
import { localDateOf, wholeDays } from '#common/domain/time.ts';

interface View {
  context: TenantContext;
  catalogue: Catalogue;
  range: Interval;
  /** Those whose own spans are drawn; none in a calendar of many bookables. */
  rooms: readonly BookableRecord[];
}

/** `capacities` are those of the rooms, in their order. */
type SpanSource = (view: View & { capacities: readonly Capacity[] }) => CalendarSpan[] | Promise<CalendarSpan[]>;

/** A week of a city has thousands of spans, and `flat` copies them one by one. */
const join = (lists: readonly CalendarSpan[][]): CalendarSpan[] => ([] as CalendarSpan[]).concat(...lists);

/** Most of a town's halls have the same hours, so those are worked out once. */
const closedHours: SpanSource = ({ catalogue, range, rooms }) => {
  const findClosed = memoize(
    (all: OpeningRules[]) => merge(all.flatMap((rules) => closedTimes(rules, range, catalogue.holidays))),
    { getCacheKey: (all) => JSON.stringify(all) },
  );
  return join(
    rooms.map((room) =>
      findClosed([room, ...wholesOf(catalogue, room.id)].map((rules) => pick(rules, openingFields))).map(
        ({ timeBegin, timeEnd }) => ({ kind: 'closed', timeBegin, timeEnd, bookableId: room.id, label: 'Geschlossen' }),
      ),
    ),
  );
};

/** Taken from the occupancy, so that neither a filter nor a missing right lets a booked room look free. */
const takenHours: SpanSource = async ({ context, catalogue, range, rooms, capacities }) => {
  if (capacities.length === 0) return [];
  const ids = uniq(capacities.flatMap(({ bookableId, rivalIds }) => [bookableId, ...rivalIds]));
  const rows = occupancyIn(context.db, ids, range).whereNotNull('bookingPk');
  // Tickets have thousands of equal rows. Rooms have few, and adding those up would take the database as long again.
  const booked: Usage[] = await (rooms.every(isLetByTime)
    ? rows.fromRaw('occupancy FORCE INDEX (byTime)').select('bookableId', 'timeBegin', 'timeEnd', 'amount')
    : usageOf(rows));
  const usages = groupBy(booked, (usage) => usage.bookableId);

  return join(
    capacities.map((capacity) => {
      const { bookableId, rivalIds } = capacity;
      const spansOf = (times: Interval[], label: string, causeIds?: string[]): CalendarSpan[] =>
        times.map(({ timeBegin, timeEnd }) => ({ kind: 'taken', timeBegin, timeEnd, bookableId, label, causeIds }));
      return join([
        spansOf(takenTimes(capacity, usages.get(bookableId) ?? [], 1), 'Belegt'),
        ...[...rivalIds].map((id) =>
          spansOf(merge(usages.get(id) ?? []), `Belegt durch ${getBookable(catalogue, id).title}`, [id]),
        ),
      ]);
    }),
  );
};

/** What a booking occupies beyond its own time. */
const buffers: SpanSource = async ({ context: { db }, range, rooms }) => {
  const ids = rooms.filter(hasBuffers).map(({ id }) => id);
  if (ids.length === 0) return [];
  const rows: (Usage & { ownBegin: number; ownEnd: number })[] = await db.knex
    .from(occupancyIn(db, ids, range).whereNot({ timeEnd: ALWAYS.timeEnd }).as('used'))
    .join('bookings', 'bookings.pk', 'used.bookingPk')
    .select('used.*', { ownBegin: 'bookings.timeBegin', ownEnd: 'bookings.timeEnd' });
  return rows.flatMap((row) =>
    gaps(row, [{ timeBegin: row.ownBegin, timeEnd: row.ownEnd }]).map((time) => ({
      kind: 'buffer' as const,
      ...time,
      bookableId: row.bookableId,
      label: 'Puffer',
    })),
  );
};

const holidays: SpanSource = ({ catalogue, range }) =>
  holidaysBetween(catalogue.holidays, localDateOf(range.timeBegin), localDateOf(range.timeEnd - 1)).map(
    ({ name, startDate, endDate }) => ({
      kind: 'holiday',
      ...wholeDays(startDate, endDate),
      bookableId: null,
      label: name,
    }),
  );

/** One span stands for all the tickets of an event. */
const eventsWithTickets: SpanSource = ({ catalogue, range }) =>
  uniq([...catalogue.bookables.values()].flatMap(({ event }) => event ?? [])).flatMap((event) => {
    const period = intervalOf(event);
    return period && event.status !== 'calledOff' && overlaps(period, range)
      ? { kind: 'event', ...period, bookableId: null, label: event.name }
      : [];
  });

/** Closures and events, in each room that they shut. A calendar of many bookables names each once, with its rooms. */
const blocks: SpanSource = async ({ context: { db }, catalogue, range, capacities }) => {
  const nearIds = new Set(capacities.flatMap(({ relevantIds }) => relevantIds));
  const asked = [...catalogue.bookables.values()].filter(({ id }) => capacities.length === 0 || nearIds.has(id));
  const rows = await blocksIn(
    db,
    asked.filter(isLetByTime).map(({ id }) => id),
    range,
  );
  if (rows.length === 0) return [];
  const blockerOf = await blockersOf(db, rows);
  const spanOf = (row: OccupancyRow, bookableId: string | null, placeIds: readonly string[]): CalendarSpan => {
    const places = placeIds.map((id) => getBookable(catalogue, id).title).join(', ');
    const { name } = blockerOf(row);
    const label = row.eventPk ? [places, name] : [places ? `${places} gesperrt` : 'Gesperrt', name];
    return {
      kind: row.eventPk ? 'hostedEvent' : 'closure',
      ...pick(row, ['timeBegin', 'timeEnd']),
      bookableId,
      label: label.filter(Boolean).join(': '),
    };
  };
  const byBlocker = (some: OccupancyRow[]): OccupancyRow[][] => [
    ...groupBy(some, ({ closurePk, eventPk }) => `${closurePk} ${eventPk}`).values(),
  ];
  const idsOf = (group: OccupancyRow[]): string[] => group.map(({ bookableId }) => bookableId);

  if (capacities.length === 0) {
    const ticketed = new Set(
      [...catalogue.bookables.values()].map(({ event }) => `${event?.name} ${event?.timeBegin}`),
    );
    return byBlocker(
      rows.filter((row) => !row.eventPk || !ticketed.has(`${blockerOf(row).name} ${row.timeBegin}`)),
    ).map((group) => spanOf(defined(group[0]), null, idsOf(group)));
  }
  return capacities.flatMap(({ bookableId: roomId, relevantIds }) => {
    const aroundIds = [roomId, ...catalogue.hierarchy.wholesOf(roomId)];
    return byBlocker(rows.filter(({ bookableId }) => relevantIds.includes(bookableId))).map((group) => {
      const isWhollyTaken = idsOf(group).some((id) => aroundIds.includes(id));
      const causeIds = isWhollyTaken ? undefined : idsOf(group);
      return { ...spanOf(defined(group[0]), roomId, causeIds ?? []), causeIds };
    });
  });
};

/** What is held for the waiting list, in each room that it takes something of. */
const holds: SpanSource = async ({ context: { db }, catalogue, range, capacities }) => {
  if (capacities.length === 0) return [];
  const rows = await selectHolds(db)
    .where('timeBegin', '<', range.timeEnd)
    .whereBetween('timeEnd', [range.timeBegin + 1, ALWAYS.timeEnd - 1]);
  return rows.flatMap((row): CalendarSpan[] => {
    const span = { kind: 'taken' as const, ...pick(row, ['timeBegin', 'timeEnd']) };
    const label = `${getBookable(catalogue, row.bookableId).title}: für die Warteliste reserviert`;
    return capacities
      .filter(({ relevantIds }) => relevantIds.includes(row.bookableId))
      .map(({ bookableId: id }) =>
        id === row.bookableId
          ? { ...span, bookableId: id, label: 'Für die Warteliste reserviert' }
          : { ...span, bookableId: id, label, causeIds: [row.bookableId] },
      );
  });
};

/** A later one is drawn over an earlier one. */
const sources: readonly SpanSource[] = [closedHours, takenHours, buffers, holidays, eventsWithTickets, holds, blocks];

export async function spansOf(view: View): Promise<CalendarSpan[]> {
  const capacities = view.rooms.map((room) => capacityOf(room, view.catalogue));
  return join(await Promise.all(sources.map(async (source) => source({ ...view, capacities }))));
}
