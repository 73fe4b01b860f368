import * as Type from 'typebox';
import type { Static } from 'typebox';
import { declareEndpoints } from './endpoint.ts';
import { flag, instant, oneOf, pageQuery, requiredText } from './schema.ts';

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

export const fileEndpoints = declareEndpoints({
  'GET /api/{tenantId}/files/list': {
    summary: "The tenant's files, by name",
    access: 'staff',
    query: Type.Object({ ...pageQuery, includeProtected: Type.Optional(flag('Geschützte Dateien')) }),
    response: Type.Array(StoredFile),
  },
  'GET /api/{tenantId}/files/get': {
    summary: 'A file; a protected one needs a session',
    access: 'public',
    query: Type.Object({
      name: requiredText('Dateiname', 400),
      width: Type.Optional(
        oneOf('Breite', [160, 480, 960, 1600], { description: 'A picture comes as WebP, at most this wide' }),
      ),
    }),
    produces: 'application/octet-stream',
  },
});
