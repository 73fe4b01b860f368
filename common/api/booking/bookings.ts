import type { Static } from 'typebox';
import * as Type from 'typebox';
import { billings } from '../../domain/billing.ts';
import { bookingStates, cancellationCauses } from '../../domain/booking-state.ts';
import { paymentMethods, paymentProviders } from '../../domain/payment-methods.ts';
import { declareEndpoints } from '../endpoint.ts';
import { Attachment, BookableType, offerFields } from '../offers/bookables.ts';
import { Contact, internalNote } from '../people/contact.ts';
import { HistoryEntry } from '../platform/history.ts';
import {
  count,
  cursorQuery,
  date,
  euros,
  flag,
  id,
  idOnSave,
  instant,
  list,
  mail,
  nullable,
  oneOf,
  percent,
  populateQuery,
  seenVersion,
  text,
  timeOfDay,
  version,
} from '../schema.ts';
import { answerFields, Answers } from './answers.ts';
import { couponCode, UsedCoupon } from './coupons.ts';
import { bookingFeeFields, ownFeeGroupId } from './price-lines.ts';
import { recurrenceOnSave, SeriesPlan } from './recurrence.ts';

export { Contact };

export const NO_ITEM = 'Mindestens ein Buchungsobjekt ist erforderlich.';

export const Basket = list(
  'Buchungsobjekte',
  Type.Object({ bookableId: id('Buchungsobjekt'), amount: count('Anzahl', { minimum: 1, default: 1 }) }),
  50,
  { minItems: 1, 'x-messages': { minItems: NO_ITEM, required: NO_ITEM } },
);
export type Basket = Static<typeof Basket>;

/** Both are null on a booking of stock. */
export const periodFields = { timeBegin: nullable(instant('Beginn')), timeEnd: nullable(instant('Ende')) };

/** The bookable as it was when it was booked. */
export const BookableSnapshot = Type.Object({
  id: id('ID'),
  title: Type.String(),
  description: Type.String({ description: 'The start of the description, as plain text' }),
  type: BookableType,
  eventId: offerFields.eventId,
  location: Type.String(),
  priceType: offerFields.priceType,
  priceEur: euros('Preis', { description: "The price category's price" }),
  fixedPrice: Type.Boolean(),
  attachments: Type.Array(Attachment),
  cancellationDeadlineHours: Type.Optional(
    Type.Integer({ description: 'Set where a closure moved it: the deadline of the room that was booked' }),
  ),
});
export type BookableSnapshot = Static<typeof BookableSnapshot>;

export const BookingItem = Type.Object({
  bookableId: id('Buchungsobjekt'),
  amount: count('Anzahl'),
  userGrossPriceEur: euros('Einzelpreis', { description: 'Gross, for one unit over the whole period' }),
  totalEur: euros('Summe', { description: 'Gross, after any discount; the items add up to `priceEur`' }),
  discountEur: euros('Rabatt'),
  taxRate: percent('MwSt.'),
  bookable: BookableSnapshot,
});
export type BookingItem = Static<typeof BookingItem>;

export const BookingAttachment = Type.Object({
  title: Type.String(),
  type: Type.String(),
  url: Type.String(),
  accepted: Type.Boolean(),
  timeCreated: instant('Erstellt am'),
});
export type BookingAttachment = Static<typeof BookingAttachment>;

/** The rental of one compartment. */
export const LockerRental = Type.Object({
  key: Type.String({ description: 'Names it within its booking' }),
  bookableId: Type.String(),
  lockerSystem: Type.String(),
  id: Type.String({ description: 'The product id; empty until it is being started' }),
  processId: Type.String({ description: "The locker system's name for the rental; empty until it has started" }),
  state: oneOf('Status', ['waiting', 'starting', 'active', 'manual', 'failed', 'uncertain'], {
    description: '`uncertain`: the system did not answer, so the rental may or may not have started',
  }),
  isEnding: flag('Wird beendet', { description: 'It is no longer wanted, and goes once it has ended' }),
  timeChanged: instant('Geändert am'),
  timeBegin: instant('Beginn'),
  timeEnd: instant('Ende'),
  mail: Type.String(),
  error: Type.String({ description: 'Why it could not be started or ended' }),
});
export type LockerRental = Static<typeof LockerRental>;

/** A booking as its booker sees it. */
export const OwnBooking = Type.Object({
  id: Type.String({ description: 'The booking number, `XXXX-XXXX`; empty in a simulation' }),
  tenantId: id('Mandant'),
  timeCreated: instant('Erstellt am'),
  ...periodFields,
  state: oneOf('Status', bookingStates),
  isCommitted: flag('Freigegeben'),
  isRejected: flag('Abgelehnt'),
  isPayed: flag('Bezahlt'),
  rejectionReason: Type.String(),
  recurringBookingId: nullable(Type.String({ description: 'The series that it is a date of' })),
  bookableItems: Type.Array(BookingItem),
  couponCode,
  coupon: nullable(UsedCoupon),
  priceEur: euros('Preis', { description: 'Gross' }),
  vatIncludedEur: euros('Enthaltene MwSt.'),
  taxes: Type.Array(Type.Object({ rate: percent('MwSt.'), netEur: euros('Netto'), taxEur: euros('Steuer') })),
  ...bookingFeeFields,
  paidEur: euros('Gezahlt'),
  forgivenEur: euros('Ausgebucht', { description: 'Written off or waived; it counts towards `isPayed`' }),
  holdUntil: nullable(instant('Reserviert bis'), {
    description: 'When it lapses, while it waits for its online payment or, if unproved, for its mailed link',
  }),
  optionUntil: nullable(date('Option bis'), { description: 'The last day on which a request is held as an option' }),
  isUnproved: flag('Adresse unbestätigt', {
    description: "A guest's booking that stays a request until the link in its mail is used or a clerk releases it",
  }),
  paymentProvider: nullable(oneOf('Zahlungsanbieter', paymentProviders)),
  paymentMethod: nullable(oneOf('Zahlungsart', paymentMethods)),
  ...Contact.properties,
  ...answerFields,
  attachments: Type.Array(BookingAttachment),
});
export type OwnBooking = Static<typeof OwnBooking>;

const color = text('Farbe', 50, {
  pattern: '^(#[0-9a-fA-F]{6})?$',
  'x-messages': { pattern: 'Bitte geben Sie die Farbe mit sechs Hexadezimalziffern an, etwa #0099DB.' },
});

/** A booking as staff see it. */
export const Booking = Type.Object({
  ...OwnBooking.properties,
  cancellationCause: nullable(oneOf('Anlass', cancellationCauses)),
  billing: nullable(oneOf('Abrechnung', billings), {
    description: 'Null follows the customer, and bills a series collectively',
  }),
  lockerInfo: Type.Array(LockerRental),
  isPriceManual: flag('Preis von Hand gesetzt'),
  feeGroupId: ownFeeGroupId,
  customerId: id('Kunde'),
  assignedUserId: nullable(Type.String()),
  assignedUserGroupIds: Type.Array(Type.String(), { description: 'The groups that the booker is in' }),
  ownerUserId: nullable(Type.String()),
  workflowStateId: nullable(id('Workflow-Status'), { description: "A state's id, `archive`, or null for the backlog" }),
  workflowStatus: nullable(Type.Object({ id: Type.String(), name: Type.String(), added: instant('Seit') })),
  internalNote,
  color,
  can: Type.Object(
    { update: Type.Boolean(), delete: Type.Boolean(), manageMoney: Type.Boolean() },
    { description: "The reader's rights on it" },
  ),
  version,
});
export type Booking = Static<typeof Booking>;

/** A field that is left out keeps its stored value. Without `priceEur` the booking is priced like a checkout. */
export const BookingInput = Type.Object({
  bookableItems: Basket,
  id: idOnSave,
  recurringBooking: recurrenceOnSave,
  ...Type.Partial(
    Type.Object({
      ...periodFields,
      ...Contact.properties,
      answers: Answers,
      priceEur: nullable(euros('Preis')),
      couponCode,
      isCommitted: Booking.properties.isCommitted,
      isRejected: Booking.properties.isRejected,
      isPayed: flag('Bezahlt', {
        description: 'Turned on, it records a payment of what is open. Turned off, it reverses the payments by hand',
      }),
      movesPayments: flag('Zahlungen mitnehmen', {
        description:
          'With another `customerId`: what was paid goes along. Otherwise it stays with the payer as a credit',
      }),
      paymentProvider: Booking.properties.paymentProvider,
      paymentMethod: Booking.properties.paymentMethod,
      billing: Booking.properties.billing,
      workflowStateId: Booking.properties.workflowStateId,
      feeGroupId: ownFeeGroupId,
      customerId: nullable(id('Kunde')),
      assignedUserId: nullable(mail('Buchende Person')),
      internalNote,
      color,
      version,
    }),
  ).properties,
});
export type BookingInput = Static<typeof BookingInput>;

/** On the wire a stored booking can leave out its items too. */
export const BookingSave = Type.Object({
  ...BookingInput.properties,
  bookableItems: Type.Optional(Basket),
  expectedPriceEur: Type.Optional(
    euros('Angezeigter Preis', {
      description: 'The total that the clerk saw, of a series for all dates; any other is a 409',
    }),
  ),
});
export type BookingSave = Static<typeof BookingSave>;

export const SavedBooking = Type.Object({
  ...Booking.properties,
  series: Type.Optional(SeriesPlan),
  warnings: Type.Array(Type.String(), { description: 'The limits for visitors that this booking goes past' }),
});
export type SavedBooking = Static<typeof SavedBooking>;

export const BookingFilter = Type.Partial(
  Type.Object({
    status: list('Status', oneOf('Status', [...bookingStates, 'ausstehend', 'freigegeben', 'abgelehnt', 'storniert'])),
    isPayed: flag('Bezahlt', {
      description: 'Without `status`, `false` leaves out declined and cancelled bookings',
      'x-words': { bezahlt: true, ausstehend: false },
    }),
    bookable: list('Buchungsobjekt', id('Buchungsobjekt')),
    bookableType: list('Typ', BookableType),
    timeBegin: instant('Von', { description: 'Bookings that end after this' }),
    timeEnd: instant('Bis', { description: 'Bookings that begin before this' }),
    weekdays: list('Wochentage', count('Wochentag', { maximum: 6 }), 7, {
      description: 'Bookings that touch any of them; 0 is Sunday',
    }),
    startTime: timeOfDay('Uhrzeit ab', { description: 'Bookings that touch the hours from here to `endTime`' }),
    endTime: timeOfDay('Uhrzeit bis', { description: 'At or before `startTime`, it lies on the next day' }),
    search: text('Suche', 200, {
      description: 'Every word must match, as a prefix or with one typo. Phone and document numbers are found too',
    }),
    users: list('Benutzer', mail('Benutzer')),
    userGroup: list('Benutzergruppe', id('Benutzergruppe')),
    workflowColumn: list('Spalte', id('Spalte'), 100, {
      description: 'Ids of workflow states, `backlog` or `archive`',
    }),
    customerId: id('Kunde'),
    feeGroup: list('Tarifgruppe', id('Tarifgruppe'), 100, {
      description: "The group that a schedule priced it for; without a schedule its own, or else its customer's",
    }),
    isOption: flag('Option', { description: 'Requests that are held for their booker until a day' }),
    recurringBookingId: id('Wiederkehrende Buchung'),
    eventId: id('Veranstaltung'),
    isBookable: flag('Buchbar'),
    isPublic: flag('Öffentlich sichtbar'),
    allowRecurringBooking: flag('Wiederkehrende Buchungen erlaubt'),
    autoCommitBooking: flag('Automatische Freigabe'),
    tags: list('Tags', text('Tag', 50), 50, { description: 'Bookings of a bookable with any of them' }),
  }),
);
export type BookingFilter = Static<typeof BookingFilter>;

export const bookingSorts = ['timeCreated', 'timeBegin', 'timeEnd', 'name', 'priceEur'] as const;
export type BookingSort = (typeof bookingSorts)[number];

export const BookingOrder = Type.Object({
  sort: Type.Optional(oneOf('Sortierung', bookingSorts, { description: 'Left out, `timeCreated`' })),
  order: Type.Optional(oneOf('Richtung', ['asc', 'desc'], { description: 'Left out, `desc` for `timeCreated` only' })),
});
export type BookingOrder = Static<typeof BookingOrder>;

export const foldSeries = Type.Optional(
  flag('Serien zusammenfassen', {
    description:
      'Of the dates of a series that pass the filter and share a state, only the first is listed, with `folded`',
  }),
);

/** The dates of a series for which one booking stands in a list. */
const FoldedDates = Type.Object({
  dates: Type.Array(Type.Object({ id: Type.String(), version }), { description: 'In order of time, itself first' }),
  lastTimeEnd: instant('Ende des letzten Termins'),
  priceEur: euros('Preis', { description: 'Of all these dates' }),
  rhythm: Type.String({ description: 'Such as `Jeden Dienstag`' }),
  team: Type.String(),
});

export const ListedBooking = Type.Object({ ...Booking.properties, folded: Type.Optional(FoldedDates) });
export type ListedBooking = Static<typeof ListedBooking>;

export const BookingListQuery = Type.Object({
  foldSeries,
  ...BookingFilter.properties,
  ...BookingOrder.properties,
  ...cursorQuery,
  ...populateQuery,
  public: Type.Optional(flag('Öffentlich')),
});
export type BookingListQuery = Static<typeof BookingListQuery>;

export const BookedTime = Type.Object({ bookableId: id('Buchungsobjekt'), ...periodFields });
export type BookedTime = Static<typeof BookedTime>;

export const Rejection = Type.Object({ reason: Type.Optional(text('Begründung', 2000)) });

export const StaffRejection = Type.Object({
  ...Rejection.properties,
  cause: Type.Optional(
    oneOf('Anlass', ['office', 'customer'], {
      description: '`customer` charges the cancellation fee; left out, `office`',
    }),
  ),
  waivesFee: Type.Optional(flag('Stornogebühr erlassen')),
});
export type StaffRejection = Static<typeof StaffRejection>;

export const onlyRequests = Type.Optional(
  flag('Nur Anfragen', {
    description: 'Refuses a booking that has been declined or cancelled, instead of reviving it',
  }),
);

const area = 'manageBookings';
const read = { area, actions: ['read'] } as const;
const update = { area, actions: ['update'] } as const;
const commit = {
  summary: 'Release a booking',
  access: update,
  query: Type.Object({ onlyRequests, version: seenVersion }),
  response: Booking,
};

export const bookingEndpoints = declareEndpoints({
  'GET /api/{tenantId}/bookings': {
    summary: 'The bookings that the user may read, newest first',
    access: read,
    query: BookingListQuery,
    response: Type.Array(ListedBooking),
    publicVariant: { flag: 'public', response: Type.Array(BookedTime) },
  },
  'GET /api/{tenantId}/bookings/{id}': {
    summary: 'One booking',
    access: read,
    query: Type.Object(populateQuery),
    response: Booking,
  },
  'GET /api/{tenantId}/bookings/{id}/history': {
    summary: "A booking's changes, oldest first",
    access: read,
    response: Type.Array(HistoryEntry),
  },
  'PUT /api/{tenantId}/bookings': {
    summary: 'Create or save a booking; with `simulate=true` nothing is stored',
    access: { area, actions: ['create', 'update'] },
    query: Type.Object({ simulate: Type.Optional(flag('Nur berechnen')) }),
    body: BookingSave,
    response: SavedBooking,
  },
  'POST /api/{tenantId}/bookings/{id}/commit': commit,
  'GET /api/{tenantId}/bookings/{id}/commit': { ...commit, changesState: true },
  'POST /api/{tenantId}/bookings/{id}/reject': {
    summary: 'Decline a request, or cancel a released booking',
    access: update,
    body: Type.Object({ ...StaffRejection.properties, version: seenVersion }),
    response: Booking,
  },
  'DELETE /api/{tenantId}/bookings/{id}': {
    summary: 'Delete a booking that has no payment and no document',
    access: { area, actions: ['delete'] },
    query: Type.Object({ version: seenVersion }),
  },
});
