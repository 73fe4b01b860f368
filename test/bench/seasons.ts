/** Half a year of a city's bookings: the clubs' weekly times, single bookings in the gaps, and their invoices. */

import { chunk, pick } from 'es-toolkit';
import { ANY_PAYER, priceBasket } from '#backend/booking/prices.ts';
import { newBookingNumber } from '#backend/booking/records/number.ts';
import { draftBooking } from '#backend/booking/records/record.ts';
import { storeChanges } from '#backend/booking/records/store.ts';
import { termsOf } from '#backend/booking/series/prices.ts';
import { insertSeries } from '#backend/booking/series/store.ts';
import { billClaims, payClaims } from '#backend/cli/demo/city-billing.ts';
import { inTransaction } from '#backend/platform/context.ts';
import { billingAddressColumns } from '#common/api/people/customers.ts';
import { usualRecurrence } from '#common/domain/recurrence.ts';
import { DAY_MS, instantAt, weekdayOf } from '#common/domain/time.ts';

/** The shares below come to 619, so that chance never leaves a size short. */
export const BOOKINGS_A_DAY = 612;
const SHARE_OF_SERIES = 0.47;
const SHARE_OF_GAPS_BOOKED = 0.585;

const SLOTS = [
  ['08:00', '10:00'],
  ['11:00', '13:30'],
  ['15:00', '17:00'],
  ['18:00', '21:00'],
];
const COMMENTS = ['Bitte Tore aufbauen', 'Schlüssel wird abgeholt', 'Jugendturnier', 'Probe für das Konzert'];

let state = 2027;
export const random = () => (state = (state * 48_271) % 2_147_483_647) / 2_147_483_647;
export const at = (list, index) => list[Math.floor(index) % list.length];

/** Each room's times of the week with their dates, and the club that has one. The whole hall and its thirds take turns. */
function planWeek({ catalogue, clubs }, days) {
  const bookables = [...catalogue.bookables.values()];
  return days.slice(0, 7).flatMap((first) => {
    const dates = days.filter((day) => weekdayOf(day) === weekdayOf(first));
    return SLOTS.flatMap(([from, until]) => {
      const periods = dates.map((date) => ({ timeBegin: instantAt(date, from), timeEnd: instantAt(date, until) }));
      const idle = random() < 0.3 ? bookables.slice(0, 3) : [bookables[3]];
      return bookables
        .filter((bookable) => !idle.includes(bookable))
        .map((bookable) => {
          const club = random() < SHARE_OF_SERIES ? at(clubs, random() * clubs.length) : null;
          return { bookable, dates, periods, club };
        });
    });
  });
}

const draftIn = ({ office, catalogue }, bookable, period, payer, fields) =>
  draftBooking(office.db.tenantId, {
    ...period,
    items: priceBasket(catalogue, [{ bookable, amount: 1 }], period, payer),
    ...fields,
  });

function draftSeries(city, { bookable, dates, periods, club }) {
  const id = newBookingNumber();
  const payer = { booker: null, feeGroupId: club.feeGroupId };
  const timeCreated = Math.round(Math.min(Date.now(), periods[0].timeBegin) - random() * 40 * DAY_MS);
  const drafts = periods.map((period) =>
    draftIn(city, bookable, period, payer, {
      ...pick(club, billingAddressColumns),
      ...(random() < 0.03 ? { state: 'cancelled', cancellationCause: 'customer' } : { state: 'confirmed' }),
      customerPk: club.pk,
      isProved: true,
      paymentProvider: 'invoice',
      recurringBookingId: id,
      timeCreated,
    }),
  );
  const rule = { ...usualRecurrence(dates[0]), repeatUntil: dates.at(-1) };
  return { series: { id, rule, first: periods[0], terms: termsOf(drafts[0]), skippedDates: [], version: 1 }, drafts };
}

function chooseState(isAhead) {
  const roll = random();
  if (roll < 0.08) return roll < 0.03 ? 'declined' : 'cancelled';
  return isAhead && roll < 0.2 ? 'requested' : 'confirmed';
}

/** Half of them are paid. A quarter get their invoice or receipt here, and the others are as an import brings them. */
function draftSingle(city, bookable, period) {
  const isAhead = period.timeBegin > Date.now();
  const bookingState = chooseState(isAhead);
  const isPaid = bookingState === 'confirmed' && random() < (isAhead ? 0.3 : 0.52);
  const after = draftIn(city, bookable, period, ANY_PAYER, {
    // A few regulars book far more often than the rest.
    ...at(city.citizens, random() ** 2 * city.citizens.length),
    comment: random() < 0.4 ? at(COMMENTS, random() * COMMENTS.length) : '',
    state: bookingState,
    timeCreated: Math.round(Math.min(Date.now(), period.timeBegin) - random() * 40 * DAY_MS),
    paymentMethod: isPaid ? 'TRANSFER' : null,
  });
  return { before: null, after, isAnnounced: true, isQuiet: random() < 0.75, payment: isPaid ? {} : undefined };
}

/** Its mails are taken back in the same transaction, since sending them would take hours. */
const withoutMails = ({ office }, work) =>
  inTransaction(office, async (context) => {
    const result = await work(context);
    await context.db.knex('outbox').delete();
    return result;
  });

async function store(city, changes, series = []) {
  const stored = await withoutMails(city, async (context) => {
    await insertSeries(context.db, series);
    return storeChanges(context, city.catalogue, changes, { mailsDocuments: true });
  });
  city.report(stored.length);
  return stored;
}

/** A quarter of the clubs have an invoice for what they have used, and nine in ten of those have paid it. */
async function bill(city, dates) {
  const due = dates.filter(
    (date) => date.customerPk % 4 === 0 && date.state === 'confirmed' && date.timeEnd < Date.now() - 30 * DAY_MS,
  );
  if (due.length === 0) return;
  const [bookingIds, timeBilled] = [due.map(({ id }) => id), Math.max(...due.map(({ timeEnd }) => timeEnd))];
  await withoutMails(city, async (context) => {
    await billClaims(context, bookingIds, timeBilled);
    if (random() < 0.9) await payClaims(context, bookingIds, timeBilled);
  });
}

/** The series are stored club by club, and the single bookings week by week, as they would come in. */
export async function bookSeason(city, days) {
  const times = planWeek(city, days);
  for (const clubs of chunk(city.clubs, 8)) {
    const drafted = clubs
      .flatMap((one) => times.filter(({ club }) => club === one))
      .map((time) => draftSeries(city, time));
    const changes = drafted.flatMap(({ drafts }) =>
      drafts.map((after) => ({ before: null, after, isAnnounced: true })),
    );
    const series = drafted.map((one) => one.series);
    await bill(city, await store(city, changes, series));
  }
  const gaps = times.filter(({ club }) => !club);
  for (let week = 0; week * 7 < days.length; week++) {
    const changes = gaps
      .filter(({ periods }) => periods[week] && random() < SHARE_OF_GAPS_BOOKED)
      .map(({ bookable, periods }) => draftSingle(city, bookable, periods[week]));
    for (const batch of chunk(changes, 900)) await store(city, batch);
  }
}
