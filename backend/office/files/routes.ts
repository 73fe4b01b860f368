import type { Handlers } from '#backend/platform/http/handler.ts';
import type { Api } from '#common/api/index.ts';
import { deleteFile } from './commands.ts';

export const fileDeletionHandlers = {
  'DELETE /api/{tenantId}/files': (request) => deleteFile(request, request.query.name),
} satisfies Partial<Handlers<Api>>;
