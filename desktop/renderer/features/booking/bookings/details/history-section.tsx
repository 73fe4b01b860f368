import type { ReactNode } from 'react';
import type { Booking } from '#common/api/booking/bookings.ts';
import { DetailsSection, History, useApi } from '#desktop/renderer/kit.ts';

export function HistorySection({ booking: { tenantId, id } }: { booking: Booking }): ReactNode {
  const history = useApi('GET /api/{tenantId}/bookings/{id}/history', { params: { tenantId, id } });
  return (
    <DetailsSection title="Verlauf">
      <History source={history} />
    </DetailsSection>
  );
}
