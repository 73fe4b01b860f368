import { grantsWhere, type Grants } from './permissions.ts';

/** The two roles that nearly every office needs. A new role can start from them. */
export const roleTemplates = {
  desk: {
    name: 'Sachbearbeitung',
    grants: grantsWhere(
      (area) => ['manageBookings', 'manageFinances', 'manageBookables', 'manageCoupons'].includes(area),
      {
        adminInterfaces: ['bookings', 'coupons', 'locations', 'rooms', 'resources', 'tickets', 'events'],
      },
    ),
  },
  caretaker: {
    name: 'Hausmeisterei',
    grants: grantsWhere((area, level) => area === 'manageBookings' && level === 'readAny', {
      adminInterfaces: ['bookings'],
    }),
  },
} satisfies Record<string, { name: string; grants: Grants }>;
