import type { TenantDb } from '#backend/db/db.ts';
import type { Permissions } from '#common/domain/permissions.ts';
import { membersOf, type Member } from '../members/queries.ts';
import { findPersons } from '../users/person.ts';
import { usersTable } from '../users/tables.ts';
import type { ActionRecord } from './tables.ts';

export type Receiver = Pick<Member, 'userPk' | 'userId' | 'roles'>;

/** Who may be told of this tenant's bookings: its members and the instance owners. Whoever left gets no more mail. */
export async function receiversOf(db: TenantDb): Promise<Receiver[]> {
  const members = await membersOf(db, [db.tenantId]);
  const owners = await db
    .shared(usersTable)
    .where({ isInstanceOwner: 1 })
    .whereNotIn(
      'pk',
      members.map(({ userPk }) => userPk),
    )
    .select('pk', 'mail');
  return [...members, ...owners.map(({ pk, mail }) => ({ userPk: pk, userId: mail, roles: [] }))];
}

export const addresses = ({ userPks, roleIds }: ActionRecord, { userPk, roles }: Receiver): boolean =>
  userPks.includes(userPk) || roleIds.some((roleId) => roles.includes(roleId));

/** Those whom any of the actions addresses, unless they are suspended, with their rights of today. */
export async function activeReceiversOf(
  db: TenantDb,
  actions: readonly ActionRecord[],
): Promise<(Receiver & { permissions: Permissions })[]> {
  const named = (await receiversOf(db)).filter((receiver) => actions.some((action) => addresses(action, receiver)));
  const pks = named.map(({ userPk }) => userPk);
  const active = await findPersons(db, (users) => users.whereIn('pk', pks).where({ isSuspended: 0 }));
  return named.flatMap((receiver) => {
    const person = active.find(({ pk }) => pk === receiver.userPk);
    return person ? { ...receiver, permissions: person.permissions } : [];
  });
}
