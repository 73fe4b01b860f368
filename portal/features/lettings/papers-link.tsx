import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { Link } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import type { Papers } from '#common/api/booking/lettings.ts';
import { api } from '#portal/api.ts';
import { IconLine } from '#portal/components/icon.tsx';

export const usePapers = (params: { tenantId: string; id: string }, token?: string): UseQueryResult<Papers> =>
  useQuery({
    queryKey: ['papers', params, token],
    queryFn: () => api('GET /api/{tenantId}/bookings/{id}/papers', { params, query: { token } }),
    gcTime: 0,
    staleTime: 0,
  });

/** For a signed-in booker. Most bookings have no papers, and then it draws nothing. */
export function PapersLink({ tenantId, id }: { tenantId: string; id: string }): ReactNode {
  const papers = usePapers({ tenantId, id }).data;
  if (!papers || !(papers.optionUntil ?? papers.statement ?? papers.files[0])) return null;
  return (
    <IconLine icon="file">
      <Link to="/booking/papers/$tenantId" params={{ tenantId }} search={{ id }}>
        {papers.contract ? `${papers.contract.title} und Unterlagen` : 'Unterlagen zur Buchung'}
      </Link>
    </IconLine>
  );
}
