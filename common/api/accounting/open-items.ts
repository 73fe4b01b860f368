import * as Type from 'typebox';
import type { Static } from 'typebox';
import { openItemStatuses } from '../../domain/open-items.ts';
import { declareEndpoints } from '../endpoint.ts';
import { count, cursorQuery, date, id, instant, nullable, oneOf, text } from '../schema.ts';
import { financeAccess, signedEuros } from './documents.ts';
import { Claims, expectedBalanceEur } from './ledger.ts';

const status = oneOf('Status', openItemStatuses);

/** While it lasts, the claim is neither reminded of nor dunned. */
export const DunningHold = Type.Object({ reason: Type.String(), until: nullable(date('Bis einschließlich')) });
export type DunningHold = Static<typeof DunningHold>;

/** What is still owed on an invoice, with its dunning fees. Without one: on a series, or on a single booking. */
export const OpenItem = Type.Object({
  id: Type.String({ description: 'Names it in `itemIds`' }),
  status,
  customerId: id('Kunde'),
  name: Type.String(),
  text: Type.String({ description: 'Its first charge, where it concerns no booking' }),
  invoiceNumber: nullable(Type.String()),
  dueDate: nullable(date('Fällig am'), { description: "The invoice's; without one, the day of the booking" }),
  bookingIds: Type.Array(Type.String(), { description: 'Those that are not settled, earliest first' }),
  balanceEur: Type.Number({ description: 'Below 0 where a refund is due' }),
  reminderCount: count('Erinnerungen'),
  timeReminded: nullable(instant('Zuletzt erinnert')),
  hold: nullable(DunningHold),
});
export type OpenItem = Static<typeof OpenItem>;

export const OpenItemFilter = Type.Partial(
  Type.Object({
    status,
    customerId: id('Kunde'),
    search: text('Suche', 200, {
      description: 'The start of a name, or the number of a customer, an invoice or a booking',
    }),
  }),
);
export type OpenItemFilter = Static<typeof OpenItemFilter>;

export const OpenSum = Type.Object({ status, count: Type.Integer(), balanceEur: signedEuros('Summe') });
export type OpenSum = Static<typeof OpenSum>;

/** If the claims differ from what the caller says it saw, the answer is 409. */
export const ReminderInput = Type.Object({
  ...Claims.properties,
  expectedBalanceEur,
  expectedTimeReminded: Type.Optional(nullable(instant('Zuletzt erinnert'))),
});
export type ReminderInput = Static<typeof ReminderInput>;

export const Reminded = Type.Object({
  sentCount: count('Gesendet'),
  withoutMail: Type.Array(Type.String(), { description: 'The names of those who have no mail address' }),
});
export type Reminded = Static<typeof Reminded>;

const { read } = financeAccess;

export const openItemEndpoints = declareEndpoints({
  'GET /api/{tenantId}/open-items': {
    summary: 'What is unpaid or due for refund, oldest first',
    access: read,
    query: Type.Object({ ...OpenItemFilter.properties, ...cursorQuery }),
    response: Type.Array(OpenItem),
  },
  'GET /api/{tenantId}/open-items/sums': {
    summary: 'The open items, summed by status',
    access: read,
    response: Type.Array(OpenSum),
  },
});
