import * as Type from 'typebox';
import type { Static } from 'typebox';
import { declareEndpoints } from '../endpoint.ts';
import { flag, instant, oneOf, pageQuery, requiredText, text } from '../schema.ts';

export const AccessLevel = oneOf('Zugriff', ['public', 'protected']);
export type AccessLevel = Static<typeof AccessLevel>;

export const StoredFile = Type.Object({
  filename: Type.String({ description: 'Access level, folder and file name, such as `public/bilder/halle.jpg`' }),
  basename: Type.String(),
  link: Type.String({ description: "Relative to the server's root" }),
  accessLevel: AccessLevel,
  mediaType: Type.String(),
  size: Type.Integer(),
  timeCreated: instant('Hochgeladen am'),
});
export type StoredFile = Static<typeof StoredFile>;

export const UploadFields = Type.Object({
  accessLevel: Type.With(AccessLevel, { default: 'public' }),
  customDirectory: text('Ordner', 200, { default: '' }),
});
export type UploadFields = Static<typeof UploadFields>;

const name = requiredText('Dateiname', 400);

export const fileEndpoints = declareEndpoints({
  'POST /api/{tenantId}/files': {
    summary: 'Upload a file of at most 10 MB; a name that is taken gets a number',
    access: { area: 'manageBookables', actions: ['create', 'update'] },
    upload: UploadFields,
    response: StoredFile,
  },
  'DELETE /api/{tenantId}/files': {
    summary: 'Delete a file that nothing links to; needs the right to delete any bookable',
    access: { area: 'manageBookables', actions: ['delete'] },
    query: Type.Object({ name }),
  },
  'GET /api/{tenantId}/files/list': {
    summary: "The tenant's files, by name",
    access: 'staff',
    query: Type.Object({ ...pageQuery, includeProtected: Type.Optional(flag('Geschützte Dateien')) }),
    response: Type.Array(StoredFile),
  },
  'GET /api/{tenantId}/files/get': {
    summary: 'A file; a protected one needs a session, and sends a browser without one to the sign-in',
    access: 'public',
    query: Type.Object({
      name,
      width: Type.Optional(
        oneOf('Breite', [160, 480, 960, 1600], { description: 'A picture comes as WebP, at most this wide' }),
      ),
    }),
    produces: 'application/octet-stream',
  },
});
