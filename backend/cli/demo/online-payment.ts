import type { StaffContext } from '#backend/context.ts';
import { toJson } from '#backend/db/table.ts';
import { getTenant } from '#backend/features/tenants/queries.ts';
import { tenantsTable } from '#backend/features/tenants/tables.ts';
import type { DemoTown } from './town.ts';

/** No save can set `isDemo`, so no other tenant ever has the test page. */
async function offerTestPage({ db }: StaffContext): Promise<void> {
  const { id, settings } = await getTenant(db, db.tenantId);
  const applications = settings.applications.map((application) =>
    application.id === 'giroCockpit'
      ? { ...application, active: true, isDemo: true, title: 'Online-Zahlung (Test)' }
      : application,
  );
  await db
    .shared(tenantsTable)
    .where({ id })
    .update({ settings: toJson({ ...settings, applications }) });
}

export async function addOnlinePayment({ sport, culture }: DemoTown): Promise<void> {
  await offerTestPage(sport);
  await offerTestPage(culture);
}
