import { isAutoCommitted } from '#backend/booking/basket.ts';
import { ANY_PAYER, priceBasket } from '#backend/booking/prices.ts';
import { draftBooking, priceCentsOf, type BookingRecord } from '#backend/booking/records/record.ts';
import { findShortfalls } from '#backend/booking/records/shortfalls.ts';
import { storeChanges, usagesIn } from '#backend/booking/records/store.ts';
import { catalogueOf, getBookable } from '#backend/offers/bookables/catalogue.ts';
import { customerPkFor } from '#backend/people/customers/matching.ts';
import type { StaffContext } from '#backend/platform/context.ts';
import { historyTable } from '#backend/platform/history/tables.ts';
import type { Contact } from '#common/api/booking/bookings.ts';
import { defined } from '#common/defined.ts';
import type { BookingState } from '#common/domain/booking-state.ts';
import { closedOn, holidaysBetween, observedOf } from '#common/domain/holidays.ts';
import type { Interval } from '#common/domain/intervals.ts';
import { addDays, DAY_MS, datesFrom, instantAt, localDateOf, weekdayOf, type LocalDate } from '#common/domain/time.ts';
import { citizens, societies, sportClubs } from './bookers.ts';
import { offerTitled, type DemoTown } from './town.ts';

/** An offer's usual custom: on these weekdays it is booked for these hours, in `share` of the weeks. */
type Habit = [
  title: string,
  weekdays: number[],
  from: string,
  until: string,
  share: number,
  bookers: Contact[],
  comment?: string,
];

const SPORT_HABITS: Habit[] = [
  ['Sporthalle am Stadtpark', [6], '10:00', '18:00', 0.6, sportClubs, 'Jugendturnier, bitte die Tribüne ausfahren.'],
  ['Sporthalle am Stadtpark', [3], '20:00', '22:00', 0.9, sportClubs],
  ['Hallendrittel A', [1, 2, 4], '16:00', '18:00', 0.9, sportClubs],
  ['Hallendrittel A', [1, 5], '18:30', '20:00', 0.8, sportClubs],
  ['Hallendrittel B', [2, 3, 4], '17:00', '19:00', 0.8, sportClubs, 'Wir brauchen das Volleyballnetz.'],
  ['Hallendrittel C', [1, 4], '19:00', '21:00', 0.8, sportClubs],
  ['Hallendrittel C', [2, 5], '09:30', '11:00', 0.7, sportClubs],
  ['Lastenrad', [1, 3, 5, 6], '09:00', '17:00', 0.4, citizens],
  ['Grillhütte am Weiher', [5, 6], '17:00', '23:00', 0.4, citizens, 'Geburtstagsfeier mit etwa 25 Gästen.'],
];

const CULTURE_HABITS: Habit[] = [
  ['Großer Saal im Bürgerhaus', [6], '15:00', '24:00', 0.6, citizens, 'Familienfeier, Tische bitte in U-Form.'],
  ['Großer Saal im Bürgerhaus', [2], '18:00', '21:00', 0.8, societies],
  ['Besprechungsraum Linde', [1, 3, 4], '10:00', '12:00', 0.5, [...societies, ...citizens]],
  ['Besprechungsraum Linde', [2, 5], '18:00', '21:00', 0.7, societies],
  ['Seminarraum Eiche', [1, 3], '17:00', '20:00', 0.8, societies],
  ['Seminarraum Eiche', [6], '09:00', '15:00', 0.5, societies, 'Erste-Hilfe-Kurs'],
  ['Beamer mit Leinwand', [4], '12:00', '22:00', 0.5, societies],
];

const DAYS_BACK = 56;
const DAYS_AHEAD = 42;

/** A repeatable stream of numbers from 0 to 1. */
export function seededRandom(): () => number {
  let state = 20_270;
  return () => (state = (state * 48_271) % 2_147_483_647) / 2_147_483_647;
}

function stateOf(roll: number, isOpenQuestion: boolean): BookingState {
  if (roll < 0.04) return 'declined';
  if (roll < 0.09) return 'cancelled';
  return isOpenQuestion && roll < 0.35 ? 'requested' : 'confirmed';
}

const REASONS: Partial<Record<BookingState, string>> = {
  declined: 'An diesem Tag finden Wartungsarbeiten statt.',
  cancelled: 'Der Termin fällt aus.',
};

async function draftsOf(
  office: StaffContext,
  habit: Habit,
  days: readonly LocalDate[],
  random: () => number,
): Promise<BookingRecord[]> {
  const [title, weekdays, from, until, share, bookers, comment = ''] = habit;
  const offer = await offerTitled(office, title);
  const catalogue = await catalogueOf(office.db);
  const addOns = offer.checkoutBookableIds
    .filter(({ mandatory }) => mandatory)
    .map(({ bookableId }) => getBookable(catalogue, bookableId));
  const lines = [offer, ...addOns].map((bookable) => ({ bookable, amount: 1 }));
  const now = Date.now();

  function draftOn(period: Interval): BookingRecord {
    const isAhead = period.timeBegin > now;
    const state = stateOf(random(), isAhead && !isAutoCommitted(lines));
    const items = priceBasket(catalogue, lines, period, ANY_PAYER);
    const hasPrice = priceCentsOf({ items }) > 0;
    const isPaid = hasPrice && state === 'confirmed' && random() < (isAhead ? 0.35 : 0.92);
    const daysEarlier = state === 'requested' ? random() * 5 : 1 + random() * 25;
    return draftBooking(office.tenant.id, {
      ...period,
      ...defined(bookers[Math.floor(random() * bookers.length)]),
      comment: random() < 0.5 ? comment : '',
      items,
      state,
      cancellationCause: state in REASONS ? 'office' : null,
      rejectionReason: REASONS[state] ?? '',
      timeCreated: Math.round(Math.min(now, period.timeBegin) - daysEarlier * DAY_MS),
      paymentProvider: hasPrice ? 'invoice' : null,
      paymentMethod: isPaid ? 'TRANSFER' : null,
    });
  }

  return days
    .filter((day) => weekdays.includes(weekdayOf(day)) && random() < share)
    .filter((day) => observedOf(holidaysBetween(catalogue.holidays, day), closedOn([offer])).length === 0)
    .map((day) => draftOn({ timeBegin: instantAt(day, from), timeEnd: instantAt(day, until) }));
}

async function addBookingsOf(office: StaffContext, habits: readonly Habit[]): Promise<void> {
  const { db } = office;
  const today = localDateOf(Date.now());
  const days = datesFrom(addDays(today, -DAYS_BACK), addDays(today, DAYS_AHEAD));
  const random = seededRandom();
  const drafts: BookingRecord[] = [];
  for (const habit of habits) drafts.push(...(await draftsOf(office, habit, days, random)));

  const customers = new Map<string, number>();
  for (const draft of drafts)
    if (!customers.has(draft.mail)) customers.set(draft.mail, await customerPkFor(db, draft, null));

  const catalogue = await catalogueOf(db);
  const shortfalls = await findShortfalls(db, catalogue, { wanted: drafts.map((draft) => usagesIn(catalogue, draft)) });
  const changes = drafts
    .filter((_, index) => !shortfalls[index])
    .toSorted((a, b) => a.timeCreated - b.timeCreated)
    .map((draft) => ({
      before: null,
      after: { ...draft, customerPk: defined(customers.get(draft.mail)) },
      isQuiet: true,
      payment: draft.paymentMethod ? { timePaid: Math.min(Date.now(), defined(draft.timeEnd)) } : undefined,
    }));
  await storeChanges({ ...office, actorRole: 'visitor', viewer: null }, catalogue, changes);
  await db
    .shared(historyTable)
    .join('bookings', 'bookings.id', 'history.subjectId')
    .where('bookings.tenantId', db.tenantId)
    .update({ time: db.knex.ref('bookings.timeCreated') });
}

export async function addBookings({ sport, culture }: DemoTown): Promise<void> {
  await addBookingsOf(sport, SPORT_HABITS);
  await addBookingsOf(culture, CULTURE_HABITS);
}
