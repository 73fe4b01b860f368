import { ProgressBar } from '@blueprintjs/core';
import type { ReactNode } from 'react';
import { formatNumber } from '#common/domain/format.ts';
import { Empty, useApi, useTenantId } from '#desktop/renderer/kit.ts';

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
    <Empty icon="import" title="Die Datei wird übernommen" description={description}>
      <ProgressBar
        className="import-progress"
        intent="primary"
        aria-label="Fortschritt"
        value={run && run.rowsDone / run.rowCount}
      />
    </Empty>
  );
}
