import { useQuery } from '@tanstack/react-query';
import type { BookingFilter } from '#common/api/booking/bookings.ts';
import { client, useTenantId } from '#desktop/renderer/kit.ts';

const ROUTE = 'GET /api/{tenantId}/bookings';

/** How many bookings pass a filter; undefined until it is known. */
export function useBookingTotal(filter: BookingFilter): number | undefined {
  const input = { params: { tenantId: useTenantId() }, query: { ...filter, limit: 1 } };
  const { data } = useQuery({
    queryKey: [ROUTE, input, 'total'],
    queryFn: async ({ signal }) => (await client.page(ROUTE, { ...input, signal })).total,
  });
  return data ?? undefined;
}
