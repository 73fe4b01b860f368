import { reachOf } from '#common/domain/permissions.ts';
import type { Opens } from '#desktop/renderer/app/feature.ts';

export const SCHEDULES_PATH = '/admin/entgelte';
export const GROUPS_PATH = '/admin/entgelte/tarifgruppen';
export const NEW_SCHEDULE_PATH = '/admin/entgelte/neu';

export const schedulePath = (id: string): `/admin/${string}` => `${SCHEDULES_PATH}/ordnung/${id}`;
export const trialPath = (id: string): `/admin/${string}` => `${schedulePath(id)}/probe`;
export const repricingPath = (id: string): `/admin/${string}` => `${schedulePath(id)}/anwenden`;

/** Trying a schedule reads everyone's bookings, and putting it in force changes them. */
export const opensFeeChanges =
  (action: 'read' | 'update'): Opens =>
  (permissions, tenantId) =>
    reachOf(permissions, tenantId, 'manageBookables', 'update') === 'any' &&
    reachOf(permissions, tenantId, 'manageBookings', action) === 'any';
