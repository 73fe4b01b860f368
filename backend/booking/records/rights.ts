/** Staff's rights on single bookings. */

import { authorize, isAllowed } from '#backend/platform/authorize.ts';
import type { TenantContext } from '#backend/platform/context.ts';
import type { Action, Area } from '#common/domain/permissions.ts';
import { isOwnBooking, type Ownership } from './ownership.ts';

const viewerIfOwner = ({ viewer }: TenantContext, booking?: Ownership | null): number | null =>
  viewer && booking && isOwnBooking(viewer.pk, booking) ? viewer.pk : null;

export const mayOnBooking = (
  context: TenantContext,
  action: Action,
  booking?: Ownership | null,
  area: Area = 'manageBookings',
): boolean => isAllowed(context, area, action, viewerIfOwner(context, booking));

export function authorizeOnBooking(
  context: TenantContext,
  action: Action,
  booking?: Ownership | null,
  area: Area = 'manageBookings',
): void {
  authorize(context, area, action, viewerIfOwner(context, booking));
}
