import { may, reachOf, type Action, type Area } from '#common/domain/permissions.ts';
import { Problem } from '#common/errors.ts';
import type { StaffContext, TenantContext } from './context.ts';

/** Judges a right on one stored record; `ownerPk` is the user whose own it is. */
export function isAllowed(
  { viewer, tenant }: TenantContext,
  area: Area,
  action: Action,
  ownerPk: number | null = null,
): boolean {
  return viewer !== null && may(viewer.permissions, tenant.id, area, action, ownerPk === viewer.pk);
}

/** Binds staff only: what a visitor may do to their own booking, or the system to any, has its own rules. */
export function authorize(context: TenantContext, area: Area, action: Action, ownerPk: number | null = null): void {
  if (context.actorRole === 'staff' && !isAllowed(context, area, action, ownerPk)) throw new Problem('auth.forbidden');
}

/** Creating a booking does not include releasing it; any right to update bookings does. */
export const mayRelease = ({ viewer, tenant }: StaffContext): boolean =>
  reachOf(viewer.permissions, tenant.id, 'manageBookings', 'update') !== 'none';
