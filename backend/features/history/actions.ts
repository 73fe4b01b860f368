/** Everything that the history records, with its German title. The part before the dot is the subject. */
export const actionTitles = {
  'booking.created': 'Buchung angelegt',
  'booking.updated': 'Buchung geändert',
  'booking.committed': 'Buchung freigegeben',
  'booking.declined': 'Buchung abgelehnt',
  'booking.cancelled': 'Buchung storniert',
  'booking.deleted': 'Buchung gelöscht',

  'bookable.created': 'Buchungsobjekt angelegt',
  'bookable.updated': 'Buchungsobjekt geändert',
  'bookable.deleted': 'Buchungsobjekt gelöscht',

  'tenant.created': 'Mandant angelegt',
  'tenant.updated': 'Mandant geändert',
} as const;

export type HistoryAction = keyof typeof actionTitles;
