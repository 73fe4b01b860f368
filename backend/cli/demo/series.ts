import { ANY_PAYER, priceBasket } from '#backend/booking/prices.ts';
import type { BookingChange } from '#backend/booking/records/change.ts';
import { draftBooking, type BookingRecord } from '#backend/booking/records/record.ts';
import { storePlan } from '#backend/booking/series/create.ts';
import { planSeries } from '#backend/booking/series/plan.ts';
import { catalogueOf } from '#backend/offers/bookables/catalogue.ts';
import { customerPkFor } from '#backend/people/customers/matching.ts';
import type { StaffContext } from '#backend/platform/context.ts';
import type { Contact } from '#common/api/booking/bookings.ts';
import type { NewRecurrence } from '#common/api/booking/recurrence.ts';
import { defined } from '#common/defined.ts';
import { usualRecurrence } from '#common/domain/recurrence.ts';
import { addDays, DAY_MS, instantAt, localDateOf, mondayOf } from '#common/domain/time.ts';
import { societies, sportClubs } from './bookers.ts';
import { offerTitled, type DemoTown } from './town.ts';

/** A club's fixed time. `day` counts from this week's Monday; one that is still ahead is a request. */
type ClubTime = [
  title: string,
  day: number,
  from: string,
  until: string,
  club?: Contact,
  rule?: Partial<NewRecurrence>,
];

const SPORT_TIMES: ClubTime[] = [
  ['Sporthalle am Stadtpark', -54, '20:00', '22:00', sportClubs[0], { team: '1. Herren' }],
  [
    'Hallendrittel B',
    -55,
    '17:00',
    '19:00',
    sportClubs[1],
    { team: 'D-Jugend', repeatOnWeekdays: [2, 4], skipsHolidayPeriods: true },
  ],
  ['Hallendrittel C', -52, '09:30', '11:00', sportClubs[5]],
  ['Hallendrittel B', 14, '19:00', '21:00', sportClubs[3], { repeatEvery: 2 }],
];

const CULTURE_TIMES: ClubTime[] = [
  ['Seminarraum Eiche', -53, '18:30', '21:00', societies[0]],
  ['Besprechungsraum Linde', -56, '18:00', '21:00', societies[3], { repeatUnit: 'month', monthRepeatBy: 'weekday' }],
];

/** Nine weeks from this week's Monday. */
const LAST_DAY = 62;

const payOnceBilled = ({ timeEnd }: BookingRecord): Pick<BookingChange, 'isQuiet' | 'payment'> => ({
  isQuiet: true,
  payment: defined(timeEnd) < Date.now() - 21 * DAY_MS ? { method: 'TRANSFER' } : undefined,
});

async function addClubTime(office: StaffContext, [title, day, from, until, club, rule]: ClubTime): Promise<void> {
  const monday = mondayOf(localDateOf(Date.now()));
  const first = addDays(monday, day);
  const period = { timeBegin: instantAt(first, from), timeEnd: instantAt(first, until) };
  const contact = defined(club);
  const catalogue = await catalogueOf(office.db);
  const model = draftBooking(office.tenant.id, {
    ...period,
    ...contact,
    items: priceBasket(catalogue, [{ bookable: await offerTitled(office, title), amount: 1 }], period, ANY_PAYER),
    state: day > 0 ? 'requested' : 'confirmed',
    timeCreated: Math.min(Date.now() - 3 * DAY_MS, period.timeBegin - 14 * DAY_MS),
    paymentProvider: 'invoice',
    customerPk: await customerPkFor(office.db, contact, null),
  });
  const plan = await planSeries(office, catalogue, {
    model,
    payer: ANY_PAYER,
    rule: { ...usualRecurrence(first), skipsPublicHolidays: true, repeatUntil: addDays(monday, LAST_DAY), ...rule },
  });
  await storePlan(office, catalogue, plan, payOnceBilled);
}

/** It comes before the single bookings, which take what is left. */
export async function addSeries({ sport, culture }: DemoTown): Promise<void> {
  for (const time of SPORT_TIMES) await addClubTime(sport, time);
  for (const time of CULTURE_TIMES) await addClubTime(culture, time);
}
