import * as Type from 'typebox';
import type { Static } from 'typebox';
import { zeroRateLabels } from '../../domain/e-invoice.ts';
import { attachmentTypeLabels } from '../../domain/uploads.ts';
import { declareEndpoints } from '../endpoint.ts';
import { HistoryEntry } from '../platform/history.ts';
import {
  count,
  date,
  decimal,
  euros,
  flag,
  id,
  idOnSave,
  instant,
  labelled,
  link,
  list,
  nullable,
  oneOf,
  pageQuery,
  patchOf,
  percent,
  populateQuery,
  requiredMail,
  requiredText,
  text,
  timeOfDay,
  version,
} from '../schema.ts';

export const MAX_TITLE_LENGTH = 200;
export const MAX_LABEL_LENGTH = 50;

export const BookableType = oneOf('Typ', ['event-location', 'room', 'resource', 'ticket']);
export type BookableType = Static<typeof BookableType>;

const bound = (title: string): Type.TUnsafe<number | null> => nullable(decimal(title), { default: null });

export const PriceCategory = Type.Object({
  priceEur: euros('Preis', { default: 0 }),
  priceValueAddedTax: nullable(percent('MwSt.'), { default: null, description: "Null takes the bookable's rate" }),
  interval: Type.Object({ start: bound('Von'), end: bound('Bis') }, { default: {} }),
  fixedPrice: flag('Pauschalpreis', { default: false }),
});
export type PriceCategory = Static<typeof PriceCategory>;

/** Weekday 0 is Sunday. An end before the start runs past midnight. */
export const WeeklyHours = Type.Object({
  weekdays: list('Wochentage', count('Wochentag', { maximum: 6 }), 7, { minItems: 1 }),
  startTime: timeOfDay('Beginn'),
  endTime: timeOfDay('Ende'),
});
export type WeeklyHours = Static<typeof WeeklyHours>;

/** An equal start and end mean closed. An entry without a date is dropped on save. */
export const SpecialHours = Type.Object({
  date: nullable(date('Datum'), { default: null }),
  startTime: timeOfDay('Beginn', { default: '00:00' }),
  endTime: timeOfDay('Ende', { default: '00:00' }),
});
export type SpecialHours = Static<typeof SpecialHours>;

export const Attachment = Type.Object({
  id: text('ID', 64, { default: '', description: 'Made on save when empty' }),
  title: requiredText('Titel'),
  caption: text('Beschriftung', 500, { default: '' }),
  type: labelled('Art', attachmentTypeLabels, {
    default: 'agreement',
  }),
  url: link('Datei', { default: '' }),
  required: flag('Zustimmung erforderlich', { default: false }),
  show: flag('Anzeigen', { default: true }),
});
export type Attachment = Static<typeof Attachment>;

const coordinate = (title: string, limit: number): Type.TUnsafe<number | null> =>
  nullable(decimal(title, { minimum: -limit, maximum: limit }), {
    default: null,
    'x-input': 'coordinate',
    'x-messages': { type: 'Nur Zahlen mit Dezimalpunkt erlaubt' },
  });

export const Coordinates = Type.Object({
  latitude: coordinate('Breitengrad', 90),
  longitude: coordinate('Längengrad', 180),
});
export type Coordinates = Static<typeof Coordinates>;

export const labels = (title: string): Type.TArray<Type.TString> =>
  list(title, requiredText(title, MAX_LABEL_LENGTH), 50);

const RequiredField = labelled('Pflichtfeld', {
  comment: 'Kommentar',
  company: 'Firma',
  phone: 'Telefon',
  address: 'Anschrift',
  commentRequired: 'Kommentar',
  companyRequired: 'Firma',
});

/** The fields that a visitor sees too. */
export const offerFields = {
  type: BookableType,
  title: requiredText('Titel', MAX_TITLE_LENGTH),
  description: text('Beschreibung', 50_000, { description: 'HTML, sanitised on save' }),
  location: text('Ort', 300),
  imgUrl: link('Bild'),
  coordinates: nullable(Coordinates),
  tags: labels('Tags'),
  flags: labels('Flags'),
  bookingNotes: text('Buchungshinweise', 10_000, { description: 'HTML, sanitised on save' }),
  eventId: nullable(id('Veranstaltung')),

  priceType: oneOf('Preisart', ['per-item', 'per-hour', 'per-day', 'per-square-meter']),
  priceValueAddedTax: percent('MwSt.'),
  taxRateChange: nullable(Type.Object({ from: date('Neuer Steuersatz ab'), rate: percent('Neuer Steuersatz') }), {
    description: 'Bookings that begin on this day or later take this rate, in every price category',
  }),
  taxExemptionText: text('Grund für 0 %', 500, { description: "Empty takes the tenant's, with its `zeroRateKind`" }),
  zeroRateKind: nullable(labelled('0 % bedeutet', zeroRateLabels), {
    description: 'Null is `exempt`, unless `taxExemptionText` says "nicht steuerbar"',
  }),
  priceIsGross: flag('Preise enthalten die MwSt.'),
  chargeStartedUnits: flag('Angefangene Stunden oder Tage voll berechnen'),
  priceCategories: list('Preiskategorien', PriceCategory, 50),
  depositEur: euros('Kaution', { description: 'Owed beside the price, for each piece and date; 0 is none' }),

  amount: nullable(count('Anzahl'), { description: 'How many can be in use at one moment; null or 0 is unlimited' }),
  isBookable: flag('Buchbar'),
  autoCommitBooking: flag('Buchungen automatisch freigeben'),
  allowRecurringBooking: flag('Wiederkehrende Buchungen erlauben'),
  cancellationDeadlineHours: nullable(count('Stornofrist in Stunden', { maximum: 8760 })),

  isScheduleRelated: flag('Kalenderbuchung'),
  minBookingDuration: nullable(decimal('Mindestdauer in Stunden')),
  maxBookingDuration: nullable(decimal('Höchstdauer in Stunden')),
  isTimePeriodRelated: flag('Feste Buchungszeiten'),
  timePeriods: list('Buchungszeiten', WeeklyHours),
  isLongRange: flag('Wochen- oder Monatsbuchung'),
  longRangeOptions: nullable(Type.Object({ type: oneOf('Zeitraum', ['week', 'month']) })),
  isOpeningHoursRelated: flag('Öffnungszeiten beachten'),
  openingHours: list('Öffnungszeiten', WeeklyHours),
  isSpecialOpeningHoursRelated: flag('Sonderöffnungszeiten beachten'),
  specialOpeningHours: list('Sonderöffnungszeiten', SpecialHours, 1000),
  isClosedOnPublicHolidays: flag('An Feiertagen geschlossen'),
  isClosedInHolidayPeriods: flag('In den Ferien geschlossen'),
  bufferBeforeMinutes: nullable(count('Puffer davor in Minuten', { maximum: 1440 })),
  bufferAfterMinutes: nullable(count('Puffer danach in Minuten', { maximum: 1440 })),

  relatedBookableIds: list('Teile', id('Teil'), 200),
  checkoutBookableIds: list(
    'Zusatzbuchungen',
    Type.Object({ bookableId: id('Zusatzbuchung'), mandatory: flag('Verpflichtend', { default: false }) }),
    50,
  ),
  attachments: list('Anhänge', Attachment, 50),
  requiredFields: list('Pflichtfelder', RequiredField, 10),
};

/** What a clerk sets on a bookable. */
export const BookableFields = Type.Object({
  ...offerFields,
  isPublic: flag('Öffentlich sichtbar'),
  permittedUsers: list('Berechtigte Benutzer', requiredMail(), 1000),
  permittedUserGroups: list('Berechtigte Gruppen', id('Gruppe')),
  freeBookingUsers: list('Kostenfreie Benutzer', requiredMail(), 1000),
  freeBookingUserGroups: list('Kostenfreie Gruppen', id('Gruppe')),
  hallUnits: nullable(decimal('Halleneinheiten', { minimum: 0.01, maximum: 1000 }), {
    description: 'What a fee for each hall unit is multiplied by. Null counts its smallest parts, or 1',
  }),
  budgetAccount: text('Haushaltsstelle', 50),
  costCentre: text('Kostenstelle', 50),
  lockerDetails: Type.Object({
    active: flag('Schließsystem aktiv', { default: false }),
    units: list(
      'Schließfächer',
      Type.Object({ lockerSystem: id('Schließsystem'), id: id('Produkt-ID'), amount: count('Anzahl', { default: 1 }) }),
      100,
      { default: [] },
    ),
  }),
});
export type BookableFields = Static<typeof BookableFields>;

export const Bookable = Type.Object({
  id: id('ID'),
  tenantId: id('Mandant'),
  ...BookableFields.properties,
  parent: nullable(id('Teil von'), { description: 'A bookable that has this one as a part' }),
  isRestricted: flag('Nur für Berechtigte', {
    description: 'Stays set when the last permitted user or group is deleted, until a save sends `false`',
  }),
  ownerUserId: nullable(Type.String()),
  timeCreated: instant('Erstellt am'),
  version,
});
export type Bookable = Static<typeof Bookable>;

export const BookableInput = Type.Object({
  ...Type.Partial(BookableFields).properties,
  id: idOnSave,
  type: offerFields.type,
  title: offerFields.title,
  isRestricted: Type.Optional(Bookable.properties.isRestricted),
  version: Type.Optional(version),
});
export type BookableInput = Static<typeof BookableInput>;

const BookablePatch = patchOf(BookableInput);
export type BookablePatch = Static<typeof BookablePatch>;

const area = 'manageBookables';

export const bookableEndpoints = declareEndpoints({
  'GET /api/{tenantId}/bookables': {
    summary: 'The bookables that the user may read or book for others, oldest first',
    access: 'staff',
    query: Type.Object({ ...pageQuery, ...populateQuery, type: Type.Optional(BookableType) }),
    response: Type.Array(Bookable),
  },
  'GET /api/{tenantId}/bookables/{id}': {
    summary: 'One bookable',
    access: 'staff',
    query: Type.Object(populateQuery),
    response: Bookable,
  },
  'GET /api/{tenantId}/bookables/{id}/history': {
    summary: "A bookable's changes, oldest first",
    access: { area, actions: ['read'] },
    response: Type.Array(HistoryEntry),
  },
  'PUT /api/{tenantId}/bookables': {
    summary: 'Create or save a bookable',
    access: { area, actions: ['create', 'update'] },
    body: BookablePatch,
    response: Bookable,
  },
  'DELETE /api/{tenantId}/bookables/{id}': {
    summary: 'Delete a bookable that has no future bookings',
    access: { area, actions: ['delete'] },
    query: Type.Object({ version: Type.Optional(version) }),
  },
  'GET /api/{tenantId}/bookables/count/check': {
    summary: 'Whether another bookable may be made public',
    access: 'staff',
    response: Type.Boolean(),
  },
  'GET /api/{tenantId}/bookables/_meta/tags': {
    summary: 'The tags in use',
    access: 'staff',
    response: Type.Array(Type.String()),
  },
  'GET /api/{tenantId}/bookables/_meta/flags': {
    summary: 'The flags in use',
    access: 'staff',
    response: Type.Array(Type.String()),
  },
});
