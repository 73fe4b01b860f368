import type { ImportKind } from '#common/domain/import-fields.ts';
import { reachOf, type Permissions } from '#common/domain/permissions.ts';

export const kinds = {
  bookings: {
    route: 'POST /api/{tenantId}/bookings/import',
    icon: 'calendar',
    noun: ['Buchung', 'Buchungen'],
    formats: 'Excel, CSV oder iCalendar (Outlook)',
    hint: 'Zuletzt, wenn Räume und Kunden da sind. Ein Wochenplan wird zu Serien, eine Liste zu einzelnen Buchungen. Niemand erhält eine E-Mail, und es entstehen keine Rechnungen.',
  },
  bookables: {
    route: 'POST /api/{tenantId}/bookables/import',
    icon: 'office',
    noun: ['Buchungsobjekt', 'Buchungsobjekte'],
    formats: 'Excel oder CSV',
    hint: 'Die Spalten Titel, Typ, Ort, Anzahl, Preis (brutto), Preisart, MwSt., Teil von und Öffentlich werden von selbst erkannt. Nur der Titel ist nötig.',
  },
  customers: {
    route: 'POST /api/{tenantId}/customers/import',
    icon: 'id-number',
    noun: ['Kunde', 'Kunden'],
    formats: 'Excel oder CSV',
    hint: 'Die Spalten Kundennummer, Verein, Name, Straße, PLZ, Ort, E-Mail, Abrechnung und Buchende Adressen werden von selbst erkannt.',
  },
} as const satisfies Record<ImportKind, object>;

export function mayImport(kind: ImportKind, permissions: Permissions, tenantId: string | undefined): boolean {
  if (kind === 'bookables') return reachOf(permissions, tenantId, 'manageBookables', 'create') === 'any';
  const updates = reachOf(permissions, tenantId, 'manageBookings', 'update');
  if (kind === 'customers') return updates === 'any';
  // A plan's bookings are released, which takes the right to change them.
  return updates !== 'none' && reachOf(permissions, tenantId, 'manageBookings', 'create') === 'any';
}
