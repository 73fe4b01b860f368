import type { Handlers } from '#backend/http/handler.ts';
import type { setupEndpoints } from '#common/api/setup.ts';
import { setupStateOf } from './queries.ts';

export const setupHandlers: Handlers<typeof setupEndpoints> = { 'GET /api/{tenantId}/setup': setupStateOf };
