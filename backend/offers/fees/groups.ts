import { randomUUID } from 'node:crypto';
import * as Type from 'typebox';
import { customersTable } from '#backend/people/customers/tables.ts';
import { authorize } from '#backend/platform/authorize.ts';
import { inTransaction, type TenantContext } from '#backend/platform/context.ts';
import { toFlag } from '#backend/platform/db/table.ts';
import { assertCurrent } from '#backend/platform/db/version.ts';
import { changesBetween } from '#backend/platform/history/changes.ts';
import { recordHistory } from '#backend/platform/history/commands.ts';
import { countOf } from '#backend/platform/http/paging.ts';
import { FeeGroup, type FeeGroupInput } from '#common/api/offers/fees.ts';
import { formatCount } from '#common/domain/format.ts';
import { fieldProblem, Problem } from '#common/errors.ts';
import { lockCatalogue } from '../bookables/catalogue.ts';
import { feeGroupsTable } from '../fee-tables.ts';
import { renewCatalogue } from '../stamp.ts';
import { getFeeGroup } from './queries.ts';

const GroupFacts = Type.Pick(FeeGroup, ['name', 'isClaimable']);

export const saveFeeGroup = (outer: TenantContext, input: FeeGroupInput): Promise<FeeGroup> =>
  inTransaction(outer, async (context) => {
    const { db } = context;
    authorize(context, 'manageBookables', 'update');
    const catalogue = await lockCatalogue(db);
    const stored = input.id ? getFeeGroup(catalogue, input.id, 'id') : undefined;
    if (stored) assertCurrent(stored, input);
    if (catalogue.feeGroups.some((other) => other !== stored && other.name.toLowerCase() === input.name.toLowerCase()))
      throw fieldProblem('name', `Die Tarifgruppe „${input.name}“ gibt es schon.`);

    const saved = {
      id: stored?.id ?? randomUUID(),
      name: input.name,
      isClaimable: input.isClaimable ?? stored?.isClaimable ?? false,
      version: (stored?.version ?? 0) + 1,
    };
    const row = { ...saved, isClaimable: toFlag(saved.isClaimable) };
    await (stored ? db.from(feeGroupsTable).where({ id: saved.id }).update(row) : db.insert(feeGroupsTable, [row]));
    await renewCatalogue(db);
    await recordHistory(context, [
      {
        action: stored ? 'feeGroup.updated' : 'feeGroup.created',
        subjectId: saved.id,
        note: saved.name,
        changes: stored ? changesBetween(GroupFacts, stored, saved) : [],
      },
    ]);
    return saved;
  });

/** A booking may go on naming it. No rate does, so it is then priced as one of no group. */
export const deleteFeeGroup = (outer: TenantContext, id: string, seen: { version?: number }): Promise<void> =>
  inTransaction(outer, async (context) => {
    const { db } = context;
    authorize(context, 'manageBookables', 'update');
    const catalogue = await lockCatalogue(db);
    const group = getFeeGroup(catalogue, id, 'id');
    assertCurrent(group, seen);
    const naming = catalogue.feeSchedules.find(({ components }) =>
      components.some(({ rates }) => rates.some(({ feeGroupIds }) => feeGroupIds.includes(id))),
    );
    if (naming) throw new Problem('feeGroup.inUse', { detail: `„${naming.name}“ hat noch Sätze für „${group.name}“.` });
    const customers = await countOf(db.from(customersTable).where({ feeGroupId: id, isListed: 1 }));
    if (customers > 0) {
      const who = formatCount(customers, 'Kunde gehört', 'Kunden gehören');
      throw new Problem('feeGroup.inUse', { detail: `${who} noch zu „${group.name}“.` });
    }
    await db.from(feeGroupsTable).where({ id }).delete();
    await renewCatalogue(db);
    await recordHistory(context, [{ action: 'feeGroup.deleted', subjectId: id, note: group.name }]);
  });
