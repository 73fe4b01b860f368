import type { ReactNode } from 'react';
import { formatNumber } from '#common/domain/format.ts';
import { useApi, useTenantId, Working } from '#desktop/renderer/kit.ts';

export function ImportProgress({ fileName }: { fileName: string }): ReactNode {
  const runs = useApi(
    'GET /api/{tenantId}/imports',
    { params: { tenantId: useTenantId() }, query: { limit: 10 } },
    { refetchInterval: 500 },
  );
  const run = runs.data?.find((candidate) => candidate.state === 'running' && candidate.fileName === fileName);
  const description = run
    ? `${formatNumber(run.rowsDone)} von ${formatNumber(run.rowCount)} Zeilen`
    : 'Die Zeilen werden noch einmal geprüft.';
  return (
    <Working
      icon="import"
      title="Die Datei wird übernommen"
      description={description}
      share={run && run.rowsDone / run.rowCount}
    />
  );
}
