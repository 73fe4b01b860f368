import { uniq } from 'es-toolkit';
import { markProvedByAccount } from '#backend/booking/records/upkeep.ts';
import { audiencesTable, bookablesTable } from '#backend/offers/bookables/tables.ts';
import { renewCatalogue } from '#backend/offers/stamp.ts';
import { assertDispensable } from '#backend/people/administration/users.ts';
import { lockInstance } from '#backend/people/instance/commands.ts';
import { membersTable } from '#backend/people/members/tables.ts';
import { tenantsTable } from '#backend/people/tenants/tables.ts';
import { removeUsers } from '#backend/people/users/commands.ts';
import { getUser } from '#backend/people/users/queries.ts';
import { inTransaction, type Context } from '#backend/platform/context.ts';
import type { Db } from '#backend/platform/db/db.ts';
import { assertCurrent } from '#backend/platform/db/version.ts';
import { recordHistory } from '#backend/platform/history/commands.ts';
import { forgetAnswers } from '#backend/platform/repeats/store.ts';
import { Problem } from '#common/errors.ts';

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
    await markProvedByAccount(db, user.pk);
    await removeUsers(db, [user.pk]);
    await forgetAnswers(db, null);
    await recordHistory(context, [{ action: 'user.deleted', subjectId: String(user.pk) }]);
  });
