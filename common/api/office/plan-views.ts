import type { Static } from 'typebox';
import * as Type from 'typebox';
import { declareEndpoints } from '../endpoint.ts';
import { SeenVersion } from '../platform/dependents.ts';
import { id, idOnSave, list, requiredText, text, version } from '../schema.ts';

const HallGroup = Type.Object({
  name: text('Überschrift', 60, { default: '' }),
  bookableIds: list('Hallen', id('Halle'), 200, {
    minItems: 1,
    description: 'In the order of the plan. Each stands for its whole hall, with all parts',
  }),
});
export type HallGroup = Static<typeof HallGroup>;

const fields = { name: requiredText('Name', 60), groups: list('Gruppen', HallGroup, 30, { minItems: 1 }) };

export const PlanView = Type.Object({ id: id('ID'), ...fields, version });
export type PlanView = Static<typeof PlanView>;

export const PlanViewInput = Type.Object({ id: idOnSave, ...fields, version: Type.Optional(version) });
export type PlanViewInput = Static<typeof PlanViewInput>;

const update = { area: 'manageBookings', actions: ['update'] } as const;

export const planViewEndpoints = declareEndpoints({
  'GET /api/{tenantId}/plan-views': {
    summary: 'The saved views of the plan, by name',
    access: { area: 'manageBookings', actions: ['read'] },
    response: Type.Array(PlanView),
  },
  'PUT /api/{tenantId}/plan-views': {
    summary: 'Add or change a view for the whole office. Needs the right to update all bookings',
    access: update,
    body: PlanViewInput,
    response: PlanView,
  },
  'DELETE /api/{tenantId}/plan-views/{id}': { summary: 'Delete a view', access: update, query: SeenVersion },
});
