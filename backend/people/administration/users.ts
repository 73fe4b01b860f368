/** Changes to an existing account. Their history names the fields but not the values, which are personal. */

import { pick, uniq } from 'es-toolkit';
import * as Type from 'typebox';
import { inTransaction, type Context, type SignedIn } from '#backend/platform/context.ts';
import type { Db } from '#backend/platform/db/db.ts';
import { toFlag } from '#backend/platform/db/table.ts';
import { assertCurrent } from '#backend/platform/db/version.ts';
import { changeOfChoice, changesBetween } from '#backend/platform/history/changes.ts';
import { recordHistory } from '#backend/platform/history/commands.ts';
import { profileFields, User, type ProfileInput, type UserInput } from '#common/api/people/users.ts';
import type { FieldChange } from '#common/api/platform/history.ts';
import { fieldProblem, Problem } from '#common/errors.ts';
import { endSessionsOf } from '../auth/sessions.ts';
import { groupMembersTable, groupsTable } from '../groups/tables.ts';
import { lockInstance } from '../instance/commands.ts';
import { lockUserByPk, updateUser } from '../users/commands.ts';
import { presentUser } from '../users/presenter.ts';
import { getUser } from '../users/queries.ts';
import type { UserRow } from '../users/tables.ts';
import { firstOwnerPk } from './directory.ts';

const PROFILE_FIELDS = Object.keys(profileFields) as (keyof typeof profileFields)[];
const FLAGS = Type.Pick(User, ['isVerified', 'isSuspended']);

async function lockUser(db: Db, id: string): Promise<UserRow> {
  return lockUserByPk(db, (await getUser(db, id)).pk);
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

export async function assertDispensable({ db, viewer }: Context, user: UserRow): Promise<void> {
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
