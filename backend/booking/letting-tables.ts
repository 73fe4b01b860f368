import { tenantTable, type Flag, type Json } from '#backend/platform/db/table.ts';
import type { BookingFile, Contract, Protocol, Statement } from '#common/api/booking/lettings.ts';
import type { LocalDate } from '#common/domain/time.ts';

export interface ContractRecord extends Omit<Contract, 'isOutdated'> {
  /** What it says of the booking; see `describeTerms`. */
  terms: string;
}

/** The part of a booking that a private letting adds. A booking gets its row with the first step. */
export interface LettingRecord {
  bookingPk: number;
  optionUntil: LocalDate | null;
  /** When the option's reminder, and after that its lapse, is due. */
  optionDueAt: number | null;
  contract: ContractRecord | null;
  protocol: Protocol | null;
  statement: Statement | null;
  timeHandedOver: number | null;
  timeReturned: number | null;
  /** Counts the saves of the protocol. */
  version: number;
}

export interface LettingRow extends Omit<LettingRecord, 'contract' | 'protocol' | 'statement'> {
  tenantId: string;
  contract: Json<ContractRecord> | null;
  protocol: Json<Protocol> | null;
  statement: Json<Statement> | null;
  /** Copies: the booking's first item, the keys that have not come back, and whether a step is left to do. */
  bookableId: string;
  keysOut: number;
  isRunning: Flag;
}

export interface BookingFileRow extends Pick<BookingFile, 'id' | 'name' | 'kind' | 'timeCreated'> {
  pk: number;
  tenantId: string;
  bookingPk: number;
  blobPk: number;
  isShared: Flag;
  /** Whose booking it was when the file was added, if it has passed on since. The file goes with their data. */
  formerCustomerPk: number | null;
}

export const lettingsTable = tenantTable<LettingRow>('lettings');
export const bookingFilesTable = tenantTable<BookingFileRow>('booking_files');
