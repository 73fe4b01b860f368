import { LRUCache } from 'lru-cache';
import pLimit from 'p-limit';
import type { TenantDb } from '../db/db.ts';
import { readBlob } from './blobs.ts';
import { MAX_PIXELS } from './content.ts';
import type { FileWithBlob } from './store.ts';

const MOST_BYTES_KEPT = 16 * 1024 * 1024;

/** Pictures are made one after another, so that a page full of new ones holds one original in memory. */
const inTurn = pLimit(1);

async function resize(db: TenantDb, { blobPk }: FileWithBlob, width: number): Promise<Buffer> {
  const { default: sharp } = await import('sharp');
  sharp.cache(false);
  return sharp(await readBlob(db, blobPk), { limitInputPixels: MAX_PIXELS, failOn: 'none' })
    .autoOrient()
    .resize({ width, height: width * 3, fit: 'inside', withoutEnlargement: true })
    .webp({ quality: 78, effort: 2 })
    .toBuffer();
}

const pictures = new LRUCache<string, Buffer, () => Promise<Buffer>>({
  maxSize: MOST_BYTES_KEPT,
  sizeCalculation: (picture) => picture.length,
  ignoreFetchAbort: true,
  fetchMethod: (_key, _stale, { context: make }) => inTurn(make),
});

/** A picture as WebP, at most `width` wide, upright and without its camera data. */
export const resizedPicture = (db: TenantDb, file: FileWithBlob, width: number): Promise<Buffer> =>
  pictures.forceFetch(`${file.digest} ${width}`, { context: () => resize(db, file, width) });
