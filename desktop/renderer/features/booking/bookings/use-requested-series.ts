import type { ListedBooking } from '#common/api/booking/bookings.ts';
import { useApi, useTenantId } from '#desktop/renderer/kit.ts';

/** The open request of each of these series, as a folded list has it. It is empty until they have been loaded. */
export function useRequestedSeries(ids: readonly string[]): ListedBooking[] {
  const recurringBookingId = ids.length === 1 ? ids[0] : undefined;
  const { data = [] } = useApi(
    'GET /api/{tenantId}/bookings',
    {
      params: { tenantId: useTenantId() },
      query: { recurringBookingId, status: ['requested'], foldSeries: true, count: false },
    },
    { enabled: ids.length > 0 },
  );
  return data.filter((request) => ids.includes(request.recurringBookingId ?? ''));
}
