import { randomUUID } from 'node:crypto';
import { inTransaction, type Context, type StaffContext } from '#backend/platform/context.ts';
import { Db } from '#backend/platform/db/db.ts';
import { toFlag } from '#backend/platform/db/table.ts';
import { assertCurrent } from '#backend/platform/db/version.ts';
import { changesBetween } from '#backend/platform/history/changes.ts';
import { recordHistory } from '#backend/platform/history/commands.ts';
import { Group, type GroupInput } from '#common/api/people/groups.ts';
import { mayEditGroup } from '#common/domain/group-rights.ts';
import { fieldProblem, notFound, Problem } from '#common/errors.ts';
import { lockInstance } from '../instance/commands.ts';
import { presentGroup } from './presenter.ts';
import { usableGroups } from './queries.ts';
import { groupsTable, type GroupRow } from './tables.ts';

async function getGroup({ db }: StaffContext, id: string): Promise<GroupRow> {
  const group = await usableGroups(db).where({ id }).first();
  if (!group) throw notFound('Diese Benutzergruppe existiert nicht.');
  return group;
}

function assertMayEdit({ viewer }: StaffContext, group: GroupRow): void {
  if (mayEditGroup(viewer.permissions, group)) return;
  throw new Problem('auth.forbidden', { detail: 'Gruppen der Instanz verwalten nur Instanzbesitzer.' });
}

export async function getEditableGroup(context: StaffContext, id: string): Promise<GroupRow> {
  const group = await getGroup(context, id);
  assertMayEdit(context, group);
  return group;
}

/** A group of the instance has its history there, whichever tenant was open. */
const homeOf = (context: StaffContext, group: GroupRow): Context =>
  group.tenantId === null ? { ...context, db: new Db(context.db.knex) } : context;

export const saveGroup = (outer: StaffContext, input: GroupInput): Promise<GroupRow> =>
  inTransaction(outer, async (context) => {
    const { db, tenant } = context;
    if (input.tenantId && input.tenantId !== tenant.id)
      throw notFound('Diese Gruppe gehört zu einem anderen Mandanten.');
    await lockInstance(db);
    const stored = input.id ? await getGroup(context, input.id) : null;
    const { tenantId } = stored ?? { tenantId: input.tenantId === null ? null : tenant.id };
    const isAssignable = input.allowAssignmentToTenantUsers ?? Boolean(stored?.allowAssignmentToTenantUsers);
    const group = {
      id: stored?.id ?? randomUUID(),
      tenantId,
      name: input.name,
      allowAssignmentToTenantUsers: toFlag(tenantId === null && isAssignable),
      version: (stored?.version ?? 0) + 1,
    };
    assertMayEdit(context, group);
    if (input.tenantId !== undefined && input.tenantId !== tenantId) {
      throw fieldProblem('tenantId', 'Die Ebene einer Gruppe lässt sich nachträglich nicht ändern.');
    }

    if (stored) {
      assertCurrent(stored, input);
      await db.shared(groupsTable).where({ id: group.id }).update(group);
    } else {
      await db.insertShared(groupsTable, [group]);
    }
    const changes = stored
      ? changesBetween(Group, presentGroup(stored), { ...presentGroup(group), version: stored.version })
      : [];
    await recordHistory(homeOf(context, group), [
      { action: stored ? 'group.updated' : 'group.created', subjectId: group.id, note: group.name, changes },
    ]);
    return group;
  });

export async function removeGroup(context: StaffContext, group: GroupRow): Promise<void> {
  await context.db.shared(groupsTable).where({ id: group.id }).delete();
  await recordHistory(homeOf(context, group), [{ action: 'group.deleted', subjectId: group.id, note: group.name }]);
}
