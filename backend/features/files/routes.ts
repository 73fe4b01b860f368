import type { Handlers } from '#backend/http/handler.ts';
import { listOfRows } from '#backend/http/paging.ts';
import type { fileEndpoints } from '#common/api/files.ts';
import { notFound, Problem } from '#common/errors.ts';
import { readBlob } from './blobs.ts';
import { filesWithBlobs, presentFile, type FileWithBlob } from './store.ts';

export const fileHandlers: Handlers<typeof fileEndpoints> = {
  'GET /api/{tenantId}/files/list': ({ db, query }) => {
    const rows = filesWithBlobs(db);
    if (!query.includeProtected) rows.where('filename', 'like', 'public/%');
    return listOfRows(
      { rows, orderBy: ['filename'], present: (files: FileWithBlob[]) => files.map(presentFile) },
      query,
    );
  },
  'GET /api/{tenantId}/files/get': async ({ db, http, query, viewer }) => {
    const file = await filesWithBlobs(db)
      .where({ filename: query.name.replace(/^\//, '') })
      .first<FileWithBlob | undefined>();
    if (!file) throw notFound('Diese Datei existiert nicht.');
    const { accessLevel, basename, mediaType } = presentFile(file);
    if (accessLevel === 'protected' && !viewer) throw new Problem('auth.required');

    http.set('Cache-Control', accessLevel === 'public' ? 'public, max-age=3600' : 'private, no-cache');
    // An SVG that is opened by itself is a page of our origin; this keeps it from running script.
    http.set('Content-Security-Policy', "default-src 'none'; style-src 'unsafe-inline'; sandbox");
    return {
      content: await readBlob(db, file.blobPk),
      mediaType,
      fileName: basename,
      isInline: mediaType.startsWith('image/'),
    };
  },
};
