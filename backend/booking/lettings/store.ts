/** Reads and writes lettings and their files. The lock of the booking covers both. */

import { randomUUID } from 'node:crypto';
import { pick } from 'es-toolkit';
import type { Knex } from 'knex';
import type { Catalogue } from '#backend/offers/bookables/catalogue.ts';
import { inTransaction, type TenantContext } from '#backend/platform/context.ts';
import type { Query, TenantDb } from '#backend/platform/db/db.ts';
import { fromJson, toFlag, toJson } from '#backend/platform/db/table.ts';
import { deleteBlobs, storeBlob, type BlobRow } from '#backend/platform/files/blobs.ts';
import type { HistoryAction } from '#backend/platform/history/actions.ts';
import { recordHistory } from '#backend/platform/history/commands.ts';
import { occupies } from '#common/domain/booking-state.ts';
import { countKeysOut } from '#common/domain/lettings.ts';
import { notFound, Problem } from '#common/errors.ts';
import {
  bookingFilesTable,
  lettingsTable,
  type BookingFileRow,
  type LettingRecord,
  type LettingRow,
} from '../letting-tables.ts';
import { lockBookings } from '../records/lock.ts';
import { mustExist } from '../records/queries.ts';
import type { BookingRecord } from '../records/record.ts';
import { authorizeOnBooking } from '../records/rights.ts';

export interface LetBooking {
  booking: BookingRecord;
  letting: LettingRecord;
}

export interface LockedLetting extends LetBooking {
  catalogue: Catalogue;
}

export const wrongStep = (detail: string): Problem => new Problem('booking.wrongState', { detail });

export const parseLetting = ({ contract, protocol, statement, ...row }: LettingRow): LettingRecord => ({
  ...pick(row, ['bookingPk', 'optionUntil', 'optionDueAt', 'timeHandedOver', 'timeReturned', 'version']),
  contract: contract === null ? null : fromJson(contract),
  protocol: protocol === null ? null : fromJson(protocol),
  statement: statement === null ? null : fromJson(statement),
});

/** By the key of their booking. */
export async function findLettings(db: TenantDb, bookingPks: readonly number[]): Promise<Map<number, LettingRecord>> {
  const rows = await db.from(lettingsTable).whereIn('bookingPk', bookingPks);
  return new Map(rows.map((row) => [row.bookingPk, parseLetting(row)]));
}

/** The keys of the bookings that are held as an option, as a subquery. */
export const selectOptionPks = (db: TenantDb): Knex.QueryBuilder =>
  db.from(lettingsTable).where({ isRunning: 1 }).whereNotNull('optionUntil').select('bookingPk');

/** An empty one for a booking that has none yet. */
export const getLetting = async (db: TenantDb, { pk }: BookingRecord): Promise<LettingRecord> =>
  (await findLettings(db, [pk])).get(pk) ?? {
    bookingPk: pk,
    optionUntil: null,
    optionDueAt: null,
    contract: null,
    protocol: null,
    statement: null,
    timeHandedOver: null,
    timeReturned: null,
    version: 0,
  };

export async function saveLettings(db: TenantDb, entries: readonly LetBooking[]): Promise<void> {
  const rows = entries.map(({ booking, letting }): LettingRow => {
    const { optionUntil, contract, protocol, statement } = letting;
    const keysOut = countKeysOut(protocol?.keys ?? []);
    const isUnfinished = (optionUntil ?? contract ?? protocol) !== null && statement === null && !booking.isErased;
    return {
      ...letting,
      tenantId: db.tenantId,
      bookableId: booking.items[0]?.bookableId ?? '',
      contract: contract && toJson(contract),
      protocol: protocol && toJson(protocol),
      statement: statement && toJson(statement),
      keysOut,
      isRunning: toFlag(keysOut > 0 || (isUnfinished && occupies(booking.state))),
    };
  });
  if (rows.length > 0) await db.acrossTenants(lettingsTable).insert(rows).onConflict('bookingPk').merge();
}

export async function lockLetting(db: TenantDb, id: string): Promise<LockedLetting> {
  const { catalogue, bookings } = await lockBookings(db, [id]);
  const booking = mustExist(bookings[0]);
  return { catalogue, booking, letting: await getLetting(db, booking) };
}

/** Locks a booking for a clerk who may update it. */
export const changeLetting = <Result>(
  outer: TenantContext,
  id: string,
  work: (context: TenantContext, locked: LockedLetting) => Promise<Result>,
): Promise<Result> =>
  inTransaction(outer, async (context) => {
    const locked = await lockLetting(context.db, id);
    authorizeOnBooking(context, 'update', locked.booking);
    // Retention would never come back for what is added now.
    if (locked.booking.isErased) throw wrongStep('Die Personendaten dieser Buchung wurden gelöscht.');
    return work(context, locked);
  });

export const noteStep = (
  context: TenantContext,
  { id }: BookingRecord,
  action: HistoryAction,
  note = '',
): Promise<void> => recordHistory(context, [{ action, subjectId: id, note }]);

export type FileRecord = BookingFileRow & Pick<BlobRow, 'mediaType' | 'size' | 'digest'>;

/** Oldest first. */
export const findFiles = (db: TenantDb, bookingPks: readonly number[]): Promise<FileRecord[]> =>
  db
    .from(bookingFilesTable)
    .join('blobs', 'blobs.pk', 'blobPk')
    .whereIn('bookingPk', bookingPks)
    .orderBy('booking_files.pk')
    .select<FileRecord[]>('booking_files.*', 'mediaType', 'size', 'digest');

export async function getFile(db: TenantDb, { pk }: BookingRecord, id: string): Promise<FileRecord> {
  const file = (await findFiles(db, [pk])).find((one) => one.id === id);
  if (!file) throw notFound('Diese Datei gibt es zu dieser Buchung nicht.');
  return file;
}

export interface NewFile extends Pick<BookingFileRow, 'name' | 'kind'> {
  content: Buffer;
  mediaType: string;
}

/** A contract is the booker's too, and so is shared from the start. Answers the file's id. */
export async function addFile(db: TenantDb, { pk }: BookingRecord, file: NewFile): Promise<string> {
  const id = randomUUID();
  await db.insert(bookingFilesTable, [
    {
      id,
      ...pick(file, ['name', 'kind']),
      bookingPk: pk,
      blobPk: await storeBlob(db, file.content, file.mediaType),
      isShared: toFlag(file.kind === 'contract' || file.kind === 'signed'),
      formerCustomerPk: null,
      timeCreated: Date.now(),
    },
  ]);
  return id;
}

/** A file's row goes with its content. */
export async function deleteFiles(db: TenantDb, files: Query<BookingFileRow>): Promise<void> {
  await deleteBlobs(db, await files.pluck('blobPk'));
}
