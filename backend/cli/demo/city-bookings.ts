import { chunk, pick } from 'es-toolkit';
import { priceBasket } from '#backend/booking/prices.ts';
import { newBookingNumber } from '#backend/booking/records/number.ts';
import { draftBooking, type BookingRecord } from '#backend/booking/records/record.ts';
import { storeChanges } from '#backend/booking/records/store.ts';
import { holidaySkipOf } from '#backend/booking/series/plan.ts';
import { termsOf } from '#backend/booking/series/prices.ts';
import { insertSeries } from '#backend/booking/series/store.ts';
import type { SeriesRecord } from '#backend/booking/series/tables.ts';
import { catalogueOf, type BookableRecord, type Catalogue } from '#backend/offers/bookables/catalogue.ts';
import type { CustomerRow } from '#backend/people/customers/tables.ts';
import type { StaffContext } from '#backend/platform/context.ts';
import { billingAddressColumns } from '#common/api/people/customers.ts';
import { defined } from '#common/defined.ts';
import { numberDayAt } from '#common/domain/day-parts.ts';
import type { Interval } from '#common/domain/intervals.ts';
import { daysOf, usualRecurrence } from '#common/domain/recurrence.ts';
import { addDays, DAY_MS, instantAt, localDateOf, mondayOf, type LocalDate } from '#common/domain/time.ts';
import { compareTexts } from '#common/domain/words.ts';
import { seededRandom } from './bookings.ts';
import { listClubs } from './city-clubs.ts';
import { inventAnswers } from './questions.ts';
import type { DemoTown } from './town.ts';

const WEEKLY_TIMES = 500;
const REQUESTED_TIMES = 90;

/** In weeks from this one. The season lasts a year, of which a quarter is left. */
const SEASON = { firstWeek: -39, lastWeek: 12 };

const EVENINGS = [
  ['15:30', '17:00', '18:30', '20:00', '22:00'],
  ['16:00', '17:00', '18:00', '20:00', '21:30'],
  ['15:00', '16:30', '18:00', '19:30', '21:00'],
];

interface Slot {
  room: BookableRecord;
  /** 0 is Monday. */
  day: number;
  from: string;
  until: string;
}

export const findDay = (week: number, day = 0): LocalDate => addDays(mondayOf(localDateOf(Date.now())), week * 7 + day);

export function listHalls({ bookables }: Catalogue): BookableRecord[] {
  const parts = new Set([...bookables.values()].flatMap(({ relatedBookableIds }) => relatedBookableIds));
  return [...bookables.values()].filter(({ id }) => !parts.has(id)).toSorted((a, b) => compareTexts(a.title, b.title));
}

/** Every training time of the week, of which no two meet, always in the same random order. */
function listSlots(catalogue: Catalogue): Slot[] {
  const random = seededRandom();
  const slots = listHalls(catalogue).flatMap((hall, index) =>
    [0, 1, 2, 3, 4].flatMap((day) => {
      const times = defined(EVENINGS[(index + day) % EVENINGS.length]);
      const parts = hall.relatedBookableIds.map((id) => defined(catalogue.bookables.get(id)));
      return times.slice(1).flatMap((until, position) => {
        const rooms = parts.length > 0 && position < 3 ? parts : [hall];
        return rooms.map((room) => ({ room, day, from: defined(times[position]), until, order: random() }));
      });
    }),
  );
  return slots.toSorted((a, b) => a.order - b.order);
}

const findPeriod = ({ from, until }: Slot, date: LocalDate): Interval => ({
  timeBegin: instantAt(date, from),
  timeEnd: instantAt(date, until),
});

function draftDate(catalogue: Catalogue, club: CustomerRow, slot: Slot, date: LocalDate): BookingRecord {
  const period = findPeriod(slot, date);
  const payer = { booker: null, feeGroupId: club.feeGroupId };
  return draftBooking(club.tenantId, {
    ...pick(club, billingAddressColumns),
    ...period,
    items: priceBasket(catalogue, [{ bookable: slot.room, amount: 1 }], period, payer),
    state: 'confirmed',
    paymentProvider: 'invoice',
    isProved: true,
    customerPk: club.pk,
    answers: inventAnswers(catalogue, club),
  });
}

async function storeDrafts(office: StaffContext, catalogue: Catalogue, drafts: BookingRecord[]): Promise<void> {
  for (const batch of chunk(drafts, 2000)) {
    const changes = batch.map((after) => ({ before: null, after, isAnnounced: true }));
    await storeChanges(office, catalogue, changes);
  }
}

const TEAMS = ['1. Mannschaft', 'A-Jugend', 'Damen', 'C-Jugend', 'Freizeitgruppe', 'Minis', 'Herren Ü40'];

/** Now and then a club has given a past date back. The day decides, so that the random draws stay as they are. */
function returnSome(date: BookingRecord): BookingRecord {
  const timeBegin = defined(date.timeBegin);
  const isReturned =
    date.state === 'confirmed' && timeBegin < Date.now() && (numberDayAt(timeBegin) + date.customerPk) % 41 === 0;
  return isReturned ? { ...date, state: 'cancelled', cancellationCause: 'customer' } : date;
}

interface Wish {
  slot: Slot;
  club: CustomerRow;
  firstWeek: number;
  fields: Partial<BookingRecord>;
}

/** The slots are known to be free, so the series are stored together instead of being planned one by one. */
async function storeSeries(office: StaffContext, catalogue: Catalogue, wishes: Wish[]): Promise<void> {
  const series: SeriesRecord[] = [];
  const byRoom = wishes.toSorted((a, b) => compareTexts(a.slot.room.title, b.slot.room.title));
  const drafts = byRoom.flatMap(({ slot, club, firstWeek, fields }, index) => {
    const id = newBookingNumber();
    const first = findDay(firstWeek, slot.day);
    const repeatUntil = findDay(SEASON.lastWeek, 6);
    const rule = { ...usualRecurrence(first), repeatUntil, skipsPublicHolidays: true, skipsHolidayPeriods: true };
    const days = daysOf(rule, first);
    const skippedDates = days.flatMap((date) => holidaySkipOf(catalogue, rule, date) ?? []);
    const dates = days
      .filter((day) => !skippedDates.some(({ date }) => date === day))
      .map((day) => ({ ...draftDate(catalogue, club, slot, day), ...fields, recurringBookingId: id }));
    series.push({
      id,
      rule,
      first: findPeriod(slot, first),
      terms: termsOf(defined(dates[0])),
      skippedDates,
      team: TEAMS[index % TEAMS.length],
      version: 1,
    });
    return dates.map(returnSome);
  });
  await insertSeries(office.db, series);
  await storeDrafts(office, catalogue, drafts);
}

export async function addWeeklyTimes({ sport }: DemoTown): Promise<void> {
  const [catalogue, clubs] = [await catalogueOf(sport.db), await listClubs(sport)];
  const seasonBegin = instantAt(findDay(SEASON.firstWeek));
  const wishes = listSlots(catalogue)
    .slice(0, WEEKLY_TIMES)
    .map((slot, index) => ({
      slot,
      // Every club has three times, and the first twelve share the rest.
      club: defined(clubs[index % (index < clubs.length * 3 ? clubs.length : 12)]),
      firstWeek: SEASON.firstWeek,
      fields: { timeCreated: seasonBegin - 30 * DAY_MS + index * 3_000_000 },
    }));
  await storeSeries(sport, catalogue, wishes);
}

export async function addRequestedTimes({ sport }: DemoTown): Promise<void> {
  const [catalogue, clubs] = [await catalogueOf(sport.db), await listClubs(sport)];
  const wishes = listSlots(catalogue)
    .slice(WEEKLY_TIMES, WEEKLY_TIMES + REQUESTED_TIMES)
    .map((slot, index): Wish => ({
      slot,
      club: defined(clubs[(index * 7) % clubs.length]),
      firstWeek: 2 + (index % 3),
      fields: {
        state: 'requested',
        timeCreated: Date.now() - (index + 1) * 9_000_000,
        comment: index % 4 === 0 ? 'Unsere Gruppe ist gewachsen, wir brauchen eine weitere Trainingszeit.' : '',
      },
    }));
  await storeSeries(sport, catalogue, wishes);
}

/** The weekends of the large halls, from a year ago to the season's end. */
export async function addMatches({ sport }: DemoTown): Promise<void> {
  const [catalogue, clubs] = [await catalogueOf(sport.db), await listClubs(sport)];
  const random = seededRandom();
  const drafts: BookingRecord[] = [];
  for (const room of listHalls(catalogue).filter(({ relatedBookableIds }) => relatedBookableIds.length > 0)) {
    for (let week = -53; week <= SEASON.lastWeek; week++) {
      for (const day of [5, 6].filter(() => random() < 0.5)) {
        const isTournament = random() < 0.3;
        const slot = { room, day, from: isTournament ? '09:00' : '14:00', until: '18:00' };
        const draft = draftDate(catalogue, defined(clubs[Math.floor(random() * 36)]), slot, findDay(week, day));
        drafts.push({
          ...draft,
          comment: isTournament ? 'Turnier, bitte die Tribüne ausfahren.' : 'Punktspiel',
          state: week > 6 && random() < 0.3 ? 'requested' : 'confirmed',
          timeCreated: Math.round(Math.min(Date.now(), defined(draft.timeBegin) - 60 * DAY_MS) - random() * 9 * DAY_MS),
        });
      }
    }
  }
  await storeDrafts(sport, catalogue, drafts);
}
