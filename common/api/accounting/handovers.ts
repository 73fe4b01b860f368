import * as Type from 'typebox';
import type { Static } from 'typebox';
import {
  amountFormatLabels,
  dateFormatLabels,
  delimiterLabels,
  encodingLabels,
  handoverFieldLabels,
  handoverFormatLabels,
  handoverKindLabels,
  treasuryLineLabels,
} from '../../domain/handover.ts';
import { declareEndpoints } from '../endpoint.ts';
import {
  count,
  cursorQuery,
  date,
  flag,
  instant,
  labelled,
  list,
  nullable,
  percent,
  text,
  version,
} from '../schema.ts';
import { DayRange, financeAccess, signedEuros } from './documents.ts';

const digits = (title: string, most: number, options = {}): Type.TString =>
  text(title, most, { pattern: '^\\d*$', 'x-messages': { pattern: 'Bitte geben Sie nur Ziffern an.' }, ...options });

const format = labelled('Format', handoverFormatLabels);

const CsvColumn = Type.Object({
  field: labelled('Inhalt', handoverFieldLabels),
  header: text('Überschrift', 60, { default: '', description: "Empty takes the field's name" }),
  value: text('Text', 100, { default: '', description: 'What a `constant` column holds' }),
});

const DatevAccount = Type.Object({
  budgetAccount: text('Haushaltsstelle', 50, { default: '', description: 'Empty stands for all others but deposits' }),
  taxRate: nullable(percent('Steuersatz'), { default: null, description: 'Null stands for all others' }),
  account: digits('Sachkonto', 8, { minLength: 1, 'x-messages': { pattern: 'Ein Konto besteht aus Ziffern.' } }),
  taxKey: digits('BU-Schlüssel', 4, { default: '' }),
});

export const HandoverSettings = Type.Object({
  treasuryName: text('Zuständige Kasse'),
  startDate: nullable(date('Forderungen ab'), { description: 'Earlier ones have reached the treasury in another way' }),
  format,

  columns: list('Spalten', CsvColumn, 60, { minItems: 1 }),
  hasHeader: flag('Erste Zeile mit Überschriften'),
  delimiter: labelled('Trennzeichen', delimiterLabels),
  encoding: labelled('Zeichensatz', encodingLabels),
  dateFormat: labelled('Datum', dateFormatLabels),
  amountFormat: labelled('Beträge', amountFormatLabels),

  adviserNumber: digits('Beraternummer', 7),
  clientNumber: digits('Mandantennummer', 5),
  accountLength: count('Stellen der Sachkonten', { minimum: 4, maximum: 8 }),
  collectiveDebtor: digits('Sammeldebitor', 9, {
    description: 'For customers whose debtor number DATEV would not take',
  }),
  accounts: list('Sachkonten', DatevAccount, 300),

  referenceHeader: text('Spalte des Kassenzeichens', 60, {
    description: 'In the file of payments; empty knows the usual names',
  }),
  amountHeader: text('Spalte des Betrags', 60),
  dateHeader: text('Spalte des Datums', 60),
  version,
});
export type HandoverSettings = Static<typeof HandoverSettings>;

/** One row of the file: what one document or booking adds to one account, or takes from it. */
export const HandoverLine = Type.Object({
  kind: labelled('Vorgang', handoverKindLabels),
  reference: nullable(Type.String(), { description: 'The Kassenzeichen; null while the batch has yet to give it out' }),
  documentNumber: Type.String(),
  date: date('Belegdatum'),
  name: Type.String(),
  text: Type.String(),
  budgetAccount: Type.String(),
  amountEur: signedEuros('Betrag'),
});
export type HandoverLine = Static<typeof HandoverLine>;

export const HandoverPreview = Type.Object({
  year: nullable(Type.Integer(), { description: 'A batch holds one fiscal year, the earliest. Null if nothing waits' }),
  format,
  lines: Type.Array(HandoverLine),
  totalEur: signedEuros('Summe'),
  hasMore: Type.Boolean({ description: 'A further batch will be needed' }),
  obstacles: Type.Array(Type.String(), { description: 'What has to be mended first' }),
  warnings: Type.Array(Type.String()),
  fingerprint: Type.String(),
});
export type HandoverPreview = Static<typeof HandoverPreview>;

export const Handover = Type.Object({
  id: Type.String({ description: 'Its running number' }),
  year: Type.Integer(),
  format,
  fileName: Type.String(),
  lineCount: Type.Integer(),
  totalEur: signedEuros('Summe'),
  timeCreated: instant('Erstellt am'),
});
export type Handover = Static<typeof Handover>;

export const TreasuryLine = Type.Object({
  row: Type.Integer({ description: 'Its place in the file, from 1' }),
  reference: Type.String(),
  date: nullable(date('Datum')),
  amountEur: nullable(signedEuros('Betrag')),
  name: Type.String({ description: 'The customer that it belongs to' }),
  status: labelled('Stand', treasuryLineLabels),
  note: Type.String(),
});
export type TreasuryLine = Static<typeof TreasuryLine>;

export const TreasuryPayments = Type.Object({ lines: Type.Array(TreasuryLine), fingerprint: Type.String() });
export type TreasuryPayments = Static<typeof TreasuryPayments>;

export const PeriodClosing = Type.Object({ until: date('Abschließen bis einschließlich') });

const ClosedPeriod = Type.Object({ until: nullable(date('Abgeschlossen bis')) });

const seen = Type.Object({
  fingerprint: Type.Optional(
    text('Vorschau', 100, { description: "The preview's; if that is out of date, nothing is done" }),
  ),
});

const { read, update } = financeAccess;

export const handoverEndpoints = declareEndpoints({
  'GET /api/{tenantId}/handover-settings': {
    summary: 'The format of the files that go to the treasury and come from it',
    access: read,
    response: HandoverSettings,
  },
  'PUT /api/{tenantId}/handover-settings': {
    summary: 'Save them; what is left out keeps its value',
    access: update,
    body: Type.Partial(HandoverSettings),
    response: HandoverSettings,
  },
  'GET /api/{tenantId}/handovers': {
    summary: 'The batches that went to the treasury, newest first',
    access: read,
    query: Type.Object(cursorQuery),
    response: Type.Array(Handover),
  },
  'GET /api/{tenantId}/handovers/preview': {
    summary: 'What the next batch would hold',
    access: read,
    response: HandoverPreview,
  },
  'POST /api/{tenantId}/handovers': {
    summary: 'Make a batch of the claims and corrections that have not been handed over',
    access: update,
    body: seen,
    response: Handover,
  },
  'GET /api/{tenantId}/handovers/{id}/file': {
    summary: "A batch's file, always the same",
    access: read,
    produces: 'text/csv',
  },
  'GET /api/{tenantId}/handovers/{id}/cover': {
    summary: "A batch's Annahmeanordnung, always the same",
    access: read,
    produces: 'application/pdf',
  },
  'POST /api/{tenantId}/treasury-payments': {
    summary: "Book the payments in the treasury's CSV by their Kassenzeichen, each once",
    access: update,
    query: Type.Object({ simulate: Type.Optional(flag('Nur prüfen')) }),
    upload: seen,
    response: TreasuryPayments,
  },
  'GET /api/{tenantId}/closed-period': {
    summary: 'The last day that takes no further entry',
    access: read,
    response: ClosedPeriod,
  },
  'POST /api/{tenantId}/closed-period': {
    summary: 'Close the books up to a past day, for good',
    access: update,
    body: PeriodClosing,
    response: ClosedPeriod,
  },
  'GET /api/{tenantId}/auditor-export': {
    summary: 'The journal, the documents and the batches of a period, with checksums',
    access: read,
    query: DayRange,
    produces: 'application/zip',
  },
});
