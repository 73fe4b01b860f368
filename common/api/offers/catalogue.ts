import * as Type from 'typebox';
import type { Static } from 'typebox';
import { declareEndpoints } from '../endpoint.ts';
import {
  count,
  date,
  euros,
  flag,
  id,
  instant,
  list,
  nullable,
  pageQuery,
  percent,
  text,
  timeOfDay,
} from '../schema.ts';
import { BookableType, labels, offerFields } from './bookables.ts';
import { FreeDates } from './free-times.ts';
import { AskedQuestion } from './questions.ts';

/** A bookable as a visitor sees it. Attachments, parts and add-ons that this visitor may not see are left out. */
export const Offer = Type.Object({
  id: id('ID'),
  tenantId: id('Mandant'),
  tenantName: Type.String(),
  ...offerFields,
  parent: nullable(id('Teil von')),
  startingFee: nullable(
    Type.Object({
      eur: euros('Preis', { description: 'Gross' }),
      unit: Type.String({ description: 'Such as `Std.`; empty for a price for the whole booking' }),
      isFrom: flag('Ab', { description: 'It can cost more' }),
      taxRate: percent('MwSt.'),
    }),
    { description: 'Set where a fee schedule prices it today, and its own price fields do not hold' },
  ),
  questions: Type.Array(AskedQuestion, { description: 'What its checkout asks besides the contact fields' }),
  openRounds: Type.Array(Type.Object({ firstDay: Type.String(), lastDay: Type.String() }), {
    description: 'The seasons that are being shared out, and whose hours cannot be booked until they are published',
  }),
  isFreeForViewer: flag('Für Sie kostenfrei'),
  freeTimes: Type.Optional(
    Type.Object(
      { ...FreeDates.properties, first: Type.Object({ timeBegin: instant('Beginn'), timeEnd: instant('Ende') }) },
      { description: 'In a list that was asked for a time. `first` is that time on the first free day' },
    ),
  ),
});
export type Offer = Static<typeof Offer>;

export const AvailabilitySlot = Type.Object({
  timeBegin: instant('Von'),
  timeEnd: instant('Bis'),
  available: Type.Boolean(),
});
export type AvailabilitySlot = Static<typeof AvailabilitySlot>;

export const OfferFilter = Type.Object({
  ...pageQuery,
  type: Type.Optional(list('Typ', BookableType)),
  tags: Type.Optional(labels('Tags')),
  search: Type.Optional(text('Suche')),
  date: Type.Optional(date('Tag', { description: 'Only what can still be booked for this day' })),
  startTime: Type.Optional(
    timeOfDay('Beginn', { description: 'With `date` and `endTime`: bookable for just this time' }),
  ),
  endTime: Type.Optional(timeOfDay('Ende')),
  endDate: Type.Optional(date('Jede Woche bis', { description: 'That time week after week; the freest come first' })),
  withEventTickets: Type.Optional(
    flag('Mit Tickets', { description: 'False leaves out the tickets of public events' }),
  ),
});
export type OfferFilter = Static<typeof OfferFilter>;

export const MAX_AVAILABILITY_DAYS = 400;

export const catalogueEndpoints = declareEndpoints({
  'GET /api/catalogue': {
    summary: 'The offers of all tenants that this visitor may see, by title',
    access: 'public',
    query: OfferFilter,
    response: Type.Array(Offer),
  },
  'GET /api/catalogue/{id}': { summary: 'One offer of any tenant', access: 'public', response: Offer },
  'GET /api/{tenantId}/bookables/public': {
    summary: "The tenant's offers that this visitor may see, by title",
    access: 'public',
    query: OfferFilter,
    response: Type.Array(Offer),
  },
  'GET /api/{tenantId}/bookables/public/{id}': { summary: 'One offer', access: 'public', response: Offer },
  'GET /api/{tenantId}/bookables/{id}/availability': {
    summary: 'When the offer is open and free, over whole local days, gap-free and merged',
    access: 'public',
    query: Type.Object({
      startDate: date('Erster Tag'),
      endDate: date('Letzter Tag'),
      amount: Type.Optional(count('Anzahl', { minimum: 1 })),
    }),
    response: Type.Array(AvailabilitySlot),
  },
  'GET /api/{tenantId}/bookables/{id}/remaining': {
    summary: 'How many are left in a period, or of stock; null is unlimited',
    access: 'public',
    query: Type.Object({ timeBegin: Type.Optional(instant('Beginn')), timeEnd: Type.Optional(instant('Ende')) }),
    response: Type.Object({ remaining: nullable(Type.Integer()) }),
  },
});
