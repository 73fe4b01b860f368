import type { StoredFile } from '#common/api/platform/files.ts';
import { pathOf } from '#common/client.ts';
import { notFound } from '#common/errors.ts';
import type { Query, TenantDb } from '../db/db.ts';
import { tenantTable } from '../db/table.ts';
import { storeBlob, type BlobRow } from './blobs.ts';

interface FileRow {
  tenantId: string;
  /** Starts with the access level. */
  filename: string;
  blobPk: number;
  timeCreated: number;
}

export type FileWithBlob = FileRow & BlobRow;

const filesTable = tenantTable<FileRow>('files');

export const filesWithBlobs = (db: TenantDb): Query<FileRow> =>
  db.from(filesTable).join('blobs', 'blobs.pk', 'files.blobPk');

/** Links that other programs put together have slashes to spare. */
export async function getFile(db: TenantDb, name: string): Promise<FileWithBlob> {
  const filename = name.split('/').filter(Boolean).join('/');
  const file = await filesWithBlobs(db).where({ filename }).first<FileWithBlob | undefined>();
  if (!file) throw notFound('Diese Datei existiert nicht.');
  return file;
}

/** Relative, so that it stays right when the server moves, and takes the desktop app's way to the server. */
const linkOf = (tenantId: string, name: string): string =>
  pathOf('GET /api/{tenantId}/files/get', { params: { tenantId }, query: { name } });

export const presentFile = ({ tenantId, filename, mediaType, size, timeCreated }: FileWithBlob): StoredFile => ({
  filename,
  basename: filename.slice(filename.lastIndexOf('/') + 1),
  link: linkOf(tenantId, filename),
  accessLevel: filename.startsWith('public/') ? 'public' : 'protected',
  mediaType,
  size,
  timeCreated,
});

/** Answers the file's link. */
export async function storeFile(db: TenantDb, filename: string, content: Buffer, mediaType: string): Promise<string> {
  await db.insert(filesTable, [{ filename, blobPk: await storeBlob(db, content, mediaType), timeCreated: Date.now() }]);
  return linkOf(db.tenantId, filename);
}
