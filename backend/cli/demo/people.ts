import { groupMembersTable, groupsTable } from '#backend/people/groups/tables.ts';
import { memberRolesTable, membersTable } from '#backend/people/members/tables.ts';
import { rolesTable } from '#backend/people/roles/tables.ts';
import { insertUser } from '#backend/people/users/commands.ts';
import { toJson } from '#backend/platform/db/table.ts';
import { roleTemplates } from '#common/domain/role-templates.ts';
import type { DemoTown } from './town.ts';

export const SCHOOLS_GROUP = 'schulen';

/** None of them has a password, so nobody can sign in as one. */
export async function addPeople({ sport, culture }: DemoTown): Promise<void> {
  const addUser = (firstName: string, lastName: string, company = ''): Promise<number> =>
    insertUser(sport.db, {
      mail: `${firstName}.${lastName}@musterstadt.example`.toLowerCase(),
      firstName,
      lastName,
      company,
      isVerified: 1,
    });

  const caretakerPk = await addUser('Harald', 'Probe');
  const offices = [
    { db: sport.db, clerkPk: await addUser('Erika', 'Musterfrau') },
    { db: culture.db, clerkPk: await addUser('Deniz', 'Beispiel') },
  ];
  for (const { db, clerkPk } of offices) {
    const roleId = (key: string): string => `${db.tenantId}-${key}`;
    await db.insert(
      rolesTable,
      Object.entries(roleTemplates).map(([key, { name, grants }]) => ({
        id: roleId(key),
        name,
        grants: toJson(grants),
        isBuiltIn: 0,
        ownerPk: null,
        version: 1,
      })),
    );
    await db.insert(
      membersTable,
      [clerkPk, caretakerPk].map((userPk) => ({ userPk, isOwner: 0 })),
    );
    await db.insert(memberRolesTable, [
      { userPk: clerkPk, roleId: roleId('desk') },
      { userPk: caretakerPk, roleId: roleId('caretaker') },
    ]);
  }

  await sport.db.insertShared(groupsTable, [
    { id: SCHOOLS_GROUP, tenantId: null, name: 'Schulen', allowAssignmentToTenantUsers: 1, version: 1 },
    {
      id: 'sportvereine',
      tenantId: sport.tenant.id,
      name: 'Sportvereine',
      allowAssignmentToTenantUsers: 0,
      version: 1,
    },
  ]);
  const coachPk = await addUser('Tom', 'Turner', 'TSV Musterstadt 1899');
  await sport.db.insert(membersTable, [{ userPk: coachPk, isOwner: 0 }]);
  await sport.db.insertShared(groupMembersTable, [
    { groupId: SCHOOLS_GROUP, userPk: await addUser('Lena', 'Lehrmann', 'Grundschule am Musterbach'), tenantId: null },
    {
      groupId: 'sportvereine',
      userPk: coachPk,
      tenantId: sport.tenant.id,
    },
  ]);
}
