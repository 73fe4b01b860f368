import { findPersons } from '#backend/people/members/person.ts';
import { membersOf, type Member } from '#backend/people/members/queries.ts';
import { rolesTable } from '#backend/people/roles/tables.ts';
import { usersTable } from '#backend/people/users/tables.ts';
import type { TenantDb } from '#backend/platform/db/db.ts';
import type { WorkflowAction } from '#common/api/booking/workflow.ts';
import type { Permissions } from '#common/domain/permissions.ts';
import type { ActionRecord, WorkflowRecord } from './tables.ts';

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

/**
 * Receivers who have left and roles that are gone are not shown, so that the answer can be saved again.
 * A mail that named only those is no action any more.
 */
export async function loadActionPresenter(
  db: TenantDb,
  { states }: WorkflowRecord,
): Promise<(actions: readonly ActionRecord[]) => WorkflowAction[]> {
  const hasMail = states.some(({ actions }) => actions.some(({ type }) => type === 'email'));
  const receivers = hasMail ? await receiversOf(db) : [];
  const knownRoleIds = hasMail ? await db.from(rolesTable).pluck('id') : [];
  const presentAction = ({ userPks, roleIds, ...action }: ActionRecord): WorkflowAction => ({
    ...action,
    sendTo: [
      ...userPks.flatMap((pk) => receivers.find(({ userPk }) => userPk === pk)?.userId ?? []),
      ...roleIds.filter((roleId) => knownRoleIds.includes(roleId)),
    ],
  });
  return (actions) => actions.map(presentAction).filter(({ type, sendTo }) => type !== 'email' || sendTo.length > 0);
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
