import type { UploadFields } from '#common/api/platform/files.ts';
import { extensionOf, uploadRefusal, type UploadExtension } from '#common/domain/uploads.ts';
import { fieldProblem } from '#common/errors.ts';
import { inTransaction, type StaffContext } from '../context.ts';
import { retryIfTaken } from '../db/errors.ts';
import { recordHistory } from '../history/commands.ts';
import type { UploadedFile } from '../http/body.ts';
import { digestOf } from '../tokens.ts';
import { checkedMediaType } from './content.ts';
import { filesWithBlobs, getFile, storeFile, type FileWithBlob } from './store.ts';

const MAX_NAME_LENGTH = 120;

/** Leaves what every file system and every header can carry. */
export const makeNameSafe = (name: string): string =>
  name
    .normalize('NFC')
    .replace(/[^\p{L}\p{N} .,()+-]+/gu, '_')
    .slice(0, MAX_NAME_LENGTH)
    .toWellFormed()
    .replace(/^[. ]+|[. ]+$/g, '');

/** `halle.jpg`, then `halle (2).jpg`: a link that is in use never comes to show something else. */
function freeName(stem: string, extension: string, taken: readonly FileWithBlob[], digest: string): string {
  const digests = new Map(taken.map((file) => [file.filename, file.digest]));
  for (let copy = 1; ; copy++) {
    const filename = `${stem}${copy > 1 ? ` (${copy})` : ''}.${extension}`;
    if ((digests.get(filename) ?? digest) === digest) return filename;
  }
}

/** The same content under the same name is stored once. */
export async function uploadFile(
  outer: StaffContext,
  { file: { name, content }, accessLevel, customDirectory }: UploadFields & { file: UploadedFile },
): Promise<FileWithBlob> {
  const refusal = uploadRefusal(name, content.length);
  if (refusal) throw fieldProblem('file', refusal);
  const extension = extensionOf(name) as UploadExtension;
  const mediaType = await checkedMediaType(extension, content);

  const folders = customDirectory.split(/[/\\]/).map(makeNameSafe).filter(Boolean);
  const stem = [accessLevel, ...folders, makeNameSafe(name.slice(0, name.lastIndexOf('.'))) || 'Datei'].join('/');
  return inTransaction(outer, async (context) => {
    const { db } = context;
    const taken = (await filesWithBlobs(db).where('filename', 'like', `${stem}%`)) as FileWithBlob[];
    const filename = freeName(stem, extension, taken, digestOf(content));
    if (!taken.some((file) => file.filename === filename)) {
      await storeFile(db, filename, content, mediaType).catch(retryIfTaken);
      const { digest } = await getFile(db, filename);
      await recordHistory(context, [{ action: 'file.uploaded', subjectId: digest, note: filename }]);
    }
    return getFile(db, filename);
  });
}
