import * as Type from 'typebox';
import type { Static } from 'typebox';
import { declareEndpoints } from '../endpoint.ts';
import { date, flag, id, instant, nullable, requiredText } from '../schema.ts';

/** What a feed is about: exactly one of the two. */
export const FeedSubject = Type.Object({
  bookableId: Type.Optional(id('Buchungsobjekt')),
  customerId: Type.Optional(id('Kunde')),
});
export type FeedSubject = Static<typeof FeedSubject>;

const feedFields = {
  label: requiredText('Für wen', 100),
  withNames: flag('Namen der Buchenden zeigen', { default: false }),
};

export const CalendarFeedInput = Type.Object({ ...FeedSubject.properties, ...feedFields });
export type CalendarFeedInput = Static<typeof CalendarFeedInput>;

export const CalendarFeed = Type.Object({
  id: id('ID'),
  ...feedFields,
  url: nullable(Type.String(), { description: 'The secret address; null if it was stored under another SECRET_KEY' }),
  maker: nullable(Type.String(), { description: 'The name of who made it; null once that account is deleted' }),
  isActive: Type.Boolean({ description: 'It answers only while its maker may read all bookings' }),
  timeCreated: instant('Erstellt am'),
});
export type CalendarFeed = Static<typeof CalendarFeed>;

const area = 'manageBookings';

export const calendarFeedEndpoints = declareEndpoints({
  'GET /api/{tenantId}/calendar-feeds': {
    summary: 'The feeds of one bookable or one customer. Needs the right to read all bookings',
    access: { area, actions: ['read'] },
    query: FeedSubject,
    response: Type.Array(CalendarFeed),
  },
  'POST /api/{tenantId}/calendar-feeds': {
    summary: 'Make a feed with a secret address. Needs the right to update all bookings',
    access: { area, actions: ['update'] },
    tokenUse: 'refused',
    body: CalendarFeedInput,
    response: CalendarFeed,
  },
  'DELETE /api/{tenantId}/calendar-feeds/{id}': {
    summary: 'Withdraw a feed; its address stops working',
    access: { area, actions: ['update'] },
  },
  'GET /api/calendar-feeds/{token}/belegung.ics': {
    summary: 'A feed, for a calendar program',
    access: 'public',
    produces: 'text/calendar',
  },
  'GET /belegungsplan/{id}': {
    summary: "A public offer's week as a page without personal data, which any site may embed",
    access: 'public',
    query: Type.Object({ date: Type.Optional(date('Tag', { description: 'A day of the week; left out, today' })) }),
    produces: 'text/html',
  },
});
