import { describeAnswer } from '#backend/booking/records/answers.ts';
import { describeItems, type BookingRecord } from '#backend/booking/records/record.ts';
import { catalogueOf } from '#backend/offers/bookables/catalogue.ts';
import type { TenantDb } from '#backend/platform/db/db.ts';
import type { SheetDay, SheetEntry } from '#common/api/office/caretaker.ts';
import { formatTimesWithin } from '#common/domain/day-times.ts';
import { formatPeriod } from '#common/domain/format.ts';
import { contains, intervalOf, overlaps, type Interval } from '#common/domain/intervals.ts';
import { datesFrom, wholeDays, type LocalDate } from '#common/domain/time.ts';
import { compareTexts } from '#common/domain/words.ts';
import { bookerOf, bookingsIn, idsTaking, otherUsesIn } from '../calendar-feeds/room-uses.ts';

type Visit = Interval & Omit<SheetEntry, 'times' | 'note'> & { notes: string[] };

async function visitsIn(db: TenantDb, bookableIds: readonly string[], range: Interval): Promise<Visit[]> {
  const catalogue = await catalogueOf(db);
  const everything = [...catalogue.bookables.values()].filter(({ type }) => type !== 'ticket').map(({ id }) => id);
  const ids = bookableIds.length > 0 ? idsTaking(catalogue, bookableIds) : everything;
  const bookings: BookingRecord[] = [];
  for await (const batch of bookingsIn(db, ids, range)) bookings.push(...batch);
  const printedIds = catalogue.questions.filter(({ isOnSheet }) => isOnSheet).map(({ id }) => id);
  const booked = bookings.flatMap((booking) => {
    const period = intervalOf(booking);
    const answers = booking.answers
      .filter(({ questionId }) => printedIds.includes(questionId))
      .map((answer) => `${answer.label}: ${describeAnswer(answer)}`);
    const notes = [booking.state === 'requested' ? 'Noch nicht freigegeben' : '', answers.join(' · '), booking.comment];
    return period
      ? { ...period, place: describeItems(booking), who: bookerOf(booking), phone: booking.phone, notes }
      : [];
  });
  const others = (await otherUsesIn(db, catalogue, ids, range)).map(({ title, place, timeBegin, timeEnd }) => ({
    timeBegin,
    timeEnd,
    place,
    who: title,
    phone: '',
    notes: [],
  }));
  return [...booked, ...others].toSorted((a, b) => a.timeBegin - b.timeBegin || compareTexts(a.place, b.place));
}

const entryOf = (day: Interval, { place, who, phone, notes, ...period }: Visit): SheetEntry => ({
  times: formatTimesWithin(day, period),
  place,
  who,
  phone,
  note: [...notes, contains(day, period) ? '' : `Insgesamt: ${formatPeriod(period)}`].filter(Boolean).join('\n'),
});

/** Who comes when and where. No bookables means all; what lasts several days stands under each. */
export async function sheetOf(
  db: TenantDb,
  bookableIds: readonly string[],
  first: LocalDate,
  last: LocalDate,
): Promise<SheetDay[]> {
  const visits = await visitsIn(db, bookableIds, wholeDays(first, last));
  return datesFrom(first, last).map((date) => {
    const day = wholeDays(date);
    return { date, entries: visits.filter((visit) => overlaps(visit, day)).map((visit) => entryOf(day, visit)) };
  });
}
