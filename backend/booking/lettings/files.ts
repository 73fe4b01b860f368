/** The files of a booking. They are for staff unless they are shared. */

import type { TenantContext } from '#backend/platform/context.ts';
import { toFlag } from '#backend/platform/db/table.ts';
import { deleteBlobs, readBlob } from '#backend/platform/files/blobs.ts';
import { makeNameSafe } from '#backend/platform/files/commands.ts';
import { checkedMediaType } from '#backend/platform/files/content.ts';
import type { UploadedFile } from '#backend/platform/http/body.ts';
import type { Download } from '#backend/platform/http/reply.ts';
import { digestOf } from '#backend/platform/tokens.ts';
import type { FileFields } from '#common/api/booking/lettings.ts';
import { bookingFileExtensions } from '#common/domain/lettings.ts';
import { extensionOf, uploadRefusal, type UploadExtension } from '#common/domain/uploads.ts';
import { fieldProblem, notFound } from '#common/errors.ts';
import { bookingFilesTable } from '../letting-tables.ts';
import { findBookings } from '../records/queries.ts';
import { mayOnBooking } from '../records/rights.ts';
import { assertContractSeen, concludeContract } from './contracts.ts';
import { admitBooker, canBeMailed, mailBooker } from './mails.ts';
import {
  addFile,
  changeLetting,
  findFiles,
  getFile,
  noteStep,
  wrongStep,
  type FileRecord,
  type NewFile,
} from './store.ts';

const MOST_FILES = 200;
const PHOTO_PIXELS = 2000;

/** A photo is turned upright and scaled down, and loses what the phone wrote into it, such as its position. */
async function readUpload({ kind, file: { name, content } }: FileFields & { file: UploadedFile }): Promise<NewFile> {
  const refusal = uploadRefusal(name, content.length, bookingFileExtensions[kind]);
  if (refusal) throw fieldProblem('file', refusal);
  const extension = extensionOf(name) as UploadExtension;
  const mediaType = await checkedMediaType(extension, content);
  const stem = makeNameSafe(name.slice(0, name.lastIndexOf('.'))) || 'Datei';
  if (kind !== 'photo') return { kind, name: `${stem}.${extension}`, content, mediaType };

  const { default: sharp } = await import('sharp');
  const photo = sharp(content).rotate().resize(PHOTO_PIXELS, PHOTO_PIXELS, { fit: 'inside', withoutEnlargement: true });
  const jpeg = await photo.flatten({ background: '#fff' }).jpeg().toBuffer();
  return { kind, name: `${stem}.jpg`, content: jpeg, mediaType: 'image/jpeg' };
}

/** The same content under the same name is stored once. */
export async function uploadFile(
  outer: TenantContext,
  id: string,
  upload: FileFields & { file: UploadedFile },
): Promise<FileRecord> {
  const file = await readUpload(upload);
  const digest = digestOf(file.content);
  return changeLetting(outer, id, async (context, locked) => {
    const { db } = context;
    const { booking, letting } = locked;
    assertContractSeen(letting, upload.expectedFileId);
    if (file.kind === 'signed' && !letting.contract?.timeAccepted) await concludeContract(context, locked, null);
    const stored = await findFiles(db, [booking.pk]);
    const twin = stored.find(
      (one) => one.digest === digest && one.name === file.name && one.kind === file.kind && !one.formerCustomerPk,
    );
    if (twin) return twin;
    if (stored.length >= MOST_FILES) throw fieldProblem('file', `Eine Buchung kann ${MOST_FILES} Dateien haben.`);
    await noteStep(context, booking, 'booking.fileAdded', file.name);
    return getFile(db, booking, await addFile(db, booking, file));
  });
}

export const shareFile = (outer: TenantContext, id: string, fileId: string, isShared: boolean): Promise<FileRecord> =>
  changeLetting(outer, id, async (context, { booking, letting }) => {
    const file = await getFile(context.db, booking, fileId);
    if (file.isShared === toFlag(isShared)) return file;
    if (file.formerCustomerPk !== null) throw wrongStep('Diese Datei gehört zu einem früheren Kunden der Buchung.');
    if (file.id === letting.contract?.fileId) throw wrongStep('Der geltende Vertrag bleibt für beide Seiten sichtbar.');
    const changed = { isShared: toFlag(isShared) };
    await context.db.from(bookingFilesTable).where({ pk: file.pk }).update(changed);
    await noteStep(context, booking, isShared ? 'booking.fileShared' : 'booking.fileUnshared', file.name);
    if (isShared)
      await mailBooker(context, booking, {
        subject: `Neue Datei zu Ihrer Buchung ${booking.id}`,
        text: `wir haben „${file.name}“ für Sie bereitgestellt.`,
        button: 'Unterlagen ansehen',
      });
    return { ...file, ...changed };
  });

export const removeFile = (outer: TenantContext, id: string, fileId: string): Promise<void> =>
  changeLetting(outer, id, async (context, { booking, letting }) => {
    const file = await getFile(context.db, booking, fileId);
    if (file.kind === 'contract')
      throw wrongStep('Ein ausgestellter Vertrag kann ersetzt, aber nicht gelöscht werden.');
    if (letting.protocol?.damages.some(({ photoIds }) => photoIds.includes(file.id)))
      throw wrongStep('Dieses Foto gehört zu einem Schaden im Protokoll.');
    await deleteBlobs(context.db, [file.blobPk]);
    await noteStep(context, booking, 'booking.fileDeleted', file.name);
  });

export const mailPapersLink = (outer: TenantContext, id: string): Promise<void> =>
  changeLetting(outer, id, async (context, { booking }) => {
    if (!canBeMailed(booking)) throw wrongStep('Zu dieser Buchung gibt es keine bestätigte E-Mail-Adresse.');
    await mailBooker(context, booking, {
      subject: `Ihre Unterlagen zur Buchung ${booking.id}`,
      text: 'über diesen Link finden Sie die Unterlagen zu Ihrer Buchung.',
      button: 'Unterlagen ansehen',
    });
  });

export async function downloadFile(
  context: TenantContext,
  id: string,
  fileId: string,
  token?: string,
): Promise<Download> {
  const { db } = context;
  const [found] = await findBookings(db, [id]);
  const isStaff = found !== undefined && mayOnBooking(context, 'read', found);
  const file = await getFile(db, isStaff ? found : await admitBooker(context, found, token), fileId);
  if (!isStaff && !file.isShared) throw notFound('Diese Datei gibt es zu dieser Buchung nicht.');
  const { mediaType, name } = file;
  return { content: await readBlob(db, file.blobPk), mediaType, fileName: name, isInline: file.kind === 'photo' };
}
