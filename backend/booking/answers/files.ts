/** The files that questions ask for. One lives for as long as a booking names it. */

import { randomUUID } from 'node:crypto';
import { group as groupBy } from 'd3-array';
import { isEqual, uniq } from 'es-toolkit';
import { catalogueOf } from '#backend/offers/bookables/catalogue.ts';
import { inTransaction, type TenantContext } from '#backend/platform/context.ts';
import type { Db, Query } from '#backend/platform/db/db.ts';
import { isMissingReference, RetryTransaction } from '#backend/platform/db/errors.ts';
import { deleteBlobs, readBlob, storeBlob } from '#backend/platform/files/blobs.ts';
import { makeNameSafe } from '#backend/platform/files/commands.ts';
import { checkedMediaType } from '#backend/platform/files/content.ts';
import type { UploadedFile } from '#backend/platform/http/body.ts';
import type { Download } from '#backend/platform/http/reply.ts';
import type { TimedJob } from '#backend/platform/jobs/timed.ts';
import { reachOf } from '#common/domain/permissions.ts';
import { answerFileExtensions } from '#common/domain/questions.ts';
import { DAY_MS, HOUR_MS } from '#common/domain/time.ts';
import { extensionOf, uploadRefusal, type UploadExtension } from '#common/domain/uploads.ts';
import { fieldProblem, notFound, Problem } from '#common/errors.ts';
import { findAnswer } from '../records/answers.ts';
import { mayReadNote } from '../records/internal-note.ts';
import { getBooking } from '../records/queries.ts';
import type { BookingRecord } from '../records/record.ts';
import type { Consequence } from '../records/store.ts';
import { answerFilesTable, fileUsesTable, type AnswerFileRow } from './tables.ts';

/** Anyone can upload, so the files that no booking names yet must not be able to fill the database. */
const MOST_UNUSED_BYTES = 500 * 1024 * 1024;

const keepUnused = (db: Db, files: Query<AnswerFileRow>): Query<AnswerFileRow> =>
  files.whereNotExists(db.acrossTenants(fileUsesTable).whereRaw('fileId = answer_files.id').select('fileId'));

const isClerk = ({ viewer, tenant }: TenantContext): boolean =>
  viewer !== null &&
  (['create', 'update'] as const).some(
    (action) => reachOf(viewer.permissions, tenant.id, 'manageBookings', action) !== 'none',
  );

async function assertRoomForUpload({ db }: TenantContext): Promise<void> {
  const [waiting] = await keepUnused(db, db.from(answerFilesTable))
    .join('blobs', 'blobs.pk', 'blobPk')
    .sum<{ bytes: number | null }[]>({ bytes: 'size' });
  if (Number(waiting?.bytes) < MOST_UNUSED_BYTES) return;
  const detail =
    'Zurzeit können wir keine Dateien annehmen. Bitte versuchen Sie es später oder wenden Sie sich an uns.';
  throw new Problem('request.rateLimited', { detail, retryAfter: 3600 });
}

export async function uploadAnswerFile(
  outer: TenantContext,
  { questionId, file: { name, content } }: { questionId: string; file: UploadedFile },
): Promise<{ id: string; name: string }> {
  const question = (await catalogueOf(outer.db)).questions.find(({ id }) => id === questionId);
  if (question?.type !== 'file' || (question.isInternal && !isClerk(outer)))
    throw fieldProblem('questionId', 'Dieses Feld gibt es nicht, oder es nimmt keine Datei an.', 'request.notFound');
  const refusal = uploadRefusal(name, content.length, answerFileExtensions);
  if (refusal) throw fieldProblem('file', refusal);
  if (!isClerk(outer)) await assertRoomForUpload(outer);

  const extension = extensionOf(name) as UploadExtension;
  const mediaType = await checkedMediaType(extension, content);
  const file = {
    id: randomUUID(),
    name: `${makeNameSafe(name.slice(0, name.lastIndexOf('.'))) || 'Datei'}.${extension}`,
  };
  await inTransaction(outer, async ({ db }) => {
    const blobPk = await storeBlob(db, content, mediaType);
    await db.insert(answerFilesTable, [{ ...file, questionId, blobPk, timeCreated: Date.now() }]);
  });
  return file;
}

export async function downloadAnswerFile(context: TenantContext, id: string, questionId: string): Promise<Download> {
  const { db } = context;
  const booking = await getBooking(context, id);
  const answer = findAnswer(booking.answers, questionId);
  const isShown = answer?.type === 'file' && (!answer.isInternal || mayReadNote(context, booking));
  const file =
    isShown &&
    (await db
      .from(answerFilesTable)
      .join('blobs', 'blobs.pk', 'blobPk')
      .where({ id: String(answer.value) })
      .first<(AnswerFileRow & { mediaType: string }) | undefined>('name', 'blobPk', 'mediaType'));
  if (!file) throw notFound('Diese Datei gibt es zu dieser Buchung nicht.');
  return { content: await readBlob(db, file.blobPk), mediaType: file.mediaType, fileName: file.name };
}

const listFileIds = (booking: BookingRecord | null): string[] =>
  booking?.answers.filter(({ type }) => type === 'file').map(({ value }) => String(value)) ?? [];

/** A file goes at once with the last answer that names it, as on an erasure. */
export const followAnswerFiles: Consequence = async ({ db }, all) => {
  const changes = all.filter(({ before, after }) => !isEqual(listFileIds(before), listFileIds(after)));
  if (changes.length === 0) return;
  const storedPks = changes.flatMap(({ before }) => before?.pk ?? []);
  await db.from(fileUsesTable).whereIn('bookingPk', storedPks).delete();
  const uses = changes.flatMap(({ after }) => listFileIds(after).map((fileId) => ({ fileId, bookingPk: after.pk })));
  await db.insert(fileUsesTable, uses).catch((error: unknown) => {
    // The file has just been deleted, which the next attempt tells the caller.
    throw isMissingReference(error) ? new RetryTransaction() : error;
  });
  const former = db.from(answerFilesTable).whereIn('id', uniq(changes.flatMap(({ before }) => listFileIds(before))));
  await deleteBlobs(db, await keepUnused(db, former).pluck('blobPk'));
};

/** Those of checkouts that were given up, and of bookings that were deleted. */
export const dropUnusedAnswerFiles: TimedJob = {
  name: 'answerFiles',
  everyMs: HOUR_MS,
  async run({ db }): Promise<void> {
    const old = db.acrossTenants(answerFilesTable).where('timeCreated', '<', Date.now() - DAY_MS);
    const files = await keepUnused(db, old).select('tenantId', 'blobPk');
    for (const [tenantId, own] of groupBy(files, (file) => file.tenantId))
      await deleteBlobs(
        db.forTenant(tenantId),
        own.map(({ blobPk }) => blobPk),
      );
  },
};
