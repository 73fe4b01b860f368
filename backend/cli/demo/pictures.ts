import { join } from 'node:path';
import sharp from 'sharp';
import type { StaffContext } from '#backend/context.ts';
import { storeFile } from '#backend/features/files/store.ts';
import { packageRoot } from '#backend/package-info.ts';

/** Stores one of the drawn pictures as the photo that a clerk would upload, and answers its link. */
export async function addPicture({ db }: StaffContext, name: string): Promise<string> {
  const photo = await sharp(join(packageRoot, 'resources/demo/pictures', `${name}.svg`))
    .resize(1500)
    .jpeg({ quality: 85 })
    .toBuffer();
  return storeFile(db, `public/bilder/${name}.jpg`, photo, 'image/jpeg');
}
