import { inTenant, inTransaction, systemContext, type TenantContext } from '#backend/platform/context.ts';
import type { Services } from '#backend/platform/services.ts';
import { getTenant } from './queries.ts';

/** Gives each task of a timed job a transaction in its tenant. One that fails holds up no other, and is thrown at the end. */
export async function runTenantTasks<Task extends { tenantId: string }>(
  services: Services,
  tasks: readonly Task[],
  work: (context: TenantContext, task: Task) => Promise<void>,
): Promise<void> {
  const failures: unknown[] = [];
  for (const task of tasks) {
    const outer = inTenant(systemContext(services), await getTenant(services.db, task.tenantId));
    await inTransaction(outer, (context) => work(context, task)).catch((error) => failures.push(error));
  }
  if (failures.length > 0) throw failures[0];
}
