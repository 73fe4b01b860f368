import type { Static } from 'typebox';
import * as Type from 'typebox';
import { tillMethodLabels } from '../../domain/box-office.ts';
import { declareEndpoints } from '../endpoint.ts';
import { cursorQuery, euros, id, instant, labelled, nullable, text } from '../schema.ts';
import { Basket } from './bookings.ts';

const method = labelled('Zahlungsart', tillMethodLabels);
const expectedPriceEur = Type.Optional(euros('Betrag', { description: 'As the seller saw it; any other is a 409' }));

export const BoxOfficeEvent = Type.Object({
  id: Type.String(),
  name: Type.String(),
  timeBegin: instant('Beginn'),
  timeEnd: instant('Ende'),
});
export type BoxOfficeEvent = Static<typeof BoxOfficeEvent>;

export const TillSale = Type.Object({
  id: Type.String(),
  bookingId: Type.String(),
  time: instant('Zeit'),
  method,
  text: Type.String({ description: 'Its tickets' }),
  totalEur: Type.Number({ description: 'Below 0 for a refund' }),
  receiptNumber: nullable(Type.String()),
  isReservation: Type.Boolean({ description: 'It was booked before, and only paid here' }),
  isRefund: Type.Boolean(),
  isTakenBack: Type.Boolean(),
  isCancelled: Type.Boolean({ description: 'Its booking is' }),
});
export type TillSale = Static<typeof TillSale>;

const takings = { cashEur: Type.Number(), cardEur: Type.Number() };

/** Less the refunds, and without what was taken back. They are frozen when the till is closed. */
export const TillSums = Type.Object({
  ...takings,
  tickets: Type.Array(Type.Object({ title: Type.String(), amount: Type.Integer(), ...takings })),
  reservations: Type.Array(Type.Object({ bookingId: Type.String(), ...takings })),
  refunds: Type.Array(
    Type.Object({
      bookingId: Type.String(),
      cashReference: nullable(Type.String(), { description: 'Of the till that sold it' }),
      ...takings,
    }),
  ),
  accounts: Type.Array(
    Type.Object({ budgetAccount: Type.String(), costCentre: Type.String(), taxRate: Type.Number(), ...takings }),
  ),
  takenBack: Type.Array(Type.Pick(TillSale, ['bookingId', 'time', 'method', 'text', 'totalEur'])),
});
export type TillSums = Static<typeof TillSums>;

export const TillHead = Type.Object({
  id: Type.String({ description: 'Its number, such as `AK-2027-00001`' }),
  eventId: Type.String(),
  eventName: Type.String(),
  seller: Type.String({ description: 'Empty once their account is deleted' }),
  isOwn: Type.Boolean(),
  cashReference: nullable(Type.String(), { description: 'Under which the treasury gets its sales' }),
  timeOpened: instant('Geöffnet am'),
  closing: nullable(
    Type.Object({
      time: instant('Abgeschlossen am'),
      ...takings,
      floatEur: Type.Number(),
      countedEur: Type.Number(),
      handInEur: Type.Number(),
      topUpEur: Type.Number({ description: 'What is missing of the change' }),
      differenceEur: Type.Number({ description: 'Below 0, cash is missing' }),
      note: Type.String(),
    }),
  ),
});
export type TillHead = Static<typeof TillHead>;

export const Till = Type.Object({
  ...TillHead.properties,
  sums: TillSums,
  sales: Type.Array(TillSale, { description: 'The latest first' }),
});
export type Till = Static<typeof Till>;

export const Reservation = Type.Object({
  bookingId: Type.String(),
  name: Type.String(),
  text: Type.String(),
  openEur: Type.Number(),
});
export type Reservation = Static<typeof Reservation>;

export const DueRefund = Type.Object({
  bookingId: Type.String(),
  name: Type.String(),
  text: Type.String({ description: 'Its tickets, as they were paid' }),
  method,
  refundEur: Type.Number(),
});
export type DueRefund = Static<typeof DueRefund>;

export const BoxOffice = Type.Object({
  event: BoxOfficeEvent,
  obstacle: Type.String({ description: 'Why nothing is on sale, or empty' }),
  seatsLeft: nullable(Type.Integer(), { description: 'Null is unlimited' }),
  tickets: Type.Array(Type.Object({ bookableId: Type.String(), title: Type.String(), priceEur: Type.Number() })),
  reservations: Type.Array(Reservation, { description: 'Released, unpaid, and not on invoice' }),
  refunds: Type.Array(DueRefund, { description: 'Paid at a till, and cancelled since in whole or in part' }),
  till: Type.Union([Till, Type.Null()], { description: "The caller's open one" }),
});
export type BoxOffice = Static<typeof BoxOffice>;

export const TillSaleInput = Type.Object({ bookableItems: Basket, method, expectedPriceEur });
export type TillSaleInput = Static<typeof TillSaleInput>;

export const TillPayment = Type.Object({ bookingId: id('Buchung'), method, expectedPriceEur });
export type TillPayment = Static<typeof TillPayment>;

export const TillClosing = Type.Object({
  floatEur: euros('Wechselgeld zu Beginn', { default: 0, 'x-messages': {} }),
  countedEur: euros('Gezähltes Bargeld', { description: 'With the change', 'x-messages': {} }),
  note: text('Bemerkung', 500, { default: '', description: 'Needed where the count differs' }),
  expectedCashEur: Type.Optional(
    euros('Bareinnahmen', { minimum: -10_000_000, description: 'As the caller saw them; others are a 409' }),
  ),
});
export type TillClosing = Static<typeof TillClosing>;

const area = 'manageFinances';
const selling = { area, actions: ['create'] } as const;
const reading = { area, actions: ['create', 'read'] } as const;

export const boxOfficeEndpoints = declareEndpoints({
  'GET /api/{tenantId}/box-office': {
    summary: 'The events that have tickets on sale, the next first',
    access: reading,
    response: Type.Array(BoxOfficeEvent),
  },
  'GET /api/{tenantId}/events/{id}/box-office': {
    summary: "An event's tickets, unpaid reservations and due refunds, and the caller's open till",
    access: selling,
    response: BoxOffice,
  },
  'POST /api/{tenantId}/events/{id}/box-office/quote': {
    summary: 'What some tickets cost together',
    access: selling,
    body: Type.Object({ bookableItems: Basket }),
    response: Type.Object({ priceEur: Type.Number() }),
  },
  'POST /api/{tenantId}/events/{id}/box-office/sales': {
    summary: "Sell tickets to nobody by name, paid at once. The first sale opens the caller's till",
    access: selling,
    body: TillSaleInput,
    response: TillSale,
  },
  'POST /api/{tenantId}/events/{id}/box-office/payments': {
    summary: "Take what is open on a reservation into the caller's till",
    access: selling,
    body: TillPayment,
    response: TillSale,
  },
  'POST /api/{tenantId}/events/{id}/box-office/refunds': {
    summary: "Pay what is to be refunded for a booking that was paid at a till, out of the caller's till",
    access: selling,
    body: TillPayment,
    response: TillSale,
  },
  'GET /api/{tenantId}/till-sales/{id}/tickets': {
    summary: "A sale's valid tickets",
    access: reading,
    produces: 'application/pdf',
  },
  'POST /api/{tenantId}/till-sales/{id}/take-back': {
    summary: "Reverse a payment or refund in an open till. A sale's booking is cancelled, unless it was a reservation",
    access: selling,
    response: TillSale,
  },
  'POST /api/{tenantId}/till-sales/{id}/switch-method': {
    summary: 'Enter a sale or refund again as paid by card in place of cash, or the other way round. Its tickets stay',
    access: selling,
    response: TillSale,
  },
  'GET /api/{tenantId}/tills': {
    summary: 'The tills, the latest first',
    access: reading,
    query: Type.Object(cursorQuery),
    response: Type.Array(TillHead),
  },
  'GET /api/{tenantId}/tills/{id}': { summary: 'A till with its sums and sales', access: reading, response: Till },
  'POST /api/{tenantId}/tills/{id}/close': {
    summary: 'Close a till for good, with the cash that was counted',
    access: { area, actions: ['create', 'update'] },
    body: TillClosing,
    response: Till,
  },
});
