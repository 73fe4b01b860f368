import type { UseQueryResult } from '@tanstack/react-query';
import type { Booking } from '#common/api/booking/bookings.ts';
import type { Letting } from '#common/api/booking/lettings.ts';
import { useApi } from '#desktop/renderer/kit.ts';

export interface LettingProps {
  booking: Booking;
  letting: Letting;
}

export const locate = ({ tenantId, id }: Pick<Booking, 'tenantId' | 'id'>): { tenantId: string; id: string } => ({
  tenantId,
  id,
});

export const useLetting = (booking: Pick<Booking, 'tenantId' | 'id'>): UseQueryResult<Letting> =>
  useApi('GET /api/{tenantId}/bookings/{id}/letting', { params: locate(booking) });
