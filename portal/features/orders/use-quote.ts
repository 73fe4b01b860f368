import { keepPreviousData, skipToken, useQuery } from '@tanstack/react-query';
import type { CheckedOut, Checkout } from '#common/api/booking/checkout.ts';
import { api } from '#portal/api.ts';

export interface Quote {
  /** The booking as it would be stored. */
  booking: CheckedOut | undefined;
  /** The price still belongs to the choice before. */
  isPlaceholderData: boolean;
  error: Error | null;
  refetch: () => unknown;
}

/** Asks the server what a choice costs and whether it can be had. The portal never works out a price itself. */
export function useQuote(tenantId: string, body: Checkout | null): Quote {
  const { data, isPlaceholderData, error, refetch } = useQuery({
    queryKey: ['availability', 'quote', tenantId, body],
    queryFn: body
      ? ({ signal }) =>
          api('POST /api/{tenantId}/checkout', { params: { tenantId }, query: { simulate: true }, body, signal })
      : skipToken,
    placeholderData: keepPreviousData,
    staleTime: 0,
  });
  return {
    booking: body && !error ? data : undefined,
    isPlaceholderData: body !== null && isPlaceholderData,
    error,
    refetch,
  };
}
