import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { formatNumber } from '#common/domain/format.ts';
import { Chip, client, useTenantId } from '#desktop/renderer/kit.ts';

const ROUTE = 'GET /api/{tenantId}/outbox';
const POLL_MS = 60_000;

export function UndeliveredBadge(): ReactNode {
  const input = { params: { tenantId: useTenantId() }, query: { limit: 1 } };
  const { data } = useQuery({
    queryKey: [ROUTE, input, 'badge'],
    queryFn: ({ signal }) => client.page(ROUTE, { ...input, signal }),
    refetchInterval: POLL_MS,
  });
  if (!data?.total) return null;
  return (
    <Chip tone="danger">
      {formatNumber(data.total)}
      <span className="visually-hidden"> nicht zugestellt</span>
    </Chip>
  );
}
