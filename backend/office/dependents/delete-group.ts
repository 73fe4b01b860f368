import { audiencesTable } from '#backend/offers/bookables/tables.ts';
import { renewCatalogue } from '#backend/offers/stamp.ts';
import { getEditableGroup, removeGroup } from '#backend/people/groups/commands.ts';
import { lockInstance } from '#backend/people/instance/commands.ts';
import { inTransaction, type StaffContext } from '#backend/platform/context.ts';
import { assertCurrent } from '#backend/platform/db/version.ts';

export const deleteGroup = (outer: StaffContext, id: string, seen: { version?: number } = {}): Promise<void> =>
  inTransaction(outer, async (context) => {
    const { db } = context;
    await lockInstance(db);
    const group = await getEditableGroup(context, id);
    assertCurrent(group, seen);

    const naming = db.acrossTenants(audiencesTable).where({ groupId: id }).distinct().orderBy('tenantId');
    for (const tenantId of await naming.pluck('tenantId')) await renewCatalogue(db.forTenant(tenantId));
    await removeGroup(context, group);
  });
