import type { Area, GrantableInterface, Level } from './permissions.ts';

export const interfaceLabels: Record<GrantableInterface, string> = {
  bookings: 'Buchungen',
  coupons: 'Gutscheine',
  locations: 'Veranstaltungsorte',
  rooms: 'Räume',
  resources: 'Ressourcen',
  tickets: 'Tickets',
  events: 'Veranstaltungen',
  users: 'Benutzer',
  roles: 'Rollen',
};

export const areaLabels: Record<Area, string> = {
  manageBookings: 'Buchungen verwalten',
  manageFinances: 'Finanzen verwalten',
  manageBookables: 'Ressourcen verwalten',
  manageCoupons: 'Gutscheine verwalten',
  manageUsers: 'Benutzer verwalten',
  manageRoles: 'Rollen verwalten',
  manageTenants: 'Mandanten verwalten',
};

export const levelLabels: Record<Level, string> = {
  create: 'Erstellen',
  readOwn: 'Eigene lesen',
  readAny: 'Alle lesen',
  updateOwn: 'Eigene bearbeiten',
  updateAny: 'Alle bearbeiten',
  deleteOwn: 'Eigene löschen',
  deleteAny: 'Alle löschen',
};

/** The area whose records a screen shows. Without a right there, the screen would open on a refusal. */
export const areaOfInterface: Record<GrantableInterface, Area> = {
  bookings: 'manageBookings',
  coupons: 'manageCoupons',
  locations: 'manageBookables',
  rooms: 'manageBookables',
  resources: 'manageBookables',
  tickets: 'manageBookables',
  events: 'manageBookables',
  users: 'manageUsers',
  roles: 'manageRoles',
};
