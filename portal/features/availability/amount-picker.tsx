import { keepPreviousData, useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import type { Offer } from '#common/api/offers/catalogue.ts';
import { formatNumber } from '#common/domain/format.ts';
import type { Interval } from '#common/domain/intervals.ts';
import { api } from '#portal/api.ts';
import { Stepper } from '#portal/components/stepper.tsx';
import { needsPeriod } from '../offers/basket.ts';
import { useVisitorLimits } from './use-free-times.ts';

/** How many are left, with those `held` for this visitor; null where there is no limit, or none is known yet. */
export function useRemaining(offer: Offer, period: Interval | null, held = 0): number | null {
  const isKnowable = period !== null || !needsPeriod(offer);
  const { data } = useQuery({
    queryKey: ['availability', 'remaining', offer.id, period],
    queryFn: () =>
      api('GET /api/{tenantId}/bookables/{id}/remaining', {
        params: { tenantId: offer.tenantId, id: offer.id },
        query: { ...period },
      }),
    enabled: isKnowable,
    placeholderData: keepPreviousData,
    staleTime: 0,
  });
  return isKnowable && data && data.remaining !== null ? data.remaining + held : null;
}

/** How many of an offer one order can take; null where nothing limits it. */
export function useLargestAmount(offer: Offer, remaining: number | null): number | null {
  const { maxTicketsPerOrder } = useVisitorLimits(offer.tenantId);
  const most = remaining ?? (offer.amount || null);
  return offer.type === 'ticket' ? Math.min(most ?? Infinity, maxTicketsPerOrder) : most;
}

export const remainingText = (remaining: number | null): string =>
  remaining === null ? '' : remaining === 0 ? 'Nicht mehr verfügbar' : `Noch ${formatNumber(remaining)} verfügbar`;

interface Props {
  offer: Offer;
  period: Interval | null;
  value: number;
  /** How many the waiting list holds for this visitor. */
  held?: number;
  onChange: (amount: number) => void;
}

/** Nothing is asked where there is only one. */
export function AmountPicker({ offer, period, value, held, onChange }: Props): ReactNode {
  const remaining = useRemaining(offer, period, held);
  const most = useLargestAmount(offer, remaining);
  if (offer.amount === 1 && value === 1) return null;
  const label = offer.priceType === 'per-square-meter' ? 'Fläche in m²' : 'Anzahl';
  return (
    <div className="row apart">
      <div>
        <strong>{label}</strong>
        <p className="muted small">{remainingText(remaining)}</p>
      </div>
      <Stepper label={label} value={value} most={most} onChange={onChange} />
    </div>
  );
}
