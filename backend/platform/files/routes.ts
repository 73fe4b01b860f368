import type { fileEndpoints } from '#common/api/platform/files.ts';
import { Problem } from '#common/errors.ts';
import type { Handlers } from '../http/handler.ts';
import { listOfRows } from '../http/paging.ts';
import { readBlob } from './blobs.ts';
import { uploadFile } from './commands.ts';
import { isResizable } from './content.ts';
import { resizedPicture } from './resizing.ts';
import { filesWithBlobs, getFile, presentFile, type FileWithBlob } from './store.ts';

export const fileHandlers = {
  'POST /api/{tenantId}/files': async (request) => presentFile(await uploadFile(request, request.body)),
  'GET /api/{tenantId}/files/list': ({ db, query }) => {
    const rows = filesWithBlobs(db);
    if (!query.includeProtected) rows.where('filename', 'like', 'public/%');
    return listOfRows(
      { rows, orderBy: ['filename'], present: (files: FileWithBlob[]) => files.map(presentFile) },
      query,
    );
  },
  'GET /api/{tenantId}/files/get': async ({ db, http, query, viewer }) => {
    const file = await getFile(db, query.name);
    const { accessLevel, basename, mediaType } = presentFile(file);
    if (accessLevel === 'protected' && !viewer) {
      if (http.accepts('json', 'html') !== 'html') throw new Problem('auth.required');
      // Someone has clicked the link, and would otherwise be shown the problem document.
      http.set('Cache-Control', 'no-store');
      http.redirect(`/login?redirectUrl=${encodeURIComponent(http.url)}`);
      return { content: '', mediaType: 'text/plain' };
    }

    http.set('Cache-Control', accessLevel === 'public' ? 'public, max-age=3600' : 'private, no-cache');
    // An SVG that is opened by itself is a page of our origin; this keeps it from running script.
    http.set('Content-Security-Policy', "default-src 'none'; style-src 'unsafe-inline'; sandbox");

    const width = isResizable(mediaType) ? query.width : undefined;
    http.etag = `${file.digest}${width ?? ''}`;
    http.status = 200;
    if (http.fresh) {
      http.status = 304;
      return { content: '' };
    }
    if (width) return { content: await resizedPicture(db, file, width), mediaType: 'image/webp' };
    return {
      content: await readBlob(db, file.blobPk),
      mediaType,
      fileName: basename,
      isInline: mediaType.startsWith('image/'),
    };
  },
} satisfies Partial<Handlers<typeof fileEndpoints>>;
