/** One large tenant, written through the product's own commands so that every index and sum is as in real use. */

import { ANY_PAYER, priceBasket } from '#backend/booking/prices.ts';
import { draftBooking } from '#backend/booking/records/record.ts';
import { storeChanges } from '#backend/booking/records/store.ts';
import { catalogueOf } from '#backend/offers/bookables/catalogue.ts';
import { saveBookable } from '#backend/office/bookables/commands.ts';
import { createTenant } from '#backend/office/tenants/commands.ts';
import { withCustomers } from '#backend/people/customers/matching-many.ts';
import { findPerson } from '#backend/people/members/person.ts';
import { inTenant, inTransaction, systemContext } from '#backend/platform/context.ts';
import { addDays, DAY_MS, instantAt, localDateOf } from '#common/domain/time.ts';
import { fold } from '#common/domain/words.ts';
import { tenantInput } from '#test/support/factories.ts';

export const TENANT = 'land';
export const OFFERS = 200;
const DAYS_AHEAD = 90;

const SLOTS = [
  ['08:00', '10:00'],
  ['11:00', '13:30'],
  ['15:00', '17:00'],
  ['18:00', '21:00'],
];
const words = (text) => text.split(' ');
const FIRST = words(
  'Anna Ben Clara David Emma Felix Greta Hans Ida Jonas Katrin Lukas Marie Nils Olga Paul Rita Sven Tina Uwe Aylin Piotr Mehmet Zoe',
);
const STEMS = words(
  'Müll Schmied Schneid Fisch Web Mey Wagn Beck Schulz Hoff Koch Richt Klein Wolf Schröd Neu Schwarz Zimmer Braun Krüg Hart Lang Werm Kraus Lehm Köhl Berg Wies Stein Rosen',
);
const ENDINGS = words('er mann ner ke ling berg feld hoff inger bach stein hardt witz meier bauer dorf');
const TOWNS = words('Musterstadt Beispielhausen Probedorf Testingen Vorlagenheim Exempelburg');
const ROOMS = words('Turnhalle Seminarraum Bürgersaal Vereinsheim Proberaum Gymnastikraum Werkstatt Aula');
const CLUBS = words('Turnverein Sportclub Gesangverein Tanzkreis Schachfreunde Musikzug');
const COMMENTS = [
  '',
  '',
  '',
  '',
  '',
  '',
  'Bitte Tore aufbauen',
  'Schlüssel wird abgeholt',
  'Jugendturnier',
  'Probe für das Konzert',
];

let state = 2027;
const random = () => (state = (state * 48_271) % 2_147_483_647) / 2_147_483_647;
const at = (list, index) => list[Math.floor(index) % list.length];

function personNumber(number) {
  const name = `${at(FIRST, number / 7)} ${at(STEMS, number)}${at(ENDINGS, number / STEMS.length)}`;
  const town = at(TOWNS, number / 11);
  return {
    name,
    company: number % 3 ? '' : `${at(CLUBS, number / 3)} ${town}`,
    mail: `${fold(name).replace(' ', '.')}${number}@post.example`,
    phone: number % 2 ? '' : `0123 ${400_000 + number}`,
    street: `${at(STEMS, number / 5)}straße ${(number % 80) + 1}`,
    zipCode: String(10_000 + (number % 300)),
    location: town,
    comment: '',
  };
}

async function addOffers(office) {
  const add = (title, fields) =>
    saveBookable(office, {
      type: 'room',
      title,
      description: `<p>${title} mit Platz für Gruppen, Kurse und Feiern. Barrierefrei erreichbar, Parkplätze vor dem Haus.</p>`,
      isPublic: true,
      isScheduleRelated: true,
      allowRecurringBooking: true,
      isOpeningHoursRelated: true,
      openingHours: [{ weekdays: [0, 1, 2, 3, 4, 5, 6], startTime: '07:00', endTime: '23:00' }],
      priceType: 'per-hour',
      priceValueAddedTax: 19,
      priceCategories: [
        {
          priceEur: 5 + Math.floor(random() * 30),
          priceValueAddedTax: null,
          interval: { start: null, end: null },
          fixedPrice: false,
        },
      ],
      ...fields,
    });
  const thirds = [await add('Drittel A'), await add('Drittel B'), await add('Drittel C')];
  await add('Dreifeldhalle', { relatedBookableIds: thirds.map(({ id }) => id) });
  for (let number = 4; number < OFFERS; number++) {
    await add(`${at(ROOMS, number)} ${at(TOWNS, number / 8)} ${number}`, {
      type: number % 20 ? 'room' : 'resource',
      tags: [at(TOWNS, number / 8)],
    });
  }
}

function stateOf(isAhead) {
  const roll = random();
  if (roll < 0.08) return roll < 0.03 ? 'declined' : 'cancelled';
  return isAhead && roll < 0.2 ? 'requested' : 'confirmed';
}

/** Three of four slots are booked. The whole hall and its thirds take turns. */
function* draftsOn(date, catalogue, customers, now) {
  const bookables = [...catalogue.bookables.values()];
  for (const [from, until] of SLOTS) {
    const period = { timeBegin: instantAt(date, from), timeEnd: instantAt(date, until) };
    const isAhead = period.timeBegin > now;
    const idle = random() < 0.3 ? bookables.slice(0, 3) : [bookables[3]];
    for (const bookable of bookables.filter((candidate) => !idle.includes(candidate) && random() < 0.78)) {
      const items = priceBasket(catalogue, [{ bookable, amount: 1 }], period, ANY_PAYER);
      const state = stateOf(isAhead);
      const isPaid = state === 'confirmed' && random() < (isAhead ? 0.3 : 0.8);
      yield draftBooking(TENANT, {
        ...period,
        // A few regulars book far more often than the rest.
        ...at(customers, random() ** 2 * customers.length),
        comment: at(COMMENTS, random() * COMMENTS.length),
        items,
        state,
        timeCreated: Math.round(Math.min(now, period.timeBegin) - random() * 40 * DAY_MS),
        paymentMethod: isPaid ? 'TRANSFER' : null,
      });
    }
  }
}

/** A larger size has a longer history at the same density, as an installation that has run for longer. */
export async function generate(services, size, report) {
  const viewer = await findPerson(services.db, (users) => users);
  const owner = { ...systemContext(services), actorRole: 'staff', viewer };
  const office = inTenant(owner, await createTenant(owner, tenantInput({ id: TENANT, name: 'Landesamt für Räume' })));
  await addOffers(office);
  const catalogue = await catalogueOf(office.db);
  const customers = [];
  while (customers.length < size / 20) {
    customers.push(
      ...(await withCustomers(
        office.db,
        Array.from({ length: 250 }, (_, index) => personNumber(customers.length + index)),
      )),
    );
  }

  const now = Date.now();
  let date = addDays(localDateOf(now), DAYS_AHEAD - Math.floor(size / 615));
  let storing = Promise.resolve();
  for (let count = 0; count < size; date = addDays(date, 1)) {
    const drafts = [...draftsOn(date, catalogue, customers, now)].slice(0, size - count);
    const changes = drafts.map((after) => ({
      before: null,
      after,
      isQuiet: true,
      payment: after.paymentMethod ? {} : undefined,
    }));
    await storing;
    storing = inTransaction(office, (context) => storeChanges(context, catalogue, changes));
    count += drafts.length;
    report(count);
  }
  await storing;
}
