import { saveBookable } from '#backend/office/bookables/commands.ts';
import type { StaffContext } from '#backend/platform/context.ts';
import { storeFile } from '#backend/platform/files/store.ts';
import type { BookableInput, PriceCategory, WeeklyHours } from '#common/api/offers/bookables.ts';
import { SCHOOLS_GROUP } from './people.ts';
import { addPicture } from './pictures.ts';
import type { DemoTown } from './town.ts';

const EVERY_DAY = [0, 1, 2, 3, 4, 5, 6];
const WORKDAYS = [1, 2, 3, 4, 5];

export const price = (priceEur: number, start: number | null = null, end: number | null = null): PriceCategory => ({
  priceEur,
  priceValueAddedTax: null,
  interval: { start, end },
  fixedPrice: false,
});

const flat = (priceEur: number, start: number | null = null): PriceCategory => ({
  ...price(priceEur, start),
  fixedPrice: true,
});

export const hours = (weekdays: number[], startTime: string, endTime: string): WeeklyHours => ({
  weekdays,
  startTime,
  endTime,
});

export const byTheHour = (...openingHours: WeeklyHours[]): Partial<BookableInput> => ({
  isScheduleRelated: true,
  priceType: 'per-hour',
  minBookingDuration: 1,
  isOpeningHoursRelated: true,
  openingHours,
  allowRecurringBooking: true,
});

const byTheDay: Partial<BookableInput> = {
  isScheduleRelated: true,
  priceType: 'per-day',
  chargeStartedUnits: true,
  autoCommitBooking: true,
};

export const at = (location: string, latitude: number, longitude: number): Partial<BookableInput> => ({
  location: `${location}, Musterstadt`,
  coordinates: { latitude, longitude },
});

export async function addOffer(office: StaffContext, offer: BookableInput): Promise<string> {
  const accounts = {
    budgetAccount: offer.type === 'resource' ? '5730.441200' : '5730.441100',
    costCentre: office.tenant.name.split(' ')[0],
  };
  return (
    await saveBookable(office, { isPublic: true, priceIsGross: true, priceValueAddedTax: 19, ...accounts, ...offer })
  ).id;
}

async function addSportOffers(office: StaffContext): Promise<void> {
  const hall = {
    ...byTheHour(hours(WORKDAYS, '08:00', '22:00'), hours([6, 0], '09:00', '20:00')),
    ...at('Am Stadtpark 3', 49.4692, 7.1668),
    type: 'room' as const,
    tags: ['Sport', 'Halle'],
    freeBookingUserGroups: [SCHOOLS_GROUP],
    bookingNotes:
      '<p>Die Halle darf nur mit hellen Hallenschuhen betreten werden. Den Schlüssel erhalten Sie in der Hausmeisterloge.</p>',
  };
  const imgUrl = await addPicture(office, 'hall-third');
  const thirds: string[] = [];
  for (const letter of ['A', 'B', 'C']) {
    const description =
      '<p>Ein Drittel der Sporthalle am Stadtpark, durch einen Trennvorhang abgeteilt. 15 × 27 m, mit eigener Umkleide und eigenem Geräteraum.</p>';
    thirds.push(
      await addOffer(office, {
        ...hall,
        title: `Hallendrittel ${letter}`,
        description,
        imgUrl,
        flags: ['Barrierefrei', 'Umkleide'],
        priceCategories: [price(12)],
      }),
    );
  }
  await addOffer(office, {
    ...hall,
    title: 'Sporthalle am Stadtpark',
    description:
      '<p>Die ganze Dreifeldhalle für Training, Punktspiele und Turniere.</p><ul><li>45 × 27 m Schwingboden mit Linien für Handball, Basketball und Volleyball</li><li>Tribüne für 300 Personen und Anzeigetafel</li><li>Sechs Umkleiden mit Duschen</li></ul>',
    imgUrl: await addPicture(office, 'sports-hall'),
    flags: ['Barrierefrei', 'Tribüne', 'Parkplätze'],
    priceCategories: [price(32, null, 6), flat(200, 6)],
    relatedBookableIds: thirds,
  });
  await addOffer(office, {
    ...byTheDay,
    ...at('Radstation am Bahnhof', 49.4655, 7.1742),
    type: 'resource',
    title: 'Lastenrad',
    description:
      '<p>Elektrisches Lastenrad für den Wocheneinkauf oder den Ausflug mit zwei Kindern. Trägt bis zu 80 kg und kommt mit Schloss und Regenverdeck.</p>',
    imgUrl: await addPicture(office, 'cargo-bike'),
    amount: 3,
    tags: ['Mobilität', 'Ausleihe'],
    maxBookingDuration: 72,
  });
  await addOffer(office, {
    ...at('Waldweg 40', 49.4761, 7.1589),
    type: 'event-location',
    title: 'Grillhütte am Weiher',
    bufferBeforeMinutes: 60,
    bufferAfterMinutes: 30,
    description:
      '<p>Überdachte Holzhütte für bis zu 40 Personen, mit Schwenkgrill, Strom und Toiletten. Ideal für Familienfeste und Vereinsabende.</p>',
    imgUrl: await addPicture(office, 'barbecue-hut'),
    tags: ['Feiern', 'Draußen'],
    flags: ['Strom', 'Toiletten'],
    isTimePeriodRelated: true,
    timePeriods: [hours(EVERY_DAY, '10:00', '16:00'), hours(EVERY_DAY, '17:00', '23:00')],
    priceType: 'per-hour',
    priceCategories: [flat(60)],
    requiredFields: ['phone'],
    cancellationDeadlineHours: 48,
  });
}

export async function addCultureOffers({ culture: office }: DemoTown): Promise<void> {
  const townHouse = at('Bürgerhaus, Marktgasse 7', 49.4678, 7.1691);
  const projector = await addOffer(office, {
    ...byTheDay,
    ...townHouse,
    type: 'resource',
    title: 'Beamer mit Leinwand',
    description: '<p>Lichtstarker Full-HD-Beamer mit mobiler Leinwand, HDMI- und USB-C-Kabel.</p>',
    imgUrl: await addPicture(office, 'projector'),
    amount: 2,
    tags: ['Technik', 'Ausleihe'],
    priceCategories: [price(15)],
    allowRecurringBooking: true,
  });
  const cleaning = await addOffer(office, {
    type: 'resource',
    title: 'Endreinigung',
    isPublic: false,
    amount: null,
    autoCommitBooking: true,
    priceCategories: [flat(80)],
  });
  const houseRules = Buffer.from(
    'Hausordnung des Bürgerhauses Musterstadt\n\n1. Ab 22 Uhr bleiben die Fenster geschlossen.\n2. Fluchtwege sind freizuhalten.\n3. Der Saal wird besenrein übergeben.\n',
  );
  const url = await storeFile(office.db, 'public/dokumente/Hausordnung.txt', houseRules, 'text/plain; charset=utf-8');
  await addOffer(office, {
    ...byTheHour(hours(EVERY_DAY, '09:00', '02:00')),
    ...townHouse,
    type: 'event-location',
    title: 'Großer Saal im Bürgerhaus',
    description:
      '<p>Festsaal mit Bühne und Parkett für Hochzeiten, Konzerte und Versammlungen.</p><ul><li>220 Plätze in Reihen, 140 an Tischen</li><li>Ton- und Lichtanlage</li><li>Küche und Garderobe</li></ul>',
    imgUrl: await addPicture(office, 'town-hall'),
    tags: ['Feiern', 'Kultur'],
    flags: ['Barrierefrei', 'Bühne', 'Küche'],
    minBookingDuration: 3,
    priceCategories: [price(45, null, 8), flat(380, 8)],
    checkoutBookableIds: [
      { bookableId: cleaning, mandatory: true },
      { bookableId: projector, mandatory: false },
    ],
    attachments: [{ id: '', title: 'Hausordnung', caption: '', type: 'agreement', url, required: true, show: true }],
    requiredFields: ['address'],
  });
  const room = {
    ...byTheHour(hours([...WORKDAYS, 6], '08:00', '21:00')),
    ...townHouse,
    type: 'room' as const,
    tags: ['Tagung'],
    checkoutBookableIds: [{ bookableId: projector, mandatory: false }],
  };
  await addOffer(office, {
    ...room,
    title: 'Besprechungsraum Linde',
    description: '<p>Heller Raum für bis zu zwölf Personen, mit Bildschirm und Teeküche.</p>',
    imgUrl: await addPicture(office, 'meeting-room'),
    flags: ['WLAN', 'Barrierefrei'],
    priceCategories: [price(8)],
    autoCommitBooking: true,
  });
  await addOffer(office, {
    ...room,
    title: 'Seminarraum Eiche',
    isClosedOnPublicHolidays: true,
    description: '<p>Für Kurse und Vorträge mit bis zu 30 Personen. Tische und Stühle lassen sich frei stellen.</p>',
    imgUrl: await addPicture(office, 'seminar-room'),
    flags: ['WLAN', 'Whiteboard'],
    priceCategories: [price(15, null, 4), price(12, 4)],
  });
  await addOffer(office, {
    ...at('Alte Weberei, Mühlenstraße 12', 49.4641, 7.1655),
    type: 'room',
    title: 'Atelier in der Alten Weberei',
    description: '<p>Werkraum mit Nordlicht, Werkbank und Wasseranschluss, für eine Woche von Montag bis Freitag.</p>',
    imgUrl: await addPicture(office, 'workshop'),
    tags: ['Kultur'],
    isLongRange: true,
    longRangeOptions: { type: 'week' },
    priceType: 'per-day',
    priceCategories: [price(18)],
  });
  await addOffer(office, {
    ...at('Marktplatz', 49.4683, 7.1712),
    type: 'resource',
    title: 'Stand auf dem Wochenmarkt',
    description: '<p>Ein fester Standplatz mit Stromanschluss für alle Markttage eines Monats.</p>',
    imgUrl: await addPicture(office, 'market-stall'),
    amount: 8,
    tags: ['Markt', 'Draußen'],
    isLongRange: true,
    longRangeOptions: { type: 'month' },
    priceCategories: [price(95)],
    requiredFields: ['company'],
  });
  await addOffer(office, {
    ...byTheDay,
    ...at('Bauhof, Industriestraße 5', 49.4612, 7.1803),
    type: 'resource',
    title: 'Festzeltgarnitur',
    description: '<p>Ein Tisch und zwei Bänke für acht Personen, zum Abholen am Bauhof.</p>',
    imgUrl: await addPicture(office, 'beer-benches'),
    amount: 40,
    tags: ['Feiern', 'Ausleihe'],
    priceCategories: [price(4)],
  });
}

export async function addOffers(town: DemoTown): Promise<void> {
  await addSportOffers(town.sport);
  await addCultureOffers(town);
}
