import * as Type from 'typebox';
import type { Static } from 'typebox';
import { MOST_ORDERS, orderStateLabels, runKindLabels, runStateLabels } from '../../domain/bank.ts';
import { declareEndpoints } from '../endpoint.ts';
import {
  count,
  cursorQuery,
  date,
  euros,
  flag,
  id,
  instant,
  labelled,
  list,
  nullable,
  requiredText,
  seenVersion,
  text,
  version,
} from '../schema.ts';
import { financeAccess } from './documents.ts';

export const BankAccountInput = Type.Object({
  holder: requiredText('Kontoinhaber', 70),
  iban: requiredText('IBAN', 50),
  mandateDate: Type.Optional(
    nullable(date('Mandat unterschrieben am'), { description: 'Without it the account only takes refunds' }),
  ),
  mandateReference: Type.Optional(
    text('Mandatsreferenz', 35, {
      description: 'Left out or empty, it is made from the number of the customer and the date',
      pattern: '^([A-Za-z\\d]+([-./+][A-Za-z\\d]+)*)?$',
      'x-messages': { pattern: 'Erlaubt sind Buchstaben ohne Umlaute und Ziffern, dazwischen - . / oder +.' },
    }),
  ),
  version: seenVersion,
});
export type BankAccountInput = Static<typeof BankAccountInput>;

export const BankAccount = Type.Object({
  holder: Type.String(),
  iban: Type.String(),
  mandateDate: nullable(date('Mandat unterschrieben am')),
  mandateReference: Type.String(),
  lastDebitDate: nullable(date('Letzte Lastschrift')),
  obstacle: nullable(Type.String(), { description: 'In German: why the mandate cannot be used' }),
  version,
});
export type BankAccount = Static<typeof BankAccount>;

const kind = labelled('Art', runKindLabels);

const RunChoice = Type.Object({
  kind,
  date: Type.Optional(date('Ausführen am', { description: 'Left out, the earliest day that the bank can meet' })),
});
export type RunChoice = Static<typeof RunChoice>;

const orderFields = {
  customerId: id('Kunde'),
  name: Type.String({ description: "The account's holder" }),
  iban: Type.String(),
  purpose: Type.String(),
  amountEur: euros('Betrag'),
};

export const RunCandidate = Type.Object({
  ...orderFields,
  itemId: Type.String({ description: 'Its open item' }),
  obstacle: nullable(Type.String(), { description: 'In German: why the run leaves it out' }),
});
export type RunCandidate = Static<typeof RunCandidate>;

export const RunPreview = Type.Object({
  date: date('Ausführen am'),
  obstacle: nullable(Type.String(), { description: "In German: what the tenant's settings lack" }),
  candidates: Type.Array(RunCandidate),
  hasMore: flag('Weitere folgen', { description: `A run takes at most ${MOST_ORDERS} orders` }),
  fingerprint: Type.String(),
});
export type RunPreview = Static<typeof RunPreview>;

export const RunInput = Type.Object({
  ...RunChoice.properties,
  exceptItemIds: Type.Optional(list('Ausgelassene Posten', id('Offener Posten'), MOST_ORDERS)),
  fingerprint: Type.Optional(
    text('Stand der Vorschau', 64, { description: 'If the preview would differ now the answer is 409' }),
  ),
});
export type RunInput = Static<typeof RunInput>;

export const SepaRun = Type.Object({
  id: Type.String({ description: 'Also the id of the message and of the batch in its file' }),
  kind,
  state: labelled('Status', runStateLabels),
  date: date('Ausführen am'),
  timeCreated: instant('Erstellt am'),
  orderCount: count('Aufträge'),
  totalEur: euros('Summe'),
});
export type SepaRun = Static<typeof SepaRun>;

export const SepaOrder = Type.Object({
  ...orderFields,
  id: Type.String({ description: 'Its end-to-end id' }),
  state: labelled('Status', orderStateLabels),
});
export type SepaOrder = Static<typeof SepaOrder>;

const { read, update } = financeAccess;

export const sepaEndpoints = declareEndpoints({
  'GET /api/{tenantId}/customers/{id}/bank-account': {
    summary: "A customer's bank account and mandate",
    access: read,
    response: Type.Object({ account: nullable(BankAccount) }),
  },
  'PUT /api/{tenantId}/customers/{id}/bank-account': {
    summary: "Save a customer's bank account, whole. With a mandate, their new invoices announce a direct debit",
    access: update,
    body: BankAccountInput,
    response: BankAccount,
  },
  'DELETE /api/{tenantId}/customers/{id}/bank-account': {
    summary: "Delete a customer's bank account and mandate",
    access: update,
    query: Type.Object({ version: seenVersion }),
  },
  'GET /api/{tenantId}/customers/{id}/mandate-form': {
    summary: 'The form on which the customer grants a mandate, with what is on file filled in',
    access: read,
    produces: 'application/pdf',
  },
  'GET /api/{tenantId}/sepa-runs/preview': {
    summary: 'The debits that are due by a day, or the credits that wait to be refunded',
    access: read,
    query: RunChoice,
    response: RunPreview,
  },
  'POST /api/{tenantId}/sepa-runs': {
    summary: 'Make a run of what its preview lists. Refunds are booked at once, and debits when they are executed',
    access: update,
    body: RunInput,
    response: SepaRun,
  },
  'GET /api/{tenantId}/sepa-runs': {
    summary: 'The runs, newest first',
    access: read,
    query: Type.Object(cursorQuery),
    response: Type.Array(SepaRun),
  },
  'GET /api/{tenantId}/sepa-runs/{id}/orders': {
    summary: "A run's debits or transfers",
    access: read,
    response: Type.Array(SepaOrder),
  },
  'GET /api/{tenantId}/sepa-runs/{id}/xml': {
    summary: 'The file for the bank, pain.008.001.08 or pain.001.001.09. It is the same every time',
    access: update,
    produces: 'application/xml',
  },
  'POST /api/{tenantId}/sepa-runs/{id}/execute': {
    summary: 'Note that the bank has executed a run, and book its debits. A statement that shows it does the same',
    access: update,
    response: SepaRun,
  },
  'POST /api/{tenantId}/sepa-runs/{id}/discard': {
    summary: 'Discard a run that the bank has not got or has refused. Its items are free for the next',
    access: update,
    response: SepaRun,
  },
});
