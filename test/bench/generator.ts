/** One large tenant, written through the product's own commands so that every index and sum is as in real use. */

import { catalogueOf } from '#backend/offers/bookables/catalogue.ts';
import { saveFeeGroup } from '#backend/offers/fees/groups.ts';
import { saveFeeSchedule } from '#backend/offers/fees/schedules.ts';
import { saveBookable } from '#backend/office/bookables/commands.ts';
import { saveCustomer } from '#backend/office/customers/commands.ts';
import { createTenant } from '#backend/office/tenants/commands.ts';
import { withCustomers } from '#backend/people/customers/matching-many.ts';
import { customersTable } from '#backend/people/customers/tables.ts';
import { findPerson } from '#backend/people/members/person.ts';
import { inTenant, systemContext } from '#backend/platform/context.ts';
import { newFeeComponent, plainRate } from '#common/domain/fee-rates.ts';
import { addDays, localDateOf } from '#common/domain/time.ts';
import { fold } from '#common/domain/words.ts';
import { invoicing } from '#test/support/billing.ts';
import { tenantInput } from '#test/support/factories.ts';
import { at, BOOKINGS_A_DAY, bookSeason, random } from './seasons.ts';

export const TENANT = 'land';
export const OFFERS = 200;
const DAYS_AHEAD = 90;
const SEASON_DAYS = 182;
const CLUB_COUNT = 600;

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

/** The council's fees for every offer. Answers the groups of the clubs. */
async function addFees(office) {
  const groups = [await saveFeeGroup(office, { name: 'Jugend' }), await saveFeeGroup(office, { name: 'Vereine' })];
  const listRates = (feeGroupIds, eur) => [
    { ...plainRate(eur * 1.5), feeGroupIds, startTime: '18:00' },
    { ...plainRate(eur), feeGroupIds },
  ];
  const rates = [...listRates([groups[0].id], 2), ...listRates([groups[1].id], 4.5), ...listRates([], 18)];
  await saveFeeSchedule(office, {
    name: 'Entgeltordnung',
    validFrom: '2015-01-01',
    bookableIds: [...(await catalogueOf(office.db)).bookables.keys()],
    components: [{ ...newFeeComponent('Nutzungsentgelt', 'time', rates), countsHallUnits: true }],
    cancellationFees: [],
  });
  return groups;
}

async function addCitizens(office, count) {
  const citizens = [];
  while (citizens.length < count) {
    const persons = Array.from({ length: 250 }, (_, index) => personNumber(citizens.length + index));
    citizens.push(...(await withCustomers(office.db, persons)));
  }
  return citizens;
}

async function addClubs(office, groups, firstNumber) {
  for (let number = 0; number < CLUB_COUNT; number++) {
    const { comment: _comment, ...board } = personNumber(firstNumber + number);
    const company = `${at(CLUBS, number)} ${at(TOWNS, number / CLUBS.length)} ${1880 + (number % 140)}`;
    await saveCustomer(office, { ...board, company, billing: 'collective', feeGroupId: at(groups, number).id });
  }
  return office.db.from(customersTable).where({ billing: 'collective' }).orderBy('pk');
}

/** A larger size has a longer history at the same density, as an installation that has run for longer. */
export async function generate(services, size, report) {
  const viewer = await findPerson(services.db, (users) => users);
  const owner = { ...systemContext(services), actorRole: 'staff', viewer };
  const tenant = tenantInput({ id: TENANT, name: 'Landesamt für Räume', ...invoicing });
  const office = inTenant(owner, await createTenant(owner, tenant));
  await addOffers(office);
  const groups = await addFees(office);
  const citizens = await addCitizens(office, size / 20);
  const clubs = await addClubs(office, groups, citizens.length);
  const city = { office, catalogue: await catalogueOf(office.db), citizens, clubs, report };

  const days = Math.ceil(size / BOOKINGS_A_DAY);
  const firstDay = addDays(localDateOf(Date.now()), DAYS_AHEAD - days);
  for (let passed = 0; passed < days; passed += SEASON_DAYS) {
    const length = Math.min(SEASON_DAYS, days - passed);
    await bookSeason(
      city,
      Array.from({ length }, (_, day) => addDays(firstDay, passed + day)),
    );
  }
}
