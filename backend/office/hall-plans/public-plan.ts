/** The week of all halls, always as a guest sees it. It reads no name of a booking, so it cannot show a person. */

import { uniq } from 'es-toolkit';
import type { BookingRow } from '#backend/booking/records/tables.ts';
import { isListedFor } from '#backend/offers/bookables/audience.ts';
import { catalogueOf, getBookable, type Catalogue } from '#backend/offers/bookables/catalogue.ts';
import { occupancyIn } from '#backend/offers/occupancy/queries.ts';
import type { OccupancyRow } from '#backend/offers/occupancy/tables.ts';
import type { TenantDb } from '#backend/platform/db/db.ts';
import type { Request } from '#backend/platform/http/handler.ts';
import { limitWork } from '#backend/platform/limits/rates.ts';
import type { PlanRoom } from '#common/api/office/calendar.ts';
import { isPlace } from '#common/domain/bookable-defaults.ts';
import { ALWAYS, capacityOf } from '#common/domain/capacity.ts';
import { formatDate, formatDay } from '#common/domain/format.ts';
import { cutIntoDays } from '#common/domain/hall-plan.ts';
import { holidaysBetween } from '#common/domain/holidays.ts';
import { gaps } from '#common/domain/intervals.ts';
import { closedTimes } from '#common/domain/opening-hours.ts';
import { buildPlanTable, type PlanUse } from '#common/domain/plan-table.ts';
import { addDays, datesFrom, localDateOf, mondayOf, wholeDays, type LocalDate } from '#common/domain/time.ts';
import { roomsOf } from '../calendar/rooms.ts';
import { findHallGroups } from '../plan-views/queries.ts';
import { findNamedClubs } from './named-clubs.ts';

type UseRow = OccupancyRow &
  Partial<Pick<BookingRow, 'state' | 'customerPk' | 'isUnproved'>> & { ownBegin: number | null; ownEnd: number | null };

function describeUse(row: UseRow, clubs: ReadonlyMap<number, string>): string {
  if (row.closurePk) return 'Gesperrt';
  if (row.eventPk) return 'Veranstaltung';
  // Anyone can ask in a club's name.
  const isCertain = row.state === 'confirmed' && !row.isUnproved;
  return (isCertain && clubs.get(row.customerPk ?? 0)) || 'Belegt';
}

async function readUses(db: TenantDb, catalogue: Catalogue, rooms: PlanRoom[], days: LocalDate[]): Promise<PlanUse[]> {
  const shownIds = new Set(rooms.map(({ id }) => id));
  const capacities = rooms.map(({ id }) => capacityOf(getBookable(catalogue, id), catalogue));
  const ids = uniq(capacities.flatMap(({ bookableId, rivalIds }) => [bookableId, ...rivalIds]));
  const used = occupancyIn(db, ids, wholeDays(days[0] ?? '', days.at(-1))).whereNot({ timeEnd: ALWAYS.timeEnd });
  const rows: UseRow[] = await db.knex
    .from(used.as('used'))
    .leftJoin('bookings', 'bookings.pk', 'used.bookingPk')
    .select('used.*', 'state', 'customerPk', 'isUnproved', {
      ownBegin: 'bookings.timeBegin',
      ownEnd: 'bookings.timeEnd',
    });
  const clubs = await findNamedClubs(db);

  /** A room that is not public is not named. Its use stands with the largest public rooms that it takes. */
  function findPlaces(id: string): Pick<PlanUse, 'bookableId' | 'part'>[] {
    if (shownIds.has(id)) return [{ bookableId: id }];
    const { hierarchy } = catalogue;
    const met = capacities.filter(({ rivalIds }) => rivalIds.has(id)).map(({ bookableId }) => bookableId);
    return met
      .filter((one) => !hierarchy.wholesOf(one).some((whole) => met.includes(whole)))
      .map((bookableId) => ({
        bookableId,
        part: hierarchy.partsOf(id).includes(bookableId) ? undefined : 'teilweise',
      }));
  }

  return rows.flatMap((row) => {
    const period = { timeBegin: row.ownBegin ?? row.timeBegin, timeEnd: row.ownEnd ?? row.timeEnd };
    const text = describeUse(row, clubs);
    return cutIntoDays(period, days).flatMap((piece) =>
      findPlaces(row.bookableId).map((place) => ({ ...piece, ...place, text })),
    );
  });
}

function isClosedAllDay(catalogue: Catalogue, hallId: string, date: LocalDate): boolean {
  const day = wholeDays(date);
  return gaps(day, closedTimes(getBookable(catalogue, hallId), day, catalogue.holidays)).length === 0;
}

/** What the template `hall-plan.html` is given. */
export async function readPublicPlan(request: Request<'GET /belegungsplan/{tenantId}/hallen'>): Promise<object> {
  const { db, tenant, query, http } = request;
  const today = localDateOf(Date.now());
  const monday = mondayOf(query.date ?? today);
  const days = datesFrom(monday, addDays(monday, 6));
  const catalogue = await catalogueOf(db);
  const listed = [...catalogue.bookables.values()].filter((offer) => isPlace(offer) && isListedFor(offer, null));
  const rooms = roomsOf(catalogue, listed, {}, await findHallGroups(db, query.view));
  await limitWork(request, http.ip, rooms.length * days.length);

  const halls = buildPlanTable(rooms, days, await readUses(db, catalogue, rooms, days));
  const labels = days.map((date) => formatDay(date).slice(0, -4));
  const linkTo = (date?: LocalDate): string =>
    `?${new URLSearchParams({ ...(query.view && { view: query.view }), ...(date && { date }) })}`;
  return {
    tenantName: tenant.name,
    week: `${formatDate(monday)} bis ${formatDate(addDays(monday, 6))}`,
    links: { previous: linkTo(addDays(monday, -7)), current: linkTo(), next: linkTo(addDays(monday, 7)) },
    days: days.map((date, index) => ({
      label: labels[index],
      isToday: date === today,
      holiday: holidaysBetween(catalogue.holidays, date)[0]?.name,
    })),
    halls: halls.map((hall, index) => ({
      ...hall,
      heading: hall.group === (halls[index - 1]?.group ?? '') ? null : hall.group || 'Weitere',
      days: days.map((date, day) => ({
        label: labels[day],
        lines: hall.days[day],
        isClosed: isClosedAllDay(catalogue, hall.id, date),
      })),
    })),
  };
}
