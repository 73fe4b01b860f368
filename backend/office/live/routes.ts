import type { Handlers } from '#backend/platform/http/handler.ts';
import { sessionTokenOf } from '#backend/platform/http/session-cookie.ts';
import type { liveEndpoints } from '#common/api/office/live.ts';
import { defined } from '#common/defined.ts';

export const liveHandlers: Handlers<typeof liveEndpoints> = {
  'GET /api/{tenantId}/live': async ({ services, tenant, viewer, http }) => {
    const sessionToken = defined(sessionTokenOf(http));
    const content = await services.live.subscribe({ tenantId: tenant.id, userPk: viewer.pk, sessionToken });
    // A client that has left in the meantime would hold its place for ever.
    if (!http.writable) content.destroy();
    // nginx would otherwise hold events back until its buffer is full.
    http.set({ 'X-Accel-Buffering': 'no', Connection: 'close' });
    return { content };
  },
};
