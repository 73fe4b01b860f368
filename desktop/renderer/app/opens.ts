import { mayOpen, reachOf } from '#common/domain/permissions.ts';
import type { Opens } from './feature.ts';

/** For screens that list bookings and make none, where the right to create is of no use. */
export const opensToReadBookings: Opens = (permissions, tenantId) =>
  mayOpen(permissions, tenantId, 'bookings') && reachOf(permissions, tenantId, 'manageBookings', 'read') !== 'none';

/** For screens that show or change everyone's bookings at once, so that a right to one's own is not enough. */
export const opensToAllBookings =
  (action: 'read' | 'update'): Opens =>
  (permissions, tenantId) =>
    mayOpen(permissions, tenantId, 'bookings') && reachOf(permissions, tenantId, 'manageBookings', action) === 'any';

/** The books cover everyone's money, so a right on that of one's own bookings is not enough. */
export const opensFinances =
  (action: 'read' | 'update'): Opens =>
  (permissions, tenantId) =>
    reachOf(permissions, tenantId, 'manageFinances', action) === 'any';
