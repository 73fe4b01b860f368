import type { TenantDb } from '#backend/platform/db/db.ts';
import { fromJson } from '#backend/platform/db/table.ts';
import type { HallGroup } from '#common/api/office/plan-views.ts';
import { notFound } from '#common/errors.ts';
import { planViewsTable, type PlanViewRow } from './tables.ts';

export async function getPlanView(db: TenantDb, id: string): Promise<PlanViewRow> {
  const view = await db.from(planViewsTable).where({ id }).first();
  if (!view) throw notFound('Diese Ansicht existiert nicht.');
  return view;
}

/** Undefined where no view is asked for. */
export const findHallGroups = async (db: TenantDb, id: string | undefined): Promise<HallGroup[] | undefined> =>
  id ? fromJson((await getPlanView(db, id)).hallGroups) : undefined;
