import type { Workflow } from '#common/api/booking/workflow.ts';
import { useApi, useTenantId } from '#desktop/renderer/kit.ts';

/** Undefined while it loads, and where the tenant has none that is active. */
export function useActiveWorkflow(): Workflow | undefined {
  const { data } = useApi('GET /api/{tenantId}/workflow', { params: { tenantId: useTenantId() } });
  return data?.active ? data : undefined;
}
