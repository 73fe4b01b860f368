import type { Static } from 'typebox';
import * as Type from 'typebox';
import { declareEndpoints } from '../endpoint.ts';
import { OfferFees } from '../offers/fees.ts';
import { date, euros, flag, id, nullable, percent, requiredText, seenVersion, text } from '../schema.ts';
import { Booking } from './bookings.ts';

const reason = requiredText('Begründung', 500);

/** With `lineId` it changes that line, and without it adds one. */
export const PriceLineChange = Type.Object({
  lineId: Type.Optional(text('Position', 200)),
  totalEur: nullable(euros('Betrag'), {
    description: 'Gross. 0 waives the line; null takes a change back, or removes an added line',
  }),
  reason,
  ...Type.Partial(
    Type.Object({
      name: requiredText('Bezeichnung', 100, { description: 'This and the next two are for a new line' }),
      taxRate: percent('MwSt.'),
      isDeposit: flag('Kaution'),
    }),
  ).properties,
  version: seenVersion,
});
export type PriceLineChange = Static<typeof PriceLineChange>;

export const OfferFeesQuery = Type.Partial(
  Type.Object({
    date: date('Tag', { description: 'Left out, today' }),
    feeGroupId: id('Tarifgruppe', { description: 'A group that the visitor claims' }),
    customerId: text('Buchen für', 64, {
      description: "One of the signed-in visitor's customers, or `self`; left out, as a checkout without it",
    }),
  }),
);
export type OfferFeesQuery = Static<typeof OfferFeesQuery>;

const update = { area: 'manageBookings', actions: ['update'] } as const;

export const bookingFeeEndpoints = declareEndpoints({
  'GET /api/{tenantId}/bookables/{id}/fees': {
    summary: 'The fees of an offer that apply to this visitor',
    access: 'public',
    query: OfferFeesQuery,
    response: OfferFees,
  },
  'POST /api/{tenantId}/bookings/{id}/price-lines': {
    summary: "Change, waive or add one line of a booking's price",
    access: update,
    body: PriceLineChange,
    response: Booking,
  },
  'POST /api/{tenantId}/bookings/{id}/waive-cancellation-fee': {
    summary: 'Take back the fee that was charged for a cancellation',
    access: update,
    body: Type.Object({ reason, version: seenVersion }),
    response: Booking,
  },
});
