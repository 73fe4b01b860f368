import * as Type from 'typebox';
import type { Static } from 'typebox';
import { openItemStatuses } from '../../domain/open-items.ts';
import { paymentMethods } from '../../domain/payment-methods.ts';
import { declareEndpoints } from '../endpoint.ts';
import { count, cursorQuery, date, euros, flag, id, instant, list, nullable, oneOf, text } from '../schema.ts';
import { DayRange, signedEuros } from './documents.ts';

const status = oneOf('Status', openItemStatuses);
const method = oneOf('Zahlungsart', paymentMethods);
const bookingIds = list('Buchungen', id('Buchung'), 2000, { minItems: 1 });

/** What is still owed on an invoice. Without one: on a series, or on a single booking. */
export const OpenItem = Type.Object({
  id: Type.String(),
  status,
  customerId: id('Kunde'),
  name: Type.String(),
  invoiceNumber: nullable(Type.String()),
  dueDate: nullable(date('Fällig am'), { description: "The invoice's; without one, the day of the booking" }),
  bookingIds: Type.Array(Type.String(), { description: 'Those that are not settled, earliest first' }),
  balanceEur: Type.Number({ description: 'Below 0 where a refund is due' }),
  reminderCount: count('Erinnerungen'),
  timeReminded: nullable(instant('Zuletzt erinnert')),
});
export type OpenItem = Static<typeof OpenItem>;

export const OpenItemFilter = Type.Partial(
  Type.Object({
    status,
    search: text('Suche', 200, { description: 'A name, or the number of an invoice or booking' }),
  }),
);
export type OpenItemFilter = Static<typeof OpenItemFilter>;

export const OpenSum = Type.Object({ status, count: Type.Integer(), balanceEur: signedEuros('Summe') });
export type OpenSum = Static<typeof OpenSum>;

export const PaymentInput = Type.Object({
  bookingIds,
  amountEur: euros('Betrag', { minimum: 0.01, 'x-messages': { minimum: 'Der Betrag muss größer als 0 sein.' } }),
  date: date('Datum'),
  method,
  ...Type.Partial(
    Type.Object({
      reference: text('Vermerk'),
      isRefund: flag('Erstattung'),
      allowsOverpayment: flag('Überzahlung als Guthaben erfassen'),
      expectedBalanceEur: Type.Number({
        title: 'Offener Betrag',
        description:
          'Price less payments as the caller saw them. If they differ now the answer is 409, so nothing is entered twice',
      }),
    }),
  ).properties,
});
export type PaymentInput = Static<typeof PaymentInput>;

export const Payment = Type.Object({
  id: Type.String(),
  timePaid: instant('Gezahlt am'),
  timeRecorded: nullable(instant('Erfasst am'), { description: 'Null for one that came with an import' }),
  method,
  reference: Type.String(),
  amountEur: signedEuros('Betrag'),
  name: Type.String(),
  recordedBy: nullable(Type.String()),
  shares: Type.Array(Type.Object({ bookingId: Type.String(), amountEur: signedEuros('Anteil') })),
});
export type Payment = Static<typeof Payment>;

/** If the bookings differ from what the caller says it saw, the answer is 409. */
export const ReminderInput = Type.Object({
  bookingIds,
  expectedBalanceEur: Type.Optional(signedEuros('Offener Betrag')),
  expectedTimeReminded: Type.Optional(nullable(instant('Zuletzt erinnert'))),
});
export type ReminderInput = Static<typeof ReminderInput>;

export const Reminded = Type.Object({
  sentCount: count('Gesendet'),
  withoutMail: Type.Array(Type.String(), { description: 'The names of those who have no mail address' }),
});
export type Reminded = Static<typeof Reminded>;

const read = { area: 'manageBookings', actions: ['read'] } as const;
const update = { area: 'manageBookings', actions: ['update'] } as const;

export const openItemEndpoints = declareEndpoints({
  'GET /api/{tenantId}/open-items': {
    summary: 'What is unpaid or due for refund, oldest first; needs the right to read every booking',
    access: read,
    query: Type.Object({ ...OpenItemFilter.properties, ...cursorQuery }),
    response: Type.Array(OpenItem),
  },
  'GET /api/{tenantId}/open-items/sums': {
    summary: 'The open items, summed by status',
    access: read,
    response: Type.Array(OpenSum),
  },
  'POST /api/{tenantId}/open-items/reminders': {
    summary: 'Mail a reminder for what is owed on these bookings, one per invoice or recipient',
    access: update,
    body: ReminderInput,
    response: Reminded,
  },
  'GET /api/{tenantId}/ledger': {
    summary: 'The payments and refunds that were recorded in a period, newest first',
    access: read,
    query: Type.Object({ ...DayRange.properties, ...cursorQuery }),
    response: Type.Array(Payment),
  },
  'GET /api/{tenantId}/bookings/{id}/ledger': {
    summary: "A booking's payments and refunds, oldest first, each with that booking's share only",
    access: read,
    response: Type.Array(Payment),
  },
  'POST /api/{tenantId}/ledger': {
    summary: "Record a payment or a refund for one customer's bookings; it settles the earliest first",
    access: update,
    body: PaymentInput,
  },
  'GET /csv/{tenantId}/payments': {
    summary: 'The payments and refunds that were recorded in a period',
    access: read,
    query: DayRange,
    produces: 'text/csv',
  },
});
