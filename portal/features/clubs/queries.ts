import { queryOptions } from '@tanstack/react-query';
import { api, queryClient } from '#portal/api.ts';

export const myClubsQuery = queryOptions({ queryKey: ['clubs'], queryFn: () => api('GET /api/myclubs') });

/** A change to one's own role changes what every part of a club's page may show. */
export const reloadClubs = (): Promise<void> => queryClient.invalidateQueries({ queryKey: ['clubs'] });
