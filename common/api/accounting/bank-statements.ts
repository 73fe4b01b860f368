import * as Type from 'typebox';
import type { Static } from 'typebox';
import { entryStatusLabels, MOST_STATEMENT_MB } from '../../domain/bank.ts';
import { declareEndpoints } from '../endpoint.ts';
import { count, cursorQuery, date, euros, flag, id, labelled, list, nullable, oneOf, text } from '../schema.ts';
import { DayRange, financeAccess, signedEuros } from './documents.ts';
import { expectedBalanceEur, Payment } from './ledger.ts';

const entryFields = {
  date: date('Buchungstag'),
  amountEur: signedEuros('Betrag'),
  name: Type.String({ description: 'The other party' }),
  purpose: Type.String(),
  status: labelled('Status', entryStatusLabels),
  reason: Type.String({ description: 'In German: why it has this status' }),
};

export const ReadEntry = Type.Object({
  ...entryFields,
  id: nullable(Type.String(), { description: 'Null for one that this request has not stored' }),
  currency: Type.String({ description: 'Where it is not `EUR`, `amountEur` is in this currency' }),
});
export type ReadEntry = Static<typeof ReadEntry>;

export const StatementReport = Type.Object({
  entries: Type.Array(ReadEntry, {
    description: 'What the bank has booked; a batch as its parts, where it lists them',
  }),
  pendingCount: count('Vorgemerkt', { description: 'Entries that the bank has not booked yet. They are left out' }),
  warnings: Type.Array(Type.String(), {
    description: 'Another account, another currency, or balances that do not add up',
  }),
});
export type StatementReport = Static<typeof StatementReport>;

export const BankEntry = Type.Object({
  ...entryFields,
  id: Type.String(),
  iban: Type.String({ description: "The other party's" }),
  isReturn: Type.Boolean({ description: 'The bank takes an earlier debit or transfer back' }),
  proposal: nullable(Type.String(), { description: 'Stands for what confirming it would book now' }),
  proposedShares: Type.Array(
    Type.Object({
      customerId: id('Kunde'),
      name: Type.String(),
      invoiceNumber: nullable(Type.String()),
      amountEur: signedEuros('Anteil'),
    }),
  ),
  mayReopen: Type.Boolean(),
});
export type BankEntry = Static<typeof BankEntry>;

export const BankEntryFilter = Type.Object({
  ...DayRange.properties,
  state: Type.Optional(
    oneOf('Status', ['waiting', 'booked', 'setAside'], { description: '`waiting` is `proposed` and `open`' }),
  ),
  search: Type.Optional(text('Suche', 200, { description: 'Part of the name or the remittance text, or the amount' })),
});
export type BankEntryFilter = Static<typeof BankEntryFilter>;

const Share = Type.Object({
  itemId: Type.Optional(id('Offener Posten', { description: 'What exceeds it becomes a credit' })),
  customerId: Type.Optional(id('Kunde', { description: 'In place of an item: the share is an advance' })),
  amountEur: euros('Betrag', { minimum: 0.01, 'x-messages': { minimum: 'Der Betrag muss größer als 0 sein.' } }),
  expectedBalanceEur,
});

export const Assignment = Type.Object({
  shares: list('Anteile', Share, 200, { minItems: 1 }),
  setsRestAside: Type.Optional(flag('Den Rest beiseitelegen')),
});
export type Assignment = Static<typeof Assignment>;

export const SettingAside = Type.Object({
  ids: list('Umsätze', id('Umsatz'), 5000, { minItems: 1 }),
  reason: Type.Optional(text('Vermerk')),
});
export type SettingAside = Static<typeof SettingAside>;

const { read, update } = financeAccess;

export const bankStatementEndpoints = declareEndpoints({
  'POST /api/{tenantId}/bank-statements': {
    summary:
      "Read camt.052, 053 or 054, MT940, the Sparkasse's CSV or a ZIP of them, and book the entries that are sure",
    access: update,
    query: Type.Object({ simulate: Type.Optional(flag('Nur prüfen')) }),
    upload: Type.Object({
      acceptsWarnings: Type.Optional(
        flag('Trotz der Hinweise einlesen', { description: 'Without it a file with `warnings` is refused' }),
      ),
    }),
    mostUploadMb: MOST_STATEMENT_MB,
    response: StatementReport,
  },
  'GET /api/{tenantId}/bank-entries': {
    summary: 'The entries of the statements that were read, newest first',
    access: read,
    query: Type.Object({ ...BankEntryFilter.properties, ...cursorQuery }),
    response: Type.Array(BankEntry),
  },
  'GET /api/{tenantId}/bank-entries/{id}/payments': {
    summary: 'The payments that were booked for an entry; of a batch the first 100',
    access: read,
    response: Type.Array(Payment),
  },
  'POST /api/{tenantId}/bank-entries/{id}/confirm': {
    summary: 'Book an entry as proposed',
    access: update,
    body: Type.Object({
      proposal: Type.Optional(text('Vorschlag', 64, { description: 'If it is another one now the answer is 409' })),
    }),
    response: BankEntry,
  },
  'POST /api/{tenantId}/bank-entries/{id}/assign': {
    summary: 'Book an entry on one or several open items or customers. Money that went out is a refund',
    access: update,
    body: Assignment,
    response: BankEntry,
  },
  'POST /api/{tenantId}/bank-entries/set-aside': {
    summary: 'Mark waiting entries as needing no booking',
    access: update,
    body: SettingAside,
  },
  'POST /api/{tenantId}/bank-entries/{id}/reopen': {
    summary: 'Have an entry wait again. Its payments are reversed',
    access: update,
    query: Type.Object({
      expectedPaymentId: Type.Optional(
        id('Zahlung', { description: 'The first of its payments, or `none`. Another is a 409' }),
      ),
    }),
    response: BankEntry,
  },
});
