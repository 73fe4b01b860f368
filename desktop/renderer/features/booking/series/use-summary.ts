import type { SeriesSummary } from '#common/api/booking/series-desk.ts';
import { useApi, useTenantId } from '#desktop/renderer/kit.ts';

export const useSummary = (id: string | null | undefined): SeriesSummary | undefined =>
  useApi(
    'GET /api/{tenantId}/recurring-bookings',
    { params: { tenantId: useTenantId() }, query: { recurringBookingId: id ?? '' } },
    { enabled: Boolean(id) },
  ).data?.[0];
