import type { PublicEvent } from '#common/api/offers/events.ts';
import { api } from '#portal/api.ts';

/** It holds the seats left, so it is dropped with all else that a booking changes. */
export const eventQuery = (id: string): { queryKey: string[]; queryFn: () => Promise<PublicEvent> } => ({
  queryKey: ['availability', 'event', id],
  queryFn: () => api('GET /api/events/{id}', { params: { id } }),
});
