/** From the dates of one series to what it takes in a typical week. */

import { group as groupBy } from 'd3-array';
import { maxBy } from 'es-toolkit';
import type { BookingOutline } from '#backend/booking/bookings/outlines.ts';
import type { WithOption } from '#backend/booking/held-options.ts';
import { ownershipColumns } from '#backend/booking/records/ownership.ts';
import { describeItems } from '#backend/booking/records/record.ts';
import type { SeriesRecord } from '#backend/booking/series/tables.ts';
import type { DifferingDate, WeeklyTime } from '#common/api/office/hall-plans.ts';
import { defined } from '#common/defined.ts';
import { occupies, stateLabels } from '#common/domain/booking-state.ts';
import { formatEndTime, formatTime } from '#common/domain/format.ts';
import { countMinutes } from '#common/domain/hall-plan.ts';
import { bookerNameOf } from '#common/domain/names.ts';
import { describeRecurrence } from '#common/domain/recurrence.ts';
import { addDays, localDateOf, mondayOf, weekdayOf, type LocalDate } from '#common/domain/time.ts';

export const DATE_COLUMNS = [
  'pk',
  'id',
  'state',
  'holdUntil',
  'color',
  'recurringBookingId',
  'timeBegin',
  'timeEnd',
  'name',
  'company',
  ...ownershipColumns,
] as const;

type Booking = WithOption<BookingOutline<(typeof DATE_COLUMNS)[number]>>;

interface SeriesDate extends Pick<WeeklyTime, 'weekday' | 'from' | 'until' | 'bookableIds'> {
  booking: Booking;
  date: LocalDate;
  /** Equal for dates that take the same time in the same rooms. */
  pattern: string;
}

function readDate(booking: Booking, isRoom: (id: string) => boolean): SeriesDate {
  const date = localDateOf(defined(booking.timeBegin));
  const from = countMinutes(date, defined(booking.timeBegin));
  const until = Math.max(from + 1, countMinutes(date, defined(booking.timeEnd)));
  const bookableIds = [...new Set(booking.items.map(({ bookableId }) => bookableId))];
  // A projector on one evening does not make that evening another.
  const pattern = [weekdayOf(date), from, until, ...bookableIds.filter(isRoom).toSorted()].join();
  return { booking, date, weekday: weekdayOf(date), from, until, bookableIds, pattern };
}

const findCommonest = (dates: readonly SeriesDate[]): SeriesDate[] =>
  maxBy([...groupBy(dates, ({ pattern }) => pattern).values()], ({ length }) => length) ?? [];

/** The dates that are alike, for each weekday that the series has. A changed series may have left its rule's weekday. */
function findRegular({ rule }: SeriesRecord, live: readonly SeriesDate[]): SeriesDate[][] {
  const weekdays = { day: 7, week: Math.max(1, rule.repeatOnWeekdays.length), month: 1 }[rule.repeatUnit];
  return [...groupBy(live, ({ weekday }) => weekday).values()]
    .map(findCommonest)
    .toSorted((a, b) => b.length - a.length)
    .slice(0, weekdays);
}

function describeChange({ booking }: SeriesDate): string {
  const times = `${formatTime(defined(booking.timeBegin))}–${formatEndTime(defined(booking.timeEnd))}`;
  return `${times} Uhr, ${describeItems(booking)}`;
}

/** The weeks between a weekly time's first and last date of which nothing is left, as after a date was deleted. */
function listEmptyWeeks({ rule }: SeriesRecord, regular: SeriesDate[], others: DifferingDate[]): DifferingDate[] {
  if (rule.repeatUnit !== 'week') return [];
  const [first, last] = [defined(regular[0]).date, defined(regular.at(-1)).date];
  const held = new Set(regular.map(({ date }) => date));
  const toldWeeks = new Set(others.map(({ date }) => mondayOf(date)));
  const empty: DifferingDate[] = [];
  for (let date = first; date < last; date = addDays(date, 7 * rule.repeatEvery)) {
    if (!held.has(date) && !toldWeeks.has(mondayOf(date)))
      empty.push({ date, kind: 'leftOut', text: 'Kein Termin', bookingId: null });
  }
  return empty;
}

function describeRhythm({ rule, first }: SeriesRecord): string {
  const isEveryWeek = rule.repeatEvery === 1 && rule.repeatUnit !== 'month';
  return isEveryWeek ? '' : describeRecurrence(rule, localDateOf(first.timeBegin));
}

/** `bookings` are the dates of the series from `firstDay` to `lastDay`, in order. */
export function buildWeeklyTimes(
  series: SeriesRecord,
  bookings: readonly Booking[],
  [firstDay, lastDay]: [LocalDate, LocalDate],
  isRoom: (id: string) => boolean,
): WeeklyTime[] {
  const dates = bookings.map((booking) => readDate(booking, isRoom));
  const live = dates.filter(({ booking }) => occupies(booking.state));
  const regulars = findRegular(series, live);
  const regularDates = new Set(regulars.flat());
  const regularDays = new Set([...regularDates].map(({ date }) => date));
  const bookedDays = new Set(dates.map(({ date }) => date));

  const differing: DifferingDate[] = [
    ...dates.flatMap((one): DifferingDate[] => {
      const { date, booking } = one;
      if (regularDates.has(one)) return [];
      if (occupies(booking.state)) return [{ date, kind: 'changed', text: describeChange(one), bookingId: booking.id }];
      const text = stateLabels[booking.state];
      return regularDays.has(date) ? [] : [{ date, kind: 'cancelled', text, bookingId: booking.id }];
    }),
    ...series.skippedDates
      .filter(({ date }) => date >= firstDay && date <= lastDay && !bookedDays.has(date))
      .map(({ date, cause, reason }): DifferingDate => ({
        date,
        kind: cause === 'holiday' ? 'holiday' : 'leftOut',
        text: reason,
        bookingId: null,
      })),
  ];

  const weekdays = regulars.map((regular) => defined(regular[0]).weekday);
  return regulars.map((regular, index) => {
    const { booking, weekday, from, until, bookableIds } = defined(regular.at(-1));
    // A date on none of the series' weekdays is told with the first.
    const own = differing.filter(({ date }) => Math.max(0, weekdays.indexOf(weekdayOf(date))) === index);
    const elsewhere = differing.filter(({ date }) => !weekdays.includes(weekdayOf(date)));
    return {
      recurringBookingId: series.id,
      state: regular.some((date) => date.booking.state === 'confirmed') ? 'confirmed' : 'requested',
      optionUntil: regular.every((date) => date.booking.optionUntil) ? (booking.optionUntil ?? undefined) : undefined,
      color: booking.color,
      booker: bookerNameOf(booking),
      team: series.team ?? '',
      title: describeItems(booking),
      bookableIds: bookableIds.filter((id) => regular.every((date) => date.bookableIds.includes(id))),
      weekday,
      from,
      until,
      rhythm: describeRhythm(series),
      firstDate: defined(regular[0]).date,
      lastDate: defined(regular.at(-1)).date,
      dateCount: regular.length,
      differingDates: [...own, ...listEmptyWeeks(series, regular, [...own, ...elsewhere])].toSorted((a, b) =>
        a.date.localeCompare(b.date),
      ),
    };
  });
}
