import { useQuery } from '@tanstack/react-query';
import type { Holiday } from '#common/api/offers/holidays.ts';
import type { LocalDate } from '#common/domain/time.ts';
import { api } from '#portal/api.ts';

/** Empty while they load and after a failure: they only explain what the availability says. */
export function useHolidays(tenantId: string, startDate: LocalDate, endDate: LocalDate): Holiday[] {
  const { data = [] } = useQuery({
    queryKey: ['holidays', tenantId, startDate, endDate],
    queryFn: () => api('GET /api/{tenantId}/holidays', { params: { tenantId }, query: { startDate, endDate } }),
  });
  return data;
}
