import { tenantTable, type Json } from '#backend/platform/db/table.ts';
import type { DocumentKind, Ledger } from '#common/domain/documents.ts';
import type { Cents } from '#common/domain/money.ts';
import type { Letter, Line } from './letter.ts';

/** Nothing in it ever changes, except that it gets its PDF. */
export interface DocumentRow {
  pk: number;
  tenantId: string;
  kind: DocumentKind;
  ledger: Ledger;
  year: number;
  sequence: number;
  number: string;
  timeIssued: number;
  dueDate: string | null;
  recipientName: string;
  grossCents: Cents;
  taxCents: Cents;
  content: Json<Letter>;
  templateDigest: string;
  blobPk: number | null;
}

export interface LineRow extends Line {
  pk: number;
  tenantId: string;
  documentPk: number;
  /** The ledger in which the line still counts. Null once it is corrected, and on a Stornorechnung. */
  standsAs: Ledger | null;
}

/** A template with its logo, kept once for all documents that were issued with it. */
export interface TemplateRow {
  tenantId: string;
  digest: string;
  html: string;
  logoBlobPk: number | null;
}

/** A booking whose invoice fell due, but was held back for want of a postal address. */
export interface HeldInvoiceRow {
  tenantId: string;
  bookingPk: number;
}

export const heldInvoicesTable = tenantTable<HeldInvoiceRow>('held_invoices');
export const documentsTable = tenantTable<DocumentRow>('documents');
export const linesTable = tenantTable<LineRow>('document_lines');
export const templatesTable = tenantTable<TemplateRow>('document_templates');

export const titleOf = ({ number }: { number: string }): string => `${number}.pdf`;
