import { join } from 'node:path';
import sharp from 'sharp';
import type { StaffContext } from '#backend/platform/context.ts';
import { storeFile } from '#backend/platform/files/store.ts';
import { packageRoot } from '#backend/platform/package-info.ts';

/** Staff see a picture's file name when they choose one. */
const fileNames = {
  'barbecue-hut': 'grillhuette',
  'beer-benches': 'festzeltgarnitur',
  'cargo-bike': 'lastenrad',
  concert: 'konzert',
  'hall-third': 'hallendrittel',
  'market-stall': 'marktstand',
  'meeting-room': 'besprechungsraum',
  projector: 'beamer',
  reading: 'lesung',
  'seminar-room': 'seminarraum',
  'sports-hall': 'sporthalle',
  'town-hall': 'buergerhaus',
  workshop: 'atelier',
};

/** Stores one of the drawn pictures as the photo that a clerk would upload, and answers its link. */
export async function addPicture({ db }: StaffContext, name: keyof typeof fileNames): Promise<string> {
  const photo = await sharp(join(packageRoot, 'resources/demo/pictures', `${name}.svg`))
    .resize(1500)
    .jpeg({ quality: 85 })
    .toBuffer();
  return storeFile(db, `public/bilder/${fileNames[name]}.jpg`, photo, 'image/jpeg');
}
