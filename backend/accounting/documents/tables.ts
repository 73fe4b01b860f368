import { tenantTable, type Flag, type Json } from '#backend/platform/db/table.ts';
import type { Book, DocumentKind } from '#common/domain/documents.ts';
import type { EInvoiceFormat, EInvoiceGap } from '#common/domain/e-invoice.ts';
import type { Cents } from '#common/domain/money.ts';
import type { Letter, Line } from './letter.ts';

/** Nothing in it ever changes, except that it gets its PDF and follows its customer into a merge. */
export interface DocumentRow {
  pk: number;
  tenantId: string;
  kind: DocumentKind;
  book: Book;
  year: number;
  sequence: number;
  number: string;
  /** The Kassenzeichen. A Stornorechnung has that of its invoice, and so has an invoice that replaces it for the same customer. */
  cashReference: string | null;
  /** The same without separators, to look it up by. */
  cashKey: string | null;
  timeIssued: number;
  dueDate: string | null;
  recipientName: string;
  /** Null where the customer was deleted before deleted customers were kept. */
  customerPk: number | null;
  /** The number of the document that it corrects or replaces. */
  refersTo: string | null;
  /** The payment that it is the receipt or the Stornorechnung for. */
  paymentPk: number | null;
  isRefund: Flag;
  grossCents: Cents;
  taxCents: Cents;
  content: Json<Letter>;
  templateDigest: string;
  blobPk: number | null;
  /** Null for a document about a payment, and for one from before there were e-invoices. */
  eInvoiceFormat: EInvoiceFormat | null;
  eInvoiceGaps: Json<EInvoiceGap[]> | null;
  xmlBlobPk: number | null;
}

export interface LineRow extends Pick<Line, (typeof lineColumns)[number]> {
  pk: number;
  tenantId: string;
  documentPk: number;
  /** The charge of an invoice's line, or the reversal of a Stornorechnung's. */
  chargePk: number | null;
  isCancelled: Flag;
}

export const lineColumns = [
  'bookingPk',
  'bookingId',
  'title',
  'period',
  'amount',
  'taxRate',
  'grossCents',
  'taxCents',
  'budgetAccount',
  'costCentre',
] as const;

/** A template with its logo, kept once for all documents that were issued with it. */
export interface TemplateRow {
  tenantId: string;
  digest: string;
  html: string;
  logoBlobPk: number | null;
}

/** The Kassenzeichen of what one customer owes for a source without an invoice. */
export interface SourceReferenceRow {
  tenantId: string;
  sourceKey: string;
  /** As it was then; a merge leaves it. */
  customerPk: number;
  cashReference: string;
  cashKey: string;
  /** Set where the money for many sources is handed in as one sum. They reach the treasury as one claim with this text. */
  poolText?: string | null;
}

export const sourceReferencesTable = tenantTable<SourceReferenceRow>('source_references');
export const documentsTable = tenantTable<DocumentRow>('documents');
export const linesTable = tenantTable<LineRow>('document_lines');
export const templatesTable = tenantTable<TemplateRow>('document_templates');

export const titleOf = ({ number }: { number: string }): string => `${number}.pdf`;

/** The last number issued in one gapless series of documents. `belegwerk resume` has the operator confirm each. */
export interface CounterRow {
  tenantId: string;
  /** The kind of document, such as `invoice`, or `handover` or `cashReference`, whose year is 0 if it never starts anew. */
  kind: string;
  year: number;
  lastNumber: number;
}

export const countersTable = tenantTable<CounterRow>('counters');
