import { queryOptions, skipToken, type UseQueryOptions } from '@tanstack/react-query';
import type { OwnWaitingEntry } from '#common/api/booking/waiting-list.ts';
import { formatDay, formatTime } from '#common/domain/format.ts';
import { api } from '#portal/api.ts';

export const waitingEntryQuery = (tenantId: string, token: string | undefined): UseQueryOptions<OwnWaitingEntry> =>
  queryOptions<OwnWaitingEntry>({
    queryKey: ['availability', 'waiting', tenantId, token],
    queryFn: token
      ? () => api('GET /api/{tenantId}/waiting-list/links/{token}', { params: { tenantId, token } })
      : skipToken,
    staleTime: 0,
  });

export const formatOfferEnd = (until: number): string => `${formatDay(until)}, ${formatTime(until)}\u00a0Uhr`;
