/** The city's next season is open: most groups ask for their old time again, and new ones want the same evenings. */

import { catalogueOf } from '#backend/offers/bookables/catalogue.ts';
import { saveSeason } from '#backend/office/seasons/rounds.ts';
import { findLastSeasonTimes } from '#backend/office/seasons/standing.ts';
import { wishesTable } from '#backend/office/seasons/tables.ts';
import { buildWishRow } from '#backend/office/seasons/wishes.ts';
import type { WishOption } from '#common/api/office/seasons.ts';
import { defined } from '#common/defined.ts';
import { formatMinutes } from '#common/domain/hall-lanes.ts';
import { countMinutes } from '#common/domain/season-week.ts';
import { parseMinutes } from '#common/domain/time.ts';
import { seededRandom } from './bookings.ts';
import { findDay, listHalls } from './city-bookings.ts';
import { listClubs } from './city-clubs.ts';
import type { DemoTown } from './town.ts';

const RANKS: [name: string, clubs: RegExp, groups: string[]][] = [
  ['Kinder und Jugend', /jugend|Kinder|schule/, ['Minis', 'E-Jugend', 'D-Jugend', 'C-Jugend', 'B-Jugend', 'A-Jugend']],
  ['Wettkampfsport', /TSV|Volleyball|Badminton/, ['Damen', 'Herren', 'Mixed', 'Reserve', 'Ü35']],
  ['Breitensport', /Tanz|Senioren/, ['Anfänger', 'Fortgeschrittene', 'Offene Gruppe']],
  ['Sonstige', /./, ['Feierabend', 'Hobbygruppe']],
];

const APPEAL_TEXT =
  'Gegen diesen Bescheid können Sie innerhalb eines Monats nach Bekanntgabe beim Sportamt Musterstadt Widerspruch erheben.';

const [OPENING, CLOSING] = [15 * 60, 22 * 60];

export async function addSeasonRound({ sport }: DemoTown): Promise<void> {
  const [catalogue, clubs] = [await catalogueOf(sport.db), await listClubs(sport)];
  const halls = listHalls(catalogue);
  const firstDay = findDay(13);
  const season = await saveSeason(sport, {
    name: `${firstDay.slice(5) > '02' && firstDay.slice(5) < '08' ? 'Sommer' : 'Winter'}saison ${firstDay.slice(0, 4)}`,
    firstDay,
    lastDay: findDay(38, 6),
    applyUntil: findDay(4, 4),
    bookableIds: halls.map(({ id }) => id),
    ranks: RANKS.map(([name]) => name),
    hours: [
      {
        bookableIds: [],
        weekdays: [1, 2, 3, 4, 5],
        startTime: formatMinutes(OPENING),
        endTime: formatMinutes(CLOSING),
      },
    ],
    skipsPublicHolidays: true,
    skipsHolidayPeriods: true,
    appealText: APPEAL_TEXT,
  });

  const random = seededRandom();
  const draw = <Item>(items: readonly Item[]): Item => defined(items[Math.floor(random() * items.length)]);
  const groupCounts = new Map<number, number>();

  /** Everyone wants the early evening, and the first halls are the best. */
  function drawOption(minutes: number): WishOption {
    const hall = defined(halls[Math.floor(random() ** 1.5 * halls.length)]);
    const [weekday, start] = [draw([1, 2, 3, 4, 5]), draw([17, 17.5, 18, 18, 18.5, 19, 19.5]) * 60];
    return {
      bookableIds: hall.relatedBookableIds.length > 0 && random() < 0.7 ? hall.relatedBookableIds : [hall.id],
      weekdays: [weekday, ((weekday + 1) % 5) + 1].toSorted((a, b) => a - b),
      startTime: formatMinutes(start),
      endTime: formatMinutes(Math.min(CLOSING, start + minutes + draw([0, 30, 60]))),
    };
  }

  function buildWish(
    customerPk: number,
    minutes: number,
    timesPerWeek: number,
    options: WishOption[],
  ): ReturnType<typeof buildWishRow> {
    const company = clubs.find(({ pk }) => pk === customerPk)?.company ?? '';
    const index = RANKS.findIndex(([, pattern]) => pattern.test(company));
    const [, , names] = defined(RANKS[index]);
    const count = groupCounts.get(customerPk) ?? 0;
    groupCounts.set(customerPk, count + 1);
    const group = `${names[count % names.length]}${count < names.length ? '' : ` ${Math.floor(count / names.length) + 1}`}`;
    // The office has yet to rank the first group of each club that fits none of the first ranks.
    const rank = index + 1 < RANKS.length || count > 0 ? index + 1 : undefined;
    return buildWishRow(season, customerPk, { group, rank, minutes, timesPerWeek, options });
  }

  // The first club has yet to apply, so that this can be tried on the portal.
  const applicants = clubs.slice(1);
  const lastTimes = (await findLastSeasonTimes(sport.db, season))
    .filter(({ customerPk }) => applicants.some(({ pk }) => pk === customerPk))
    .toSorted(
      (a, b) =>
        a.customerPk - b.customerPk || a.weekday - b.weekday || parseMinutes(a.startTime) - parseMinutes(b.startTime),
    );
  const renewed = lastTimes
    .filter(() => random() < 0.55)
    .map((time) => {
      const { customerPk, bookableId, weekday, startTime, endTime } = time;
      const again = { bookableIds: [bookableId], weekdays: [weekday], startTime, endTime };
      return buildWish(customerPk, countMinutes(time), 1, [again, drawOption(countMinutes(time))]);
    });
  const added = applicants.map(({ pk }) => {
    const minutes = draw([60, 90, 90, 120]);
    return buildWish(pk, minutes, draw([1, 2, 2]), [drawOption(minutes), drawOption(minutes)]);
  });
  await sport.db.insert(wishesTable, [...renewed, ...added]);
}
