import type { TenantDb } from '#backend/db/db.ts';
import { membersOf, type Member } from '../members/queries.ts';
import { usersTable } from '../users/tables.ts';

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
