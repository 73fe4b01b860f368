import { group as groupBy } from 'd3-array';
import type { Db } from '#backend/platform/db/db.ts';
import type { Flag } from '#backend/platform/db/table.ts';
import { fullNameOf } from '#common/domain/names.ts';
import { membersTable } from './tables.ts';

export interface Member {
  tenantId: string;
  userPk: number;
  userId: string;
  name: string;
  isOwner: boolean;
  roles: string[];
  mappedRoles: string[];
}

/** The members of several tenants at once, by mail address. */
export async function membersOf(db: Db, tenantIds: readonly string[]): Promise<Member[]> {
  const rows = await db
    .acrossTenants(membersTable)
    .join('users', 'users.pk', 'members.userPk')
    .leftJoin('member_roles', { 'member_roles.tenantId': 'members.tenantId', 'member_roles.userPk': 'members.userPk' })
    .whereIn('members.tenantId', tenantIds)
    .orderBy('mail')
    .select<
      {
        tenantId: string;
        userPk: number;
        mail: string;
        firstName: string;
        lastName: string;
        isOwner: Flag;
        roleId: string | null;
        isMapped: Flag | null;
      }[]
    >('members.*', 'mail', 'firstName', 'lastName', 'roleId', 'isMapped');
  return [...groupBy(rows, ({ tenantId, userPk }) => `${tenantId} ${userPk}`).values()].flatMap((held) =>
    held.slice(0, 1).map(({ tenantId, userPk, mail, isOwner, ...names }) => ({
      tenantId,
      userPk,
      userId: mail,
      name: fullNameOf(names),
      isOwner: Boolean(isOwner),
      roles: held.flatMap(({ roleId }) => roleId ?? []),
      mappedRoles: held.flatMap(({ roleId, isMapped }) => (isMapped && roleId) || []),
    })),
  );
}
