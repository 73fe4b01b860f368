import { queryOptions, type UseQueryOptions } from '@tanstack/react-query';
import type { ClubSeason } from '#common/api/office/season-applications.ts';
import { problemOf } from '#common/errors.ts';
import { api, queryClient } from '#portal/api.ts';
import { showToast } from '#portal/components/toasts.tsx';

export const myClubsQuery = queryOptions({ queryKey: ['clubs'], queryFn: () => api('GET /api/myclubs') });

/** A change to one's own role changes what every part of a club's page may show. */
export const reloadClubs = (): Promise<void> => queryClient.invalidateQueries({ queryKey: ['clubs'] });

const REFUSAL_SHOWN_FOR_MS = 10_000;

/**
 * Where someone else was quicker, shows how things stand and says why, as the part that asked may go with its message.
 * After a lost answer everything stays, so that the same button fetches it.
 */
export async function catchUpWithClubs(refusal: unknown, ifGone?: string): Promise<void> {
  const { status, detail } = problemOf(refusal);
  if (![403, 404, 409].includes(status)) return;
  showToast((status === 404 && ifGone) || detail, REFUSAL_SHOWN_FOR_MS);
  await reloadClubs();
}

export const clubSeasonsQuery = (params: { tenantId: string; id: string }): UseQueryOptions<ClubSeason[]> => ({
  queryKey: ['clubs', params.tenantId, params.id, 'seasons'],
  queryFn: () => api('GET /api/{tenantId}/clubs/{id}/seasons', { params }),
});
