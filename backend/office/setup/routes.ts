import type { Handlers } from '#backend/platform/http/handler.ts';
import type { setupEndpoints } from '#common/api/office/setup.ts';
import { setupStateOf } from './queries.ts';

export const setupHandlers: Handlers<typeof setupEndpoints> = { 'GET /api/{tenantId}/setup': setupStateOf };
