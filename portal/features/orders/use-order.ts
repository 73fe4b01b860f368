import { skipToken, useQuery, type UseQueryResult } from '@tanstack/react-query';
import type { CheckedOut } from '#common/api/booking/checkout.ts';
import { occupies } from '#common/domain/booking-state.ts';
import { api } from '#portal/api.ts';

const POLL_MS = 5000;

export const awaitsLink = (order: Pick<CheckedOut, 'isUnproved' | 'state'>): boolean =>
  order.isUnproved && occupies(order.state);

/** An order as it stands now. While it waits for its link, which may be opened on another device, it is asked for again. */
export function useOrder(kept: CheckedOut | null): UseQueryResult<CheckedOut> {
  return useQuery({
    queryKey: ['order', kept?.id],
    queryFn: kept
      ? () =>
          api('GET /api/{tenantId}/checkout/orders/{id}', {
            params: { tenantId: kept.tenantId, id: kept.id },
            query: { orderKey: kept.orderKey },
          })
      : skipToken,
    staleTime: 0,
    gcTime: 0,
    refetchInterval: ({ state: { data } }) => (data && awaitsLink(data) ? POLL_MS : false),
  });
}
