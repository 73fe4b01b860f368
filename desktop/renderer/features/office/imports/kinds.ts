import type { ImportKind } from '#common/domain/import-fields.ts';

export const kinds = {
  bookings: {
    route: 'POST /api/{tenantId}/bookings/import',
    area: 'manageBookings',
    noun: ['Buchung', 'Buchungen'],
    formats: 'Excel, CSV oder iCalendar (Outlook)',
    hint: 'Die Spalten Objekt, Datum, Von, Bis, Name, E-Mail und Preis werden von selbst erkannt. Niemand erhält eine E-Mail, und es entstehen keine Rechnungen.',
  },
  bookables: {
    route: 'POST /api/{tenantId}/bookables/import',
    area: 'manageBookables',
    noun: ['Buchungsobjekt', 'Buchungsobjekte'],
    formats: 'Excel oder CSV',
    hint: 'Die Spalten Titel, Typ, Ort, Anzahl, Preis (brutto), Preisart, MwSt., Teil von und Öffentlich werden von selbst erkannt. Nur der Titel ist nötig.',
  },
} as const satisfies Record<ImportKind, object>;
