import { sum } from 'es-toolkit';
import type { BookableFields } from '../api/offers/bookables.ts';
import type { Buyer, CallOff, EventFields, StaffEvent } from '../api/offers/events.ts';
import { formatDay, formatPeriod } from './format.ts';
import type { Interval } from './intervals.ts';
import { toCents, toEuros } from './money.ts';
import { rateMatch, type Match } from './words.ts';

type Information = EventFields['information'];

/** What a new event starts with, in the forms and for every part that a save leaves out. */
export const newEvent = (): EventFields => ({
  isPublic: false,
  format: 0,
  information: {
    name: '',
    teaserImage: '',
    teaserText: '',
    description: '',
    tags: [],
    flags: [],
    startDate: '',
    startTime: '',
    endDate: null,
    endTime: null,
  },
  eventLocation: { name: '', phoneNumber: '', emailAddress: '', select: null, room: '', url: '' },
  eventAddress: { street: '', houseNumber: '', additional: '', city: '', zip: '', coordinates: null },
  eventOrganizer: {
    name: '',
    addContactPerson: false,
    contactPersonName: '',
    contactPersonPhoneNumber: '',
    contactPersonEmailAddress: '',
    contactPersonImage: '',
  },
  speakers: [],
  attendees: {
    publicEvent: true,
    needsRegistration: false,
    maxAttendees: null,
    free: true,
    priceValueAddedTax: 0,
    priceCategories: [],
  },
  schedules: [],
  attachments: [],
  images: [],
});

/** `Sa., 06.03.2027, 19:00–21:30 Uhr`, or `Sa., 06.03.2027, 19:00 Uhr` where no end time is named. */
export function formatEventTime(event: Interval & { information: Information }): string {
  const { startDate, startTime, endDate, endTime } = event.information;
  if (endTime) return formatPeriod(event);
  const start = `${formatDay(startDate)}, ${startTime} Uhr`;
  return endDate && endDate !== startDate ? `${start} bis ${formatDay(endDate)}` : start;
}

/** `Bürgerhaus, Marktgasse 7, 01234 Musterstadt` */
export function formatEventPlace(event: Pick<EventFields, 'eventLocation' | 'eventAddress'>): string {
  const { street, houseNumber, zip, city } = event.eventAddress;
  return [event.eventLocation.name, `${street} ${houseNumber}`.trim(), `${zip} ${city}`.trim()]
    .filter(Boolean)
    .join(', ');
}

/** `Marktgasse 7, 01234 Musterstadt`. A place that is described in another way is left to the clerk. */
const ADDRESS = /^(?<street>[^,]+?)\s+(?<houseNumber>\d[^,]{0,9}),\s*(?:(?<zip>\d{5})\s+)?(?<city>[^,]+)$/;

type OwnPlace = Pick<BookableFields, 'title' | 'location' | 'coordinates'> & { id: string };

export function addressOfPlace({ location, coordinates }: OwnPlace): EventFields['eventAddress'] {
  const { street = '', houseNumber = '', zip = '', city = '' } = ADDRESS.exec(location)?.groups ?? {};
  return { street, houseNumber, zip, city, additional: '', coordinates };
}

export const atOwnPlace = (event: EventFields, place: OwnPlace): EventFields => ({
  ...event,
  eventLocation: { ...event.eventLocation, select: place.id, name: place.title, room: '' },
  eventAddress: addressOfPlace(place),
});

/** How well an event meets a search: by its name, its place and labels, or only its description. */
export const rateEventMatch = (
  search: string | undefined,
  event: Pick<EventFields, 'information' | 'eventLocation' | 'eventAddress'>,
): Match =>
  rateMatch(search, {
    title: event.information.name,
    labels: [
      formatEventPlace(event),
      event.eventAddress.additional,
      ...event.information.tags,
      ...event.information.flags,
    ],
    description: `${event.information.teaserText} ${event.information.description.replace(/<[^>]*>/g, ' ')}`,
  });

export const attendeeFileName = (eventName: string): string =>
  `Teilnehmer ${eventName.replace(/[^\p{L}\p{N}]+/gu, ' ').trim()}.csv`;

/** The price categories that get a ticket each. An event that is free has one, for registering. */
export const listAdmissions = ({
  free,
  priceCategories,
}: EventFields['attendees']): EventFields['attendees']['priceCategories'] =>
  free || priceCategories.length === 0 ? [{ id: 'free', name: 'Anmeldung', price: 0 }] : priceCategories;

/** What a clerk weighs before calling an event off. */
export const sumUpBuyers = (buyers: readonly Buyer[]): NonNullable<CallOff['expected']> => ({
  bookingCount: buyers.length,
  seats: sum(buyers.map(({ seats }) => seats)),
  refundEur: toEuros(sum(buyers.map(({ refundEur }) => toCents(refundEur)))),
});

/** What admission costs: the prices of the tickets that can be booked, or without any, those that the event announces. */
export function listEventPrices({ tickets, attendees }: Pick<StaffEvent, 'tickets' | 'attendees'>): number[] {
  const onSale = tickets.filter(({ isBookable }) => isBookable).map(({ priceEur }) => priceEur);
  return onSale.length > 0 ? onSale : listAdmissions(attendees).map(({ price }) => price);
}
