import { pick } from 'es-toolkit';
import { catalogueOf, type Catalogue } from '#backend/offers/bookables/catalogue.ts';
import { fromJson } from '#backend/platform/db/table.ts';
import type { Handlers } from '#backend/platform/http/handler.ts';
import type { PlanView, planViewEndpoints } from '#common/api/office/plan-views.ts';
import { deletePlanView, savePlanView } from './commands.ts';
import { planViewsTable, type PlanViewRow } from './tables.ts';

const presentPlanView = ({ bookables }: Catalogue, row: PlanViewRow): PlanView => ({
  ...pick(row, ['id', 'name', 'version']),
  groups: fromJson(row.hallGroups).map(({ name, bookableIds }) => ({
    name,
    bookableIds: bookableIds.filter((id) => bookables.has(id)),
  })),
});

export const planViewHandlers: Handlers<typeof planViewEndpoints> = {
  'GET /api/{tenantId}/plan-views': async ({ db }) => {
    const catalogue = await catalogueOf(db);
    return (await db.from(planViewsTable).orderBy('name')).map((row) => presentPlanView(catalogue, row));
  },
  'PUT /api/{tenantId}/plan-views': async (request) => {
    const saved = await savePlanView(request, request.body);
    return presentPlanView(await catalogueOf(request.db), saved);
  },
  'DELETE /api/{tenantId}/plan-views/{id}': (request) => deletePlanView(request, request.params.id, request.query),
};
