import { authorize } from '#backend/platform/authorize.ts';
import { inTransaction, type StaffContext } from '#backend/platform/context.ts';
import type { TenantDb } from '#backend/platform/db/db.ts';
import { fromJson } from '#backend/platform/db/table.ts';
import type { HistoryAction } from '#backend/platform/history/actions.ts';
import { changeOfChoice } from '#backend/platform/history/changes.ts';
import { recordHistory } from '#backend/platform/history/commands.ts';
import type { SeenMember } from '#common/api/people/members.ts';
import type { FieldChange } from '#common/api/platform/history.ts';
import { mayAssignGroup } from '#common/domain/group-rights.ts';
import { ownsTenant } from '#common/domain/permissions.ts';
import { fieldProblem, Problem } from '#common/errors.ts';
import { presentGroup } from '../groups/presenter.ts';
import { assertGroupsUsable, usableGroups } from '../groups/queries.ts';
import { groupMembersTable } from '../groups/tables.ts';
import { lockInstance } from '../instance/commands.ts';
import { assertMayGrant } from '../roles/commands.ts';
import { rolesTable } from '../roles/tables.ts';
import { findUserByMail } from '../users/queries.ts';
import { memberRolesTable, membersTable, type MemberRow } from './tables.ts';

interface Target {
  userPk: number;
  member: MemberRow | undefined;
}

/** Whom a request is about, and what its sender saw of them. */
interface Named {
  userId: string;
  seen?: SeenMember;
}

const isSameSet = (a: readonly string[], b: readonly string[]): boolean =>
  a.every((id) => b.includes(id)) && b.every((id) => a.includes(id));

async function assertAsSeen(db: TenantDb, { userPk, member }: Target, seen: SeenMember): Promise<void> {
  if (!member) throw new Problem('entity.stale', { detail: 'Dieses Mitglied wurde inzwischen entfernt.' });
  const isOwner = Boolean(member.isOwner);
  const roles = await db.from(memberRolesTable).where({ userPk }).pluck('roleId');
  const groups = await db.shared(groupMembersTable).where({ userPk, tenantId: db.tenantId }).pluck('groupId');
  if (
    (seen.isOwner ?? isOwner) === isOwner &&
    isSameSet(seen.roles ?? roles, roles) &&
    isSameSet(seen.groups ?? groups, groups)
  )
    return;
  throw new Problem('entity.stale');
}

type Change = (context: StaffContext, target: Target) => Promise<FieldChange[] | void>;

/** The frame of every change to a membership: lock, find the user, change, record. */
const changeMember = (
  outer: StaffContext,
  { userId, seen }: Named,
  action: HistoryAction,
  change: Change,
): Promise<void> =>
  inTransaction(outer, async (context) => {
    const { db } = context;
    await lockInstance(db);
    const user = await findUserByMail(db, userId);
    if (!user) throw unknownUser(userId);
    const member = await db.from(membersTable).where({ userPk: user.pk }).first();
    if (seen) await assertAsSeen(db, { userPk: user.pk, member }, seen);
    const changes = (await change(context, { userPk: user.pk, member })) ?? [];
    await recordHistory(context, [{ action, subjectId: String(user.pk), changes }]);
  });

const unknownUser = (userId: string): Problem =>
  fieldProblem('userId', `Benutzer nicht gefunden: ${userId} muss sich zuerst registrieren.`, 'user.notFound');

function memberOf({ member }: Target): MemberRow {
  if (!member) throw fieldProblem('userId', 'Dieser Benutzer ist kein Mitglied des Mandanten.', 'user.notFound');
  return member;
}

async function assertAnotherOwner(db: TenantDb, userPk: number): Promise<void> {
  const others = db.from(membersTable).where({ isOwner: 1 }).whereNot({ userPk });
  if (await others.join('users', 'users.pk', 'userPk').where('isSuspended', 0).first('userPk')) return;
  throw new Problem('owner.last');
}

async function replaceRoles(context: StaffContext, userPk: number, wanted: readonly string[]): Promise<FieldChange[]> {
  const { db } = context;
  const roles = await db.from(rolesTable);
  if (wanted.some((id) => !roles.some((role) => role.id === id))) {
    throw fieldProblem('roles', 'Eine der gewählten Rollen existiert nicht.', 'request.notFound');
  }
  const held = await db.from(memberRolesTable).where({ userPk }).pluck('roleId');
  const changed = roles.filter(({ id }) => held.includes(id) !== wanted.includes(id));
  for (const { name, grants } of changed) assertMayGrant(context, name, fromJson(grants));

  await db.from(memberRolesTable).where({ userPk }).whereNotIn('roleId', wanted).delete();
  const added = changed.filter(({ id }) => wanted.includes(id));
  await db.insert(
    memberRolesTable,
    added.map(({ id }) => ({ userPk, roleId: id })),
  );
  return changeOfChoice('Rollen', roles, held, wanted);
}

async function replaceGroups(
  { db, tenant, viewer }: StaffContext,
  userPk: number,
  wanted: readonly string[],
): Promise<FieldChange[]> {
  await assertGroupsUsable(db, wanted, 'groups');
  const groups = (await usableGroups(db)).map(presentGroup);
  const own = { userPk, tenantId: tenant.id };
  const held = await db.shared(groupMembersTable).where(own).pluck('groupId');
  const changed = groups.filter(({ id }) => held.includes(id) !== wanted.includes(id));
  if (!changed.every((group) => mayAssignGroup(viewer.permissions, group))) {
    throw fieldProblem('groups', 'Nur Instanzbesitzer können diese Gruppe zuweisen', 'auth.forbidden');
  }

  await db.shared(groupMembersTable).where(own).whereNotIn('groupId', wanted).delete();
  const added = changed.filter(({ id }) => wanted.includes(id));
  await db.insertShared(
    groupMembersTable,
    added.map(({ id }) => ({ ...own, groupId: id })),
  );
  return changeOfChoice('Benutzergruppen', groups, held, wanted);
}

export const addMember = (outer: StaffContext, userId: string, roles: readonly string[]): Promise<void> =>
  changeMember(outer, { userId }, 'member.added', async (context, { userPk, member }) => {
    if (member) throw fieldProblem('userId', 'Benutzer existiert bereits', 'member.exists');
    await context.db.insert(membersTable, [{ userPk, isOwner: 0 }]);
    return replaceRoles(context, userPk, roles);
  });

export const removeMember = (outer: StaffContext, named: Named): Promise<void> =>
  changeMember(outer, named, 'member.removed', async (context, target) => {
    const { db, tenant, viewer } = context;
    const { userPk, isOwner } = memberOf(target);
    authorize(context, 'manageUsers', 'delete', userPk);
    if (isOwner) {
      if (!ownsTenant(viewer.permissions, tenant.id)) {
        throw new Problem('auth.forbidden', { detail: 'Nur ein Besitzer kann einen Besitzer entfernen.' });
      }
      await assertAnotherOwner(db, userPk);
    }
    const changes = await replaceRoles(context, userPk, []);
    await db.shared(groupMembersTable).where({ userPk, tenantId: tenant.id }).delete();
    await db.from(membersTable).where({ userPk }).delete();
    return changes;
  });

export const addOwner = (outer: StaffContext, named: Named): Promise<void> =>
  changeMember(outer, named, 'member.madeOwner', async ({ db }, { userPk, member }) => {
    if (member) await db.from(membersTable).where({ userPk }).update({ isOwner: 1 });
    else await db.insert(membersTable, [{ userPk, isOwner: 1 }]);
  });

export const removeOwner = (outer: StaffContext, named: Named): Promise<void> =>
  changeMember(outer, named, 'member.demoted', async ({ db }, target) => {
    const { userPk } = memberOf(target);
    await assertAnotherOwner(db, userPk);
    await db.from(membersTable).where({ userPk }).update({ isOwner: 0 });
  });

export const setMemberRoles = (outer: StaffContext, named: Named, roles: readonly string[]): Promise<void> =>
  changeMember(outer, named, 'member.updated', (context, target) => {
    authorize(context, 'manageUsers', 'update', memberOf(target).userPk);
    return replaceRoles(context, target.userPk, roles);
  });

export const setMemberGroups = (outer: StaffContext, named: Named, groups: readonly string[]): Promise<void> =>
  changeMember(outer, named, 'member.updated', (context, target) => {
    authorize(context, 'manageUsers', 'update', memberOf(target).userPk);
    return replaceGroups(context, target.userPk, groups);
  });

/** For a new tenant. */
export async function addFirstOwner(db: TenantDb, userPk: number): Promise<void> {
  await db.insert(membersTable, [{ userPk, isOwner: 1 }]);
}
