import * as Type from 'typebox';
import type { Static } from 'typebox';
import { eventFormatLabels } from '../../domain/event-formats.ts';
import { declareEndpoints } from '../endpoint.ts';
import { HistoryEntry } from '../platform/history.ts';
import {
  count,
  date,
  euros,
  flag,
  id,
  idOnSave,
  instant,
  link,
  list,
  mail,
  nullable,
  oneOf,
  pageQuery,
  patchOf,
  percent,
  text as anyText,
  timeOfDay,
  version,
  webAddress,
} from '../schema.ts';
import { Attachment, Coordinates, labels } from './bookables.ts';
import { Offer } from './catalogue.ts';

export const MAX_EVENT_NAME_LENGTH = 120;

/** The event forms have their own words for a text that is too long. */
const text: typeof anyText = (title, maxLength = 200, options = {}) =>
  anyText(title, maxLength, {
    'x-messages': { maxLength: `${title} Die Anzahl an Zeichen darf nicht größer als ${maxLength} sein.` },
    ...options,
  });
const requiredText = (title: string, maxLength?: number): Type.TString => text(title, maxLength, { minLength: 1 });

const empty = { default: '' };
const none = { default: null };
const entryId = text('ID', 64, { default: '', description: 'Made on save when empty' });
const address = (title: string): Type.TString =>
  mail(title, { default: '', 'x-messages': { pattern: 'E-Mail ist ungültig.' } });

const Information = Type.Object({
  name: requiredText('Name der Veranstaltung', MAX_EVENT_NAME_LENGTH),
  teaserImage: link('Teaserbild', empty),
  teaserText: text('Teasertext', 2000, { default: '', description: 'Plain text' }),
  description: text('Beschreibung', 50_000, { default: '', description: 'HTML, sanitised on save' }),
  tags: Type.With(labels('Tags'), { default: [] }),
  flags: Type.With(labels('Schlagwörter'), { default: [] }),
  startDate: date('Startdatum'),
  startTime: timeOfDay('Startzeit'),
  endDate: nullable(date('Enddatum'), none),
  endTime: nullable(timeOfDay('Endzeit'), none),
});

const Location = Type.Object({
  name: text('Name des Veranstaltungsorts', 200, empty),
  phoneNumber: text('Telefonnummer', 50, empty),
  emailAddress: address('E-Mail des Veranstaltungsorts'),
  select: nullable(id('Veranstaltungsort'), { default: null, description: "One of the tenant's bookables" }),
  room: text('Raum', 200, empty),
  url: webAddress('Link zur Veranstaltung', empty),
});

const Address = Type.Object({
  street: text('Straße', 200, empty),
  houseNumber: text('Hausnummer', 20, empty),
  additional: text('Adresszusatz', 200, empty),
  city: text('Stadt', 100, empty),
  zip: text('Postleitzahl', 20, empty),
  coordinates: nullable(Coordinates, none),
});

const Organizer = Type.Object({
  name: text('Name des Veranstalters', 200, empty),
  addContactPerson: flag('Kontaktperson angeben', { default: false }),
  contactPersonName: text('Name der Kontaktperson', 200, empty),
  contactPersonPhoneNumber: text('Telefonnummer der Kontaktperson', 50, empty),
  contactPersonEmailAddress: address('E-Mail der Kontaktperson'),
  contactPersonImage: link('Bild der Kontaktperson', empty),
});

const Speaker = Type.Object({
  id: entryId,
  name: requiredText('Name'),
  phoneNumber: text('Telefonnummer', 50, empty),
  emailAddress: address('E-Mail'),
  image: link('Bild', empty),
});

const Attendees = Type.Object({
  publicEvent: flag('Offen für alle', { default: true }),
  needsRegistration: flag('Teilnehmer müssen sich anmelden', { default: false }),
  maxAttendees: nullable(count('Maximale Teilnehmerzahl'), {
    default: null,
    description: 'Shared by all its tickets; null or 0 is unlimited',
  }),
  free: flag('Die Teilnahme ist kostenfrei', { default: false }),
  priceValueAddedTax: percent('Enthaltene MwSt.', { default: 0, description: 'The prices include it' }),
  priceCategories: list(
    'Preiskategorien',
    Type.Object({ id: entryId, name: requiredText('Bezeichnung', 70), price: euros('Preis', { default: 0 }) }),
    20,
    { default: [] },
  ),
});

const agendaFields = {
  id: entryId,
  time: nullable(timeOfDay('Uhrzeit'), none),
  description: text('Beschreibung', 1000, empty),
};

const AgendaDay = Type.Object({
  ...agendaFields,
  date: nullable(date('Datum'), none),
  schedules: list('Programmpunkte', Type.Object(agendaFields), 100, { default: [] }),
});

/** What a clerk sets on an event. */
export const EventFields = Type.Object({
  isPublic: flag('Veranstaltung ist sichtbar'),
  format: oneOf('Format', [0, 1, 2], { description: '0 in person, 1 hybrid, 2 online', 'x-labels': eventFormatLabels }),
  information: Information,
  eventLocation: Location,
  eventAddress: Address,
  eventOrganizer: Organizer,
  speakers: list('Referenten', Speaker),
  attendees: Attendees,
  schedules: list('Agenda', AgendaDay, 60),
  attachments: list('Anhänge', Attachment, 50),
  images: list('Bilder', link('Bild', { minLength: 1 }), 50),
});
export type EventFields = Static<typeof EventFields>;

export const EventStanding = Type.Object({
  status: oneOf('Status', ['scheduled', 'postponed', 'calledOff']),
  statusReason: Type.String({ description: 'Why it was postponed or called off; visitors read it' }),
  formerTimeBegin: nullable(instant('Bisheriger Beginn'), { description: 'Before it was last postponed' }),
});
export type EventStanding = Static<typeof EventStanding>;

export const CallOff = Type.Object({
  reason: requiredText('Grund'),
  version: Type.Optional(version),
  expected: Type.Optional(
    Type.Object(
      { bookingCount: count('Buchungen'), seats: count('Plätze'), refundEur: euros('Erstattungen') },
      { description: 'The sums of the buyers as the caller saw them. If they differ now the answer is 409' },
    ),
  ),
});
export type CallOff = Static<typeof CallOff>;

export const Postponement = Type.Object({
  information: Type.Pick(Information, ['startDate', 'startTime', 'endDate', 'endTime']),
  reason: text('Grund', 200, empty),
  version: Type.Optional(version),
});
export type Postponement = Static<typeof Postponement>;

/** A requested or released booking of an event's tickets. */
export const Buyer = Type.Object({
  bookingId: Type.String(),
  name: Type.String({ description: 'Empty where the user may not read that booking' }),
  seats: Type.Integer(),
  lacksMail: Type.Boolean(),
  refundEur: Type.Number({ description: 'What is due back if the event is called off' }),
});
export type Buyer = Static<typeof Buyer>;

const derivedFields = {
  ...EventStanding.properties,
  id: id('ID'),
  tenantId: id('Mandant'),
  timeBegin: instant('Beginn'),
  timeEnd: instant('Ende', { description: 'Without an end time, the end of the last day. Sales end here' }),
  seatsLeft: nullable(Type.Integer(), { description: 'Null is unlimited' }),
};

/** An event as staff see it. */
export const StaffEvent = Type.Object({
  ...derivedFields,
  ...EventFields.properties,
  seatsTaken: Type.Integer(),
  ticketIds: Type.Array(Type.String()),
  tickets: Type.Array(
    Type.Object({
      id: Type.String(),
      categoryId: nullable(Type.String(), { description: 'The price category that it was made from, if any' }),
      isPublic: Type.Boolean(),
      isBookable: Type.Boolean(),
      priceEur: euros('Preis', { description: 'Its lowest, gross' }),
    }),
  ),
  hasOwnTickets: Type.Boolean({ description: 'Some of its tickets were made by `withTickets`' }),
  ownerUserId: nullable(Type.String()),
  version,
});
export type StaffEvent = Static<typeof StaffEvent>;

export const EventInput = Type.Object({
  ...Type.Partial(EventFields).properties,
  id: idOnSave,
  information: Information,
  version: Type.Optional(version),
});
export type EventInput = Static<typeof EventInput>;

const EventPatch = patchOf(EventInput);
export type EventPatch = Static<typeof EventPatch>;

/** An event as a visitor sees it: speakers without phone and mail, and a contact person only where one is named. */
export const PublicEvent = Type.Object({
  ...derivedFields,
  tenantName: Type.String(),
  ...Type.Omit(EventFields, ['isPublic', 'speakers']).properties,
  speakers: Type.Array(Type.Pick(Speaker, ['id', 'name', 'image'])),
  tickets: Type.Array(Offer, { description: 'Those that this visitor may see' }),
});
export type PublicEvent = Static<typeof PublicEvent>;

export const PublicEventFilter = Type.Object({
  ...pageQuery,
  tenantId: Type.Optional(id('Mandant')),
  tags: Type.Optional(labels('Tags')),
  search: Type.Optional(text('Suche')),
  date: Type.Optional(date('Tag', { description: 'Events that take place on this day; replaces the two times' })),
  timeBegin: Type.Optional(instant('Von', { description: 'Events that end after this; left out, after now' })),
  timeEnd: Type.Optional(instant('Bis', { description: 'Events that begin before this' })),
});
export type PublicEventFilter = Static<typeof PublicEventFilter>;

const area = 'manageBookables';
const read = { area, actions: ['read'] } as const;
const strings = Type.Array(Type.String());

export const eventEndpoints = declareEndpoints({
  'GET /api/events': {
    summary: 'The public events of all tenants, soonest first',
    access: 'public',
    query: PublicEventFilter,
    response: Type.Array(PublicEvent),
  },
  'GET /api/events/{id}': { summary: 'One public event of any tenant', access: 'public', response: PublicEvent },
  'GET /api/{tenantId}/events': {
    summary: 'The events that the user may read, latest start first',
    access: 'staff',
    query: Type.Object(pageQuery),
    response: Type.Array(StaffEvent),
  },
  'GET /api/{tenantId}/events/{id}': { summary: 'One event', access: read, response: StaffEvent },
  'GET /api/{tenantId}/events/{id}/history': {
    summary: "An event's changes, oldest first",
    access: read,
    response: Type.Array(HistoryEntry),
  },
  'PUT /api/{tenantId}/events': {
    summary: 'Create or save an event',
    access: { area, actions: ['create', 'update'] },
    query: Type.Object({
      withTickets: Type.Optional(flag('Tickets erstellen', { description: 'Adds a ticket per price category' })),
      copyOf: Type.Optional(
        id('Vorlage', { description: 'A new event gets copies of the tickets of this one, and all start hidden' }),
      ),
    }),
    body: EventPatch,
    response: StaffEvent,
  },
  'GET /api/{tenantId}/events/{id}/buyers': {
    summary: 'Whom calling off or postponing an event would concern',
    access: { area, actions: ['update'] },
    response: Type.Array(Buyer),
  },
  'POST /api/{tenantId}/events/{id}/call-off': {
    summary: 'End the sale, free the room, cancel the tickets and tell their buyers',
    access: { area, actions: ['update'] },
    body: CallOff,
    response: Type.Array(Buyer),
  },
  'POST /api/{tenantId}/events/{id}/postpone': {
    summary: 'Give an event, its room, its sale and its tickets a new time, and tell the buyers',
    access: { area, actions: ['update'] },
    body: Postponement,
    response: StaffEvent,
  },
  'DELETE /api/{tenantId}/events/{id}': {
    summary: 'Delete an event with its tickets, unless it is still to come and has bookings',
    access: { area, actions: ['delete'] },
    query: Type.Object({ version: Type.Optional(version) }),
  },
  'GET /api/{tenantId}/events/count/check': {
    summary: 'Whether another event may be made public',
    access: 'staff',
    response: Type.Boolean(),
  },
  'GET /api/{tenantId}/events/_meta/tags': { summary: 'The tags in use', access: 'staff', response: strings },
  'GET /api/{tenantId}/events/_meta/flags': { summary: 'The flags in use', access: 'staff', response: strings },
  'GET /csv/{tenantId}/events/{id}/bookings': {
    summary: "The event's attendees as CSV for German Excel",
    access: { area, actions: ['update'] },
    produces: 'text/csv',
  },
});
