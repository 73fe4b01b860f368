import { tenantTable, type Json } from '#backend/platform/db/table.ts';
import type { HallGroup, PlanView } from '#common/api/office/plan-views.ts';

export interface PlanViewRow extends Pick<PlanView, 'id' | 'name' | 'version'> {
  pk: number;
  tenantId: string;
  /** It may name halls that have been deleted since. */
  hallGroups: Json<HallGroup[]>;
}

export const planViewsTable = tenantTable<PlanViewRow>('plan_views');
