import { randomUUID } from 'node:crypto';
import { lockCatalogue, unknownBookable } from '#backend/offers/bookables/catalogue.ts';
import { authorize } from '#backend/platform/authorize.ts';
import { inTransaction, type TenantContext } from '#backend/platform/context.ts';
import { toJson } from '#backend/platform/db/table.ts';
import { assertCurrent } from '#backend/platform/db/version.ts';
import { recordHistory } from '#backend/platform/history/commands.ts';
import type { PlanViewInput } from '#common/api/office/plan-views.ts';
import { fieldProblem } from '#common/errors.ts';
import { getPlanView } from './queries.ts';
import { planViewsTable, type PlanViewRow } from './tables.ts';

export const savePlanView = (outer: TenantContext, input: PlanViewInput): Promise<PlanViewRow> =>
  inTransaction(outer, async (context) => {
    const { db } = context;
    const { name, groups } = input;
    authorize(context, 'manageBookings', 'update');
    const { bookables } = await lockCatalogue(db);
    const stored = input.id ? await getPlanView(db, input.id) : null;
    if (stored) assertCurrent(stored, input);
    const id = stored?.id ?? randomUUID();
    if (await db.from(planViewsTable).where({ name }).whereNot({ id }).first('pk'))
      throw fieldProblem('name', 'Eine Ansicht mit diesem Namen gibt es schon.');

    const placedIds = new Set<string>();
    for (const [index, { bookableIds }] of groups.entries()) {
      const field = `groups.${index}.bookableIds`;
      for (const bookableId of bookableIds) {
        const hall = bookables.get(bookableId);
        if (!hall) throw unknownBookable(field);
        if (placedIds.has(hall.id)) throw fieldProblem(field, `„${hall.title}“ steht schon in dieser Ansicht.`);
        placedIds.add(hall.id);
      }
    }

    const columns = { name, hallGroups: toJson(groups), version: (stored?.version ?? 0) + 1 };
    if (stored) await db.from(planViewsTable).where({ id }).update(columns);
    else await db.insert(planViewsTable, [{ ...columns, id }]);
    await recordHistory(context, [
      { action: stored ? 'planView.updated' : 'planView.created', subjectId: id, note: name },
    ]);
    return getPlanView(db, id);
  });

export const deletePlanView = (outer: TenantContext, id: string, seen: { version?: number }): Promise<void> =>
  inTransaction(outer, async (context) => {
    const { db } = context;
    authorize(context, 'manageBookings', 'update');
    await lockCatalogue(db);
    const stored = await getPlanView(db, id);
    assertCurrent(stored, seen);
    await db.from(planViewsTable).where({ id }).delete();
    await recordHistory(context, [{ action: 'planView.deleted', subjectId: id, note: stored.name }]);
  });
