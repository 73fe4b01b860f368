import type { Handlers } from '#backend/platform/http/handler.ts';
import type { Api } from '#common/api/index.ts';
import { periodsIn } from './reading.ts';

export const holidayFileHandlers = {
  'POST /api/{tenantId}/holidays/reading': ({ body }) => periodsIn(body.file.content),
} satisfies Partial<Handlers<Api>>;
