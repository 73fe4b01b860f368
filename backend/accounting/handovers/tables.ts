import { tenantTable, type Json } from '#backend/platform/db/table.ts';
import type { HandoverSettings } from '#common/api/accounting/handovers.ts';
import type { Cents } from '#common/domain/money.ts';
import type { Paper } from '../documents/pdf/bundles.ts';

export interface SettingsRow {
  tenantId: string;
  /** A setting that is missing here has its default. */
  settings: Json<Partial<HandoverSettings>>;
  lockCount: number;
}

/** Nothing in it ever changes, except that its cover sheet gets its PDF. */
export interface BatchRow {
  pk: number;
  tenantId: string;
  sequence: number;
  year: number;
  format: HandoverSettings['format'];
  lineCount: number;
  cents: Cents;
  timeCreated: number;
  fileName: string;
  fileBlobPk: number;
  mediaType: string;
  cover: Json<Paper>;
  coverBlobPk: number | null;
}

/** What a batch has told the treasury about one charge. A charge's entries add up to what the treasury expects for it. */
export interface EntryRow {
  pk: number;
  tenantId: string;
  batchPk: number;
  chargePk: number;
  /** The charge itself, or what has settled it without money. */
  part: 'charge' | 'writeOff' | 'waiver' | 'release';
  reference: string;
  cents: Cents;
  taxCents: Cents;
}

/** A line from the treasury that has been booked, or that a payment here stood for already. */
export interface TreasuryLineRow {
  tenantId: string;
  digest: string;
  paymentPk: number;
}

export const settingsTable = tenantTable<SettingsRow>('handover_settings');
export const batchesTable = tenantTable<BatchRow>('handover_batches');
export const entriesTable = tenantTable<EntryRow>('handover_entries');
export const treasuryLinesTable = tenantTable<TreasuryLineRow>('treasury_lines');
