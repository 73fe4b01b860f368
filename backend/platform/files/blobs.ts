/** File content lives in the database, so that one dump is a whole backup and every server sees every file. */

import type { TenantDb } from '../db/db.ts';
import { tenantTable } from '../db/table.ts';
import { digestOf } from '../tokens.ts';

export interface BlobRow {
  pk: number;
  tenantId: string;
  mediaType: string;
  size: number;
  digest: string;
}

const blobsTable = tenantTable<BlobRow>('blobs');

const chunksTable = tenantTable<{ tenantId: string; blobPk: number; position: number; content: Buffer }>('blob_chunks');

/** Well below any server's packet limit, even written as hex. */
const CHUNK_BYTES = 1024 * 1024;

/** Call it in a transaction. Answers the blob's key. */
export async function storeBlob(db: TenantDb, content: Buffer, mediaType: string): Promise<number> {
  const blobPk = await db.insert(blobsTable, [{ mediaType, size: content.length, digest: digestOf(content) }]);
  for (let position = 0; position < content.length; position += CHUNK_BYTES) {
    await db.insert(chunksTable, [{ blobPk, position, content: content.subarray(position, position + CHUNK_BYTES) }]);
  }
  return blobPk;
}

export async function readBlob(db: TenantDb, blobPk: number): Promise<Buffer> {
  return Buffer.concat(await db.from(chunksTable).where({ blobPk }).orderBy('position').pluck('content'));
}

/** Their chunks and their files go with them. */
export async function deleteBlobs(db: TenantDb, pks: readonly number[]): Promise<void> {
  if (pks.length > 0) await db.from(blobsTable).whereIn('pk', pks).delete();
}
