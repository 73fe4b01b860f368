import type { SepaRun } from '#common/api/accounting/sepa.ts';
import { pathOf } from '#common/client.ts';
import { runKindLabels } from '#common/domain/bank.ts';
import { download } from '#desktop/renderer/kit.ts';

export const saveRunFile = (tenantId: string, { id, kind }: SepaRun): Promise<void> =>
  download(
    pathOf('GET /api/{tenantId}/sepa-runs/{id}/xml', { params: { tenantId, id } }),
    `${runKindLabels[kind]} ${id}.xml`,
  );
