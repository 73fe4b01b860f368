import type { ImportKind } from '#common/domain/import-fields.ts';

export const kinds = {
  bookings: {
    route: 'POST /api/{tenantId}/bookings/import',
    area: 'manageBookings',
    action: 'create',
    icon: 'calendar',
    noun: ['Buchung', 'Buchungen'],
    formats: 'Excel, CSV oder iCalendar (Outlook)',
    hint: 'Zuletzt, wenn Räume und Kunden da sind. Ein Wochenplan wird zu Serien, eine Liste zu einzelnen Buchungen. Niemand erhält eine E-Mail, und es entstehen keine Rechnungen.',
  },
  bookables: {
    route: 'POST /api/{tenantId}/bookables/import',
    area: 'manageBookables',
    action: 'create',
    icon: 'office',
    noun: ['Buchungsobjekt', 'Buchungsobjekte'],
    formats: 'Excel oder CSV',
    hint: 'Die Spalten Titel, Typ, Ort, Anzahl, Preis (brutto), Preisart, MwSt., Teil von und Öffentlich werden von selbst erkannt. Nur der Titel ist nötig.',
  },
  customers: {
    route: 'POST /api/{tenantId}/customers/import',
    area: 'manageBookings',
    action: 'update',
    icon: 'id-number',
    noun: ['Kunde', 'Kunden'],
    formats: 'Excel oder CSV',
    hint: 'Die Spalten Kundennummer, Verein, Name, Straße, PLZ, Ort, E-Mail, Abrechnung und Buchende Adressen werden von selbst erkannt.',
  },
} as const satisfies Record<ImportKind, object>;
