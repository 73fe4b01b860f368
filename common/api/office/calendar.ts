import type { Static } from 'typebox';
import * as Type from 'typebox';
import { Effects } from '../booking/booking-desk.ts';
import { Basket, Booking, BookingFilter } from '../booking/bookings.ts';
import { declareEndpoints } from '../endpoint.ts';
import { count, date, euros, flag, id, instant, nullable, oneOf, seenVersion } from '../schema.ts';

const period = { timeBegin: instant('Von'), timeEnd: instant('Bis') };

/** As much of a booking as it takes to draw and to move it. */
export const CalendarEntry = Type.Object({
  ...Type.Pick(Booking, ['id', 'state', 'color', 'priceEur', 'isPriceManual', 'recurringBookingId', 'version'])
    .properties,
  optionUntil: Type.Optional(date('Option bis', { description: 'Only on a request that is held as an option' })),
  ...period,
  booker: Type.String({ description: 'The company, else the name' }),
  title: Type.String({ description: 'What is booked' }),
  items: Type.Array(Type.Object({ bookableId: id('Buchungsobjekt'), amount: count('Anzahl') })),
  bufferMs: Type.Object({ before: Type.Integer(), after: Type.Integer() }, { description: 'The longest of its items' }),
  isMovable: Type.Boolean(),
});
export type CalendarEntry = Static<typeof CalendarEntry>;

/** What is drawn behind the bookings, in every view. */
export const CalendarSpan = Type.Object({
  kind: oneOf('Art', ['closed', 'taken', 'buffer', 'holiday', 'event', 'closure', 'hostedEvent']),
  ...period,
  bookableId: nullable(id('Buchungsobjekt'), { description: 'Null for what concerns the whole tenant' }),
  label: Type.String(),
  causeIds: Type.Optional(
    Type.Array(id('Buchungsobjekt'), { description: 'Set where it follows from the use of these other bookables' }),
  ),
});
export type CalendarSpan = Static<typeof CalendarSpan>;

export const PlanRoom = Type.Object({
  id: id('Buchungsobjekt'),
  title: Type.String(),
  depth: Type.Integer({ description: 'A part follows its whole, one level deeper' }),
  relatedBookableIds: Type.Array(id('Teil')),
  group: Type.String({ description: 'That of its hall in the saved view, or empty' }),
});
export type PlanRoom = Static<typeof PlanRoom>;

export const CalendarQuery = Type.Object({
  ...BookingFilter.properties,
  ...period,
  plan: Type.Optional(flag('Belegungsplan', { description: 'Also the rooms, each with its spans' })),
  planViewId: Type.Optional(id('Ansicht', { description: 'The plan has only the halls of this saved view' })),
});
export type CalendarQuery = Static<typeof CalendarQuery>;

export const Calendar = Type.Object({
  entries: Type.Array(CalendarEntry),
  completeUntil: nullable(instant('Vollständig bis'), { description: 'Set where later entries had to be left out' }),
  rooms: Type.Array(PlanRoom),
  spans: Type.Array(CalendarSpan),
});
export type Calendar = Static<typeof Calendar>;

const EntryMove = Type.Object({
  bookingId: id('Buchung'),
  version: seenVersion,
  ...period,
  bookableItems: Basket,
  priceEur: Type.Optional(euros('Preis', { description: 'Left out, the booking is priced anew' })),
  withAddOns: Type.Optional(
    flag('Mit Zusatzbuchungen', { description: 'Mandatory add-ons come with a new offer, and go with a former one' }),
  ),
});
export type EntryMove = Static<typeof EntryMove>;

const MovePreview = Type.Object({
  bookableItems: Basket,
  title: Type.String({ description: 'What would be booked' }),
  priceEur: euros('Preis'),
  effects: Effects,
});
export type MovePreview = Static<typeof MovePreview>;

export const calendarEndpoints = declareEndpoints({
  'GET /api/{tenantId}/calendar': {
    summary: 'The requested and released bookings of up to six weeks, and what lies behind them',
    access: { area: 'manageBookings', actions: ['read'] },
    query: CalendarQuery,
    response: Calendar,
  },
  'POST /api/{tenantId}/calendar/move-preview': {
    summary: 'What would follow from giving a booking another time or room; nothing is stored',
    access: { area: 'manageBookings', actions: ['update'] },
    body: EntryMove,
    response: MovePreview,
  },
});
