import * as Type from 'typebox';
import type { Static } from 'typebox';
import { chargeKinds, paymentKinds } from '../../domain/ledger.ts';
import { paymentMethods } from '../../domain/payment-methods.ts';
import { declareEndpoints } from '../endpoint.ts';
import {
  cursorQuery,
  date,
  euros,
  flag,
  id,
  instant,
  list,
  nullable,
  oneOf,
  percent,
  requiredText,
  text,
} from '../schema.ts';
import { DayRange, financeAccess, signedEuros } from './documents.ts';

const method = oneOf('Zahlungsart', paymentMethods);
const amountEur = euros('Betrag', { minimum: 0.01, 'x-messages': { minimum: 'Der Betrag muss größer als 0 sein.' } });

/** Names what an action is about. Exactly one field is given. */
export const Claims = Type.Partial(
  Type.Object({
    bookingIds: list('Buchungen', id('Buchung'), 2000, { minItems: 1 }),
    invoiceNumber: id('Rechnungsnummer'),
    itemIds: list('Offene Posten', id('Offener Posten'), 2000, { minItems: 1 }),
    customerId: id('Kunde'),
  }),
);
export type Claims = Static<typeof Claims>;

export const expectedBalanceEur = Type.Optional(
  Type.Number({
    title: 'Offener Betrag',
    description:
      "What the caller saw open on the named claims (for `customerId`, the account's balance). If it differs now the answer is 409",
  }),
);

export const PaymentInput = Type.Object({
  ...Claims.properties,
  amountEur,
  date: date('Datum'),
  method,
  reference: Type.Optional(text('Vermerk')),
  isRefund: Type.Optional(flag('Erstattung')),
  allowsOverpayment: Type.Optional(flag('Überzahlung als Guthaben erfassen')),
  expectedBalanceEur,
});
export type PaymentInput = Static<typeof PaymentInput>;

export const Payment = Type.Object({
  id: Type.String(),
  kind: oneOf('Art', paymentKinds),
  customerId: id('Kunde'),
  timePaid: instant('Gezahlt am'),
  timeRecorded: nullable(instant('Erfasst am'), { description: 'Null for one that came with an import' }),
  method,
  reference: Type.String({ description: 'A note; for a write-off or waiver, its reason' }),
  amountEur: signedEuros('Betrag'),
  name: Type.String({ description: "The payer's name when it was recorded" }),
  recordedBy: nullable(Type.String()),
  shares: Type.Array(Type.Object({ bookingId: Type.String(), amountEur: signedEuros('Anteil') })),
  documentNumber: nullable(Type.String(), { description: 'Its receipt; for money that went back, its Stornorechnung' }),
  reversesId: nullable(Type.String(), { description: 'The payment that this entry takes back' }),
  isReversed: Type.Boolean(),
  isReversible: Type.Boolean({ description: 'It was entered by hand, is no reversal, and has not been reversed' }),
});
export type Payment = Static<typeof Payment>;

export const PaymentFilter = Type.Object({
  ...DayRange.properties,
  kind: Type.Optional(oneOf('Art', paymentKinds, { description: 'Left out, it lists payments and refunds' })),
  search: Type.Optional(text('Suche', 200, { description: "A payer's name or number, or part of the note" })),
});
export type PaymentFilter = Static<typeof PaymentFilter>;

export const Reversal = Type.Partial(Type.Object({ reason: text('Grund') }));
export type Reversal = Static<typeof Reversal>;

export const SetOff = Type.Object({
  ...Claims.properties,
  amountEur: Type.Optional(amountEur),
  expectedBalanceEur,
});
export type SetOff = Static<typeof SetOff>;

export const WriteOff = Type.Object({
  ...Claims.properties,
  kind: oneOf('Art', ['writeOff', 'waiver']),
  reason: requiredText('Grund'),
  amountEur: Type.Optional(amountEur),
  expectedBalanceEur,
});
export type WriteOff = Static<typeof WriteOff>;

const accountFields = Type.Partial(
  Type.Object({
    taxRate: percent('MwSt.'),
    budgetAccount: text('Haushaltsstelle', 50),
    costCentre: text('Kostenstelle', 50),
  }),
).properties;

/** It names a booking or a customer. Left out, the tax rate is 0 and the accounts are those of the booking's first item. */
export const ChargeInput = Type.Object({
  bookingId: Type.Optional(id('Buchung')),
  customerId: Type.Optional(id('Kunde')),
  kind: oneOf('Art', chargeKinds),
  text: requiredText('Text'),
  amountEur,
  ...accountFields,
});
export type ChargeInput = Static<typeof ChargeInput>;

export const Charge = Type.Object({
  id: Type.String(),
  kind: oneOf('Art', chargeKinds),
  customerId: id('Kunde'),
  bookingId: nullable(Type.String()),
  text: Type.String(),
  timePosted: instant('Gebucht am'),
  amountEur: signedEuros('Betrag'),
  taxRate: percent('MwSt.'),
  openEur: euros('Offen'),
  heldEur: euros('Verwahrt', { description: 'Of a deposit: what has been paid and not released' }),
  invoiceNumber: nullable(Type.String()),
  isReversible: Type.Boolean({
    description: "Staff added it, and it stands. A booking's own charges follow the booking",
  }),
});
export type Charge = Static<typeof Charge>;

/** Without any field the deposit settles what is open on its booking, and the rest waits as a credit. */
export const DepositRelease = Type.Partial(
  Type.Object({
    keep: Type.Object(
      { text: requiredText('Grund'), amountEur, ...accountFields },
      { title: 'Einbehalten', description: 'Posted as a charge that the deposit settles' },
    ),
    payout: Type.Object(
      { date: date('Datum'), method },
      { title: 'Auszahlung', description: 'Records the refund of the rest' },
    ),
    expectedHeldEur: euros('Verwahrter Betrag', { description: 'If it differs now the answer is 409' }),
    expectedRefundEur: euros('Rest', { description: 'If another is left the answer is 409, with `refundEur`' }),
  }),
);
export type DepositRelease = Static<typeof DepositRelease>;

export const AccountEntry = Type.Object({
  id: Type.String({ description: 'That of the charge or payment' }),
  type: oneOf('Buchungsart', ['charge', 'payment']),
  kind: oneOf('Art', [...chargeKinds, ...paymentKinds]),
  isReversal: Type.Boolean(),
  isReversible: Type.Boolean(),
  time: instant('Gebucht am'),
  text: Type.String({ description: 'In German, as the statement prints it' }),
  bookingId: nullable(Type.String(), { description: 'Null where it concerns no booking, or several' }),
  documentNumber: nullable(Type.String()),
  amountEur: Type.Number({ description: 'What it adds to the balance, so a payment is below 0' }),
  balanceEur: Type.Number({ description: 'The balance after it' }),
});
export type AccountEntry = Static<typeof AccountEntry>;

export const CustomerAccount = Type.Object({
  customer: Type.Object({
    id: Type.String({ description: 'After a merge, the one that remained' }),
    name: Type.String(),
    address: Type.String(),
  }),
  balanceEur: Type.Number({ description: 'What the customer owes today; below 0, their credit' }),
  depositEur: Type.Number({ description: 'Deposits that were paid and not returned' }),
  openEur: Type.Number({ description: 'The charges that are not settled' }),
  refundEur: Type.Number({ description: 'Credit that waits to be paid out or set off' }),
  advanceEur: Type.Number({ description: 'Credit that settles the next charges by itself' }),
  deposits: Type.Array(Charge, { description: 'Those that are not released yet' }),
  openingEur: Type.Number({ description: 'The balance before the first of `entries`' }),
  entries: Type.Array(AccountEntry, { description: 'Those of the period, oldest first; at most the last 10,000' }),
});
export type CustomerAccount = Static<typeof CustomerAccount>;

const { read, update } = financeAccess;

export const ledgerEndpoints = declareEndpoints({
  'GET /api/{tenantId}/customers/{id}/account': {
    summary: "A customer's balance, deposits and statement",
    access: read,
    query: DayRange,
    response: CustomerAccount,
  },
  'GET /api/{tenantId}/ledger': {
    summary: 'The payments and refunds that were recorded in a period, newest first',
    access: read,
    query: Type.Object({ ...PaymentFilter.properties, ...cursorQuery }),
    response: Type.Array(Payment),
  },
  'POST /api/{tenantId}/ledger': {
    summary:
      "Record a payment or a refund for one customer's claims; it settles the earliest first. With `customerId` a payment is an advance",
    access: update,
    body: PaymentInput,
    response: Payment,
  },
  'POST /api/{tenantId}/ledger/{id}/reverse': {
    summary:
      'Take a mistaken payment, refund, write-off or waiver back whole, and cancel its receipt; answers the reversal',
    access: update,
    body: Reversal,
    response: Payment,
  },
  'POST /api/{tenantId}/ledger/set-off': {
    summary: "Settle the named claims with their customer's credit; where the items name credits, only with those",
    access: update,
    body: SetOff,
    response: Type.Object({ amountEur }),
  },
  'POST /api/{tenantId}/ledger/write-off': {
    summary: 'Write off or waive what is open on the named claims, or `amountEur` of it',
    access: update,
    body: WriteOff,
    response: Payment,
  },
  'POST /api/{tenantId}/charges': {
    summary: "Add a charge. It is billed as that customer's bookings are, and leaves a booking's price alone",
    access: update,
    body: ChargeInput,
    response: Charge,
  },
  'POST /api/{tenantId}/charges/{id}/reverse': {
    summary: 'Take back a charge that staff added',
    access: update,
    body: Reversal,
  },
  'POST /api/{tenantId}/charges/{id}/release': {
    summary: 'Release a deposit: keep a part, set it off against its booking, and pay the rest out',
    access: update,
    query: Type.Object({ simulate: Type.Optional(flag('Nur berechnen')) }),
    body: DepositRelease,
    response: Type.Object({
      refundEur: euros('Zu erstatten', { description: 'What was paid out, or waits for that' }),
    }),
  },
  'GET /csv/{tenantId}/payments': {
    summary: 'The payments and refunds that were recorded in a period',
    access: read,
    query: DayRange,
    produces: 'text/csv',
  },
});
