import { queryOptions, type UseQueryOptions } from '@tanstack/react-query';
import type { ClubSeason } from '#common/api/office/season-applications.ts';
import { api, queryClient } from '#portal/api.ts';

export const myClubsQuery = queryOptions({ queryKey: ['clubs'], queryFn: () => api('GET /api/myclubs') });

/** A change to one's own role changes what every part of a club's page may show. */
export const reloadClubs = (): Promise<void> => queryClient.invalidateQueries({ queryKey: ['clubs'] });

export const clubSeasonsQuery = (params: { tenantId: string; id: string }): UseQueryOptions<ClubSeason[]> => ({
  queryKey: ['clubs', params.tenantId, params.id, 'seasons'],
  queryFn: () => api('GET /api/{tenantId}/clubs/{id}/seasons', { params }),
});
