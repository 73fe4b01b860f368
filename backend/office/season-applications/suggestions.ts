import { group as groupBy } from 'd3-array';
import { sortBy, uniq, uniqBy } from 'es-toolkit';
import { bookingsTable } from '#backend/booking/records/tables.ts';
import { findSeries } from '#backend/booking/series/queries.ts';
import type { CustomerRow } from '#backend/people/customers/tables.ts';
import type { TenantDb } from '#backend/platform/db/db.ts';
import { MOST_CLUB_WISHES, type Application, type ClubWish } from '#common/api/office/season-applications.ts';
import { MOST_OPTIONS } from '#common/api/office/seasons.ts';
import { defined } from '#common/defined.ts';
import { buildSlotKey, countMinutes, nameSlot } from '#common/domain/season-week.ts';
import { findLastSeasonTimes } from '../seasons/standing.ts';
import type { SeasonRecord } from '../seasons/tables.ts';

const MOST_NAME_LENGTH = 200;

/** Last season's weekly times as wishes: one for each team and length, with each of its times as an option. */
export async function suggestWishes(
  db: TenantDb,
  season: SeasonRecord,
  club: CustomerRow,
  { rooms, memberMails }: Pick<Application, 'rooms' | 'memberMails'>,
): Promise<ClubWish[]> {
  const held = (await findLastSeasonTimes(db, season, club.pk)).filter(({ bookableId }) =>
    rooms.some(({ id }) => id === bookableId),
  );
  const seriesIds = uniq(held.map(({ seriesId }) => seriesId));
  const series = new Map((await findSeries(db, seriesIds)).map((one) => [one.id, one]));
  const bookers = await db
    .from(bookingsTable)
    .whereIn('recurringBookingId', seriesIds)
    .whereIn('mail', memberMails)
    .distinct('recurringBookingId', 'mail');

  // A series that goes on through the whole season needs no application. Of two with one time, the later names it.
  const ending = held.filter(({ seriesId }) => defined(series.get(seriesId)).rule.repeatUntil < season.lastDay);
  const latestFirst = sortBy(ending, [({ seriesId }) => -defined(series.get(seriesId)).first.timeBegin]);
  const times = sortBy(uniqBy(latestFirst, buildSlotKey), [({ weekday }) => (weekday + 6) % 7, 'startTime']);
  const teams = groupBy(times, (time) => `${series.get(time.seriesId)?.team || time.seriesId} ${countMinutes(time)}`);
  return [...teams.values()].slice(0, MOST_CLUB_WISHES).map((all) => {
    const own = all.slice(0, MOST_OPTIONS);
    const first = defined(own[0]);
    // Wishes of one name are the same people and never get one day twice, so a series without a team needs its own.
    const { title } = defined(rooms.find(({ id }) => id === first.bookableId));
    return {
      group: series.get(first.seriesId)?.team || nameSlot(first, title).slice(0, MOST_NAME_LENGTH).toWellFormed(),
      minutes: countMinutes(first),
      timesPerWeek: uniq(own.map(({ weekday }) => weekday)).length,
      coachMail: bookers.find(({ recurringBookingId }) => recurringBookingId === first.seriesId)?.mail ?? '',
      options: own.map(({ bookableId, weekday, startTime, endTime }) => ({
        bookableIds: [bookableId],
        weekdays: [weekday],
        startTime,
        endTime,
      })),
    };
  });
}
