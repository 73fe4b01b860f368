/** Changes to an existing account. Their history names the fields but not the values, which are personal. */

import { pick, uniq } from 'es-toolkit';
import * as Type from 'typebox';
import { ownershipColumns } from '#backend/booking/records/ownership.ts';
import { bookingsTable } from '#backend/booking/records/tables.ts';
import { renewCatalogue } from '#backend/offers/bookables/catalogue.ts';
import { audiencesTable, bookablesTable } from '#backend/offers/bookables/tables.ts';
import { inTransaction, type Context, type SignedIn } from '#backend/platform/context.ts';
import type { Db } from '#backend/platform/db/db.ts';
import { toFlag } from '#backend/platform/db/table.ts';
import { assertCurrent } from '#backend/platform/db/version.ts';
import { changeOfChoice, changesBetween } from '#backend/platform/history/changes.ts';
import { recordHistory } from '#backend/platform/history/commands.ts';
import { forgetAnswers } from '#backend/platform/repeats/store.ts';
import { profileFields, User, type ProfileInput, type UserInput } from '#common/api/people/users.ts';
import type { FieldChange } from '#common/api/platform/history.ts';
import { defined } from '#common/defined.ts';
import { fieldProblem, Problem } from '#common/errors.ts';
import { endSessionsOf } from '../auth/sessions.ts';
import { groupMembersTable, groupsTable } from '../groups/tables.ts';
import { lockInstance } from '../instance/lock.ts';
import { membersTable } from '../members/tables.ts';
import { tenantsTable } from '../tenants/tables.ts';
import { updateUser } from './commands.ts';
import { firstOwnerPk, getUser } from './directory.ts';
import { presentUser } from './presenter.ts';
import { usersTable, type UserRow } from './tables.ts';

const PROFILE_FIELDS = Object.keys(profileFields) as (keyof typeof profileFields)[];
const FLAGS = Type.Pick(User, ['isVerified', 'isSuspended']);

async function lockUser(db: Db, id: string): Promise<UserRow> {
  const { pk } = await getUser(db, id);
  return defined(await db.shared(usersTable).where({ pk }).forUpdate().first());
}

async function storeUser(db: Db, stored: UserRow, changes: Partial<UserRow>): Promise<UserRow> {
  await updateUser(db, stored.pk, changes);
  return { ...stored, ...changes, version: stored.version + 1 };
}

export const saveProfile = (outer: SignedIn<Context>, input: ProfileInput): Promise<UserRow> =>
  inTransaction(outer, async ({ db, viewer }) => {
    const stored = await lockUser(db, viewer.user.id);
    assertCurrent(stored, input);
    return storeUser(db, stored, pick(input, PROFILE_FIELDS));
  });

async function assertDispensable({ db, viewer }: Context, user: UserRow): Promise<void> {
  if (user.pk === (await firstOwnerPk(db))) throw new Problem('user.protected');
  if (user.pk === viewer?.pk) {
    throw new Problem('user.protected', { detail: 'Ihr eigenes Konto können Sie hier weder sperren noch löschen.' });
  }
}

async function replaceGroups(db: Db, userPk: number, wanted: readonly string[]): Promise<FieldChange[]> {
  const groups = await db.shared(groupsTable).whereNull('tenantId');
  if (wanted.some((id) => !groups.some((group) => group.id === id))) {
    throw fieldProblem('groups', 'Eine der gewählten Gruppen gibt es auf Instanz-Ebene nicht.', 'request.notFound');
  }
  const own = { userPk, tenantId: null };
  const held = await db.shared(groupMembersTable).where(own).pluck('groupId');
  await db.shared(groupMembersTable).where(own).delete();
  await db.insertShared(
    groupMembersTable,
    uniq(wanted).map((groupId) => ({ ...own, groupId })),
  );

  return changeOfChoice('Benutzergruppen', groups, held, wanted);
}

export const saveUser = (outer: Context, input: UserInput): Promise<UserRow> =>
  inTransaction(outer, async (context) => {
    const { db } = context;
    await lockInstance(db);
    const stored = await lockUser(db, input.id);
    assertCurrent(stored, input);
    const { isVerified, isSuspended } = { ...presentUser(stored), ...input };
    if (isSuspended || !isVerified) {
      await assertDispensable(context, stored);
      await endSessionsOf(db, stored.pk);
    }

    const flags = { isVerified: toFlag(isVerified), isSuspended: toFlag(isSuspended) };
    const user = await storeUser(db, stored, { ...pick(input, PROFILE_FIELDS), ...flags });
    const changes = [
      ...changesBetween(Type.Object(profileFields), stored, user).map(({ label }) => ({
        label,
        from: '',
        to: 'geändert',
      })),
      ...changesBetween(FLAGS, presentUser(stored), presentUser(user)),
      ...(input.groups ? await replaceGroups(db, user.pk, input.groups) : []),
    ];
    await recordHistory(context, [{ action: 'user.updated', subjectId: String(user.pk), changes }]);
    return user;
  });

async function assertNoSoleOwner(db: Db, userPk: number): Promise<void> {
  const owners = db.acrossTenants(membersTable).where({ isOwner: 1 }).select('tenantId');
  const names = await db
    .shared(tenantsTable)
    .whereIn('id', owners.clone().where({ userPk }))
    .whereNotIn('id', owners.clone().whereNot({ userPk }).join('users', 'users.pk', 'userPk').where('isSuspended', 0))
    .pluck('name');
  if (names.length === 0) return;
  const detail = `Dieses Konto ist der einzige Besitzer von „${names.join('“, „')}“. Ernennen Sie dort zuerst einen weiteren.`;
  throw new Problem('owner.last', { detail });
}

export const deleteUser = (outer: Context, id: string, seen: { version?: number } = {}): Promise<void> =>
  inTransaction(outer, async (context) => {
    const { db } = context;
    await lockInstance(db);
    const user = await getUser(db, id);
    assertCurrent(user, seen);
    await assertDispensable(context, user);
    await assertNoSoleOwner(db, user.pk);

    const naming = [
      ...(await db.acrossTenants(audiencesTable).where({ userPk: user.pk }).distinct().pluck('tenantId')),
      ...(await db.acrossTenants(bookablesTable).where({ ownerPk: user.pk }).distinct().pluck('tenantId')),
    ];
    for (const tenantId of uniq(naming).toSorted()) await renewCatalogue(db.forTenant(tenantId));
    // Without the account its bookings would pass for a guest's, and no longer go to their customer's billing address.
    for (const column of ownershipColumns)
      await db.acrossTenants(bookingsTable).where(column, user.pk).update({ isProved: 1 });
    await db.shared(usersTable).where({ pk: user.pk }).delete();
    await forgetAnswers(db, null);
    await recordHistory(context, [{ action: 'user.deleted', subjectId: String(user.pk) }]);
  });
