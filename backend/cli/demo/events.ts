import { saveBooking } from '#backend/booking/bookings/save.ts';
import { saveCoupon } from '#backend/booking/coupons/commands.ts';
import { addDoorLink } from '#backend/booking/door/links.ts';
import { catalogueOf } from '#backend/offers/bookables/catalogue.ts';
import { ticketsOf } from '#backend/offers/events/queries.ts';
import { occupancyUnder } from '#backend/offers/occupancy/blocks.ts';
import { postponeEvent } from '#backend/office/events/changes-of-plan.ts';
import { saveEvent } from '#backend/office/events/commands.ts';
import type { StaffContext } from '#backend/platform/context.ts';
import type { EventFields } from '#common/api/offers/events.ts';
import { defined } from '#common/defined.ts';
import { newEvent } from '#common/domain/events.ts';
import { addDays, instantAt, localDateOf, mondayOf, wholeDays, type LocalDate } from '#common/domain/time.ts';
import { citizens } from './bookers.ts';
import { addPicture } from './pictures.ts';
import { offerTitled, type DemoTown } from './town.ts';

const blank = newEvent();

export const daysFromMonday = (days: number): LocalDate => addDays(mondayOf(localDateOf(Date.now())), days);

export const on = (date: LocalDate, startTime: string, endTime: string): EventFields['information'] => ({
  ...blank.information,
  startDate: date,
  startTime,
  endDate: date,
  endTime,
});

export const atTheTownHouse = (room: string): EventFields => ({
  ...blank,
  isPublic: true,
  eventLocation: { ...blank.eventLocation, name: 'Bürgerhaus', room, emailAddress: 'buergerhaus@musterstadt.example' },
  eventAddress: {
    street: 'Marktgasse',
    houseNumber: '7',
    additional: '',
    zip: '01234',
    city: 'Musterstadt',
    coordinates: { latitude: 49.4678, longitude: 7.1691 },
  },
  eventOrganizer: {
    name: 'Kulturamt Musterstadt',
    addContactPerson: true,
    contactPersonName: 'Karla Kultur',
    contactPersonPhoneNumber: '01234 555200',
    contactPersonEmailAddress: 'kultur@musterstadt.example',
    contactPersonImage: '',
  },
});

const speaker = (name: string): EventFields['speakers'][number] => ({
  id: '',
  name,
  phoneNumber: '',
  emailAddress: '',
  image: '',
});

async function addConcert(office: StaffContext): Promise<void> {
  const date = daysFromMonday(26);
  const picture = await addPicture(office, 'concert');
  const programme = [
    ['18:30', 'Einlass und Sektempfang'],
    ['19:00', 'Ouvertüren und Walzer'],
    ['20:00', 'Pause'],
    ['20:20', 'Filmmusik mit dem Liederkranz'],
  ] as const;
  const concert: EventFields = {
    ...atTheTownHouse('Großer Saal'),
    information: {
      ...on(date, '19:00', '21:30'),
      name: 'Festkonzert des Stadtorchesters',
      teaserImage: picture,
      teaserText: 'Walzer, Ouvertüren und große Filmmusik mit 45 Musikerinnen und Musikern aus Musterstadt.',
      description:
        '<p>Einmal im Jahr spielt das Stadtorchester, was sich sein Publikum gewünscht hat. Nach der Pause kommt der Liederkranz Musterstadt dazu.</p><p>Freie Platzwahl. Die Garderobe ist im Eintritt enthalten.</p>',
      tags: ['Kultur', 'Musik'],
      flags: ['Barrierefrei'],
    },
    images: [picture, (await offerTitled(office, 'Großer Saal im Bürgerhaus')).imgUrl],
    speakers: [speaker('Dora Taktstock'), speaker('Clara Sänger')],
    attendees: {
      ...blank.attendees,
      needsRegistration: true,
      maxAttendees: 220,
      free: false,
      priceValueAddedTax: 7,
      priceCategories: [
        { id: '', name: 'Erwachsene', price: 18 },
        { id: '', name: 'Ermäßigt', price: 9.5 },
      ],
    },
    schedules: [
      {
        id: '',
        date,
        time: null,
        description: 'Programm',
        schedules: programme.map(([time, description]) => ({ id: '', time, description })),
      },
    ],
  };
  const event = await saveEvent(office, concert, { withTickets: true });
  await addDoorLink(office, event, 'Haupteingang');

  const tickets = ticketsOf(await catalogueOf(office.db), event.id);
  for (const [index, contact] of citizens.slice(0, 4).entries()) {
    const bookableItems = [{ bookableId: defined(tickets[index % tickets.length]).id, amount: index + 1 }];
    await saveBooking(office, { ...contact, bookableItems, couponCode: index === 0 ? 'KULTUR10' : null });
  }
}

async function addReading(office: StaffContext): Promise<void> {
  const reading: EventFields = {
    ...atTheTownHouse('Lesecafé'),
    information: {
      ...on(daysFromMonday(10), '18:00', '19:30'),
      name: 'Krimilesung: Nebel über dem Musterbach',
      teaserImage: await addPicture(office, 'reading'),
      teaserText: 'Lena Zeilenfall liest aus ihrem neuen Regionalkrimi. Der Eintritt ist frei, die Plätze sind knapp.',
      description: '<p>Im Anschluss beantwortet die Autorin Fragen und signiert ihre Bücher.</p>',
      tags: ['Kultur', 'Literatur'],
    },
    speakers: [speaker('Lena Zeilenfall')],
    attendees: { ...blank.attendees, needsRegistration: true, maxAttendees: 30 },
  };
  const { id } = await saveEvent(office, reading, { withTickets: true });
  const date = daysFromMonday(17);
  await postponeEvent(office, id, {
    information: { startDate: date, startTime: '18:00', endDate: date, endTime: '19:30' },
    reason: 'Die Autorin ist erkrankt.',
  });
}

/** It occupies the hall, so it comes after all bookings and takes the first Sunday that they leave. */
export async function addSportsDay({ sport: office }: DemoTown): Promise<void> {
  const hall = await offerTitled(office, 'Sporthalle am Stadtpark');
  const catalogue = await catalogueOf(office.db);
  let date = daysFromMonday(34);
  while (await occupancyUnder(office.db, catalogue, [hall.id], wholeDays(date)).first()) date = addDays(date, 7);
  await saveEvent(office, {
    isPublic: true,
    information: {
      ...on(date, '10:00', '17:00'),
      name: 'Tag des Sports',
      teaserImage: hall.imgUrl,
      teaserText: 'Zwölf Vereine laden zum Ausprobieren ein. Einfach vorbeikommen und Hallenschuhe mitbringen.',
      tags: ['Sport', 'Familie'],
    },
    eventLocation: {
      ...blank.eventLocation,
      select: hall.id,
      name: 'Sporthalle',
      emailAddress: 'sport@musterstadt.example',
    },
    eventAddress: {
      ...atTheTownHouse('').eventAddress,
      street: 'Am Stadtpark',
      houseNumber: '3',
      coordinates: { latitude: 49.4692, longitude: 7.1668 },
    },
    eventOrganizer: { ...blank.eventOrganizer, name: 'Sportamt Musterstadt' },
  });
}

export async function addCoupons({ sport, culture }: DemoTown): Promise<void> {
  const tenPercent = { type: 'percentage', discount: 10, maxAmount: 100 } as const;
  await saveCoupon(culture, { ...tenPercent, id: 'KULTUR10', description: 'Für Abonnenten des Kulturbriefs' });
  await saveCoupon(sport, { ...tenPercent, id: 'VEREIN10', description: 'Für neu gegründete Vereine' });
  for (const office of [sport, culture]) {
    await saveCoupon(office, { id: 'WILLKOMMEN', description: 'Begrüßung für Zugezogene', discount: 5, maxAmount: 50 });
    await saveCoupon(office, {
      id: 'STADTFEST',
      description: 'Gewinnspiel beim Stadtfest',
      discount: 20,
      maxAmount: 10,
      validFrom: instantAt(daysFromMonday(-60)),
      validTo: instantAt(daysFromMonday(-30)),
    });
  }
}

export async function addEvents({ culture }: DemoTown): Promise<void> {
  await addConcert(culture);
  await addReading(culture);
}
