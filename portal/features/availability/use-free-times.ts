import { useQuery } from '@tanstack/react-query';
import { useEffect, useState } from 'react';
import type { Basket } from '#common/api/booking/bookings.ts';
import { bookingWindow } from '#common/domain/booking-limits.ts';
import { gaps, type Interval } from '#common/domain/intervals.ts';
import { MINUTE_MS, wholeDays, type LocalDate } from '#common/domain/time.ts';
import { findVisitorLimits, type VisitorLimits } from '#common/domain/visitor-limits.ts';
import { api } from '#portal/api.ts';
import { useTenant } from '../offers/queries.ts';
import type { FreeTimes } from './free-times.ts';

/** The present, to the minute, so that a page left open stops offering times that have passed. */
export function useNow(): number {
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), MINUTE_MS);
    return () => clearInterval(timer);
  }, []);
  return now;
}

export const useVisitorLimits = (tenantId: string): VisitorLimits => findVisitorLimits(useTenant(tenantId));

export function useBookingWindow(tenantId: string): Interval {
  return bookingWindow(useNow(), useVisitorLimits(tenantId));
}

async function fetchFreeTimes(
  tenantId: string,
  basket: Basket,
  startDate: LocalDate,
  endDate: LocalDate,
): Promise<Interval[]> {
  const slots = await Promise.all(
    basket.map(({ bookableId: id, amount }) =>
      api('GET /api/{tenantId}/bookables/{id}/availability', {
        params: { tenantId, id },
        query: { startDate, endDate, amount },
      }),
    ),
  );
  return gaps(
    wholeDays(startDate, endDate),
    slots.flat().filter(({ available }) => !available),
  );
}

export interface LoadedFreeTimes {
  /** Undefined while loading and after a failure: an empty calendar must never read as a free hall. */
  times: FreeTimes | undefined;
  error: Error | null;
  refetch: () => unknown;
}

/** When everything in a basket is free at once. */
export function useFreeTimes(tenantId: string, basket: Basket, first: LocalDate, last: LocalDate): LoadedFreeTimes {
  const window = useBookingWindow(tenantId);
  const limits = useVisitorLimits(tenantId);
  const { data, error, refetch } = useQuery({
    queryKey: ['availability', first, last, tenantId, basket],
    queryFn: () => fetchFreeTimes(tenantId, basket, first, last),
    // Changing an amount keeps the calendar in place until the answer is there.
    placeholderData: (previous, query) => (query?.queryKey[1] === first ? previous : undefined),
    staleTime: 0,
  });
  return { times: data && !error ? { free: data, window, limits } : undefined, error, refetch };
}
