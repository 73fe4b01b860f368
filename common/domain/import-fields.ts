/** What a column of an imported file can mean. The label comes first, then other headers that people use for it. */
const bookingFields = {
  bookable: ['Objekt', 'Buchungsobjekt', 'Buchungsobjekte', 'Raum', 'Halle', 'Angebot', 'Ressource'],
  date: ['Datum', 'Startdatum', 'Beginnt am', 'Datum von', 'Termin'],
  from: ['Von', 'Beginn', 'Start', 'Startzeit', 'Beginnt um', 'Uhrzeit von'],
  endDate: ['Enddatum', 'Endet am', 'Datum bis'],
  until: ['Bis', 'Ende', 'Endzeit', 'Endet um', 'Uhrzeit bis'],
  name: ['Name', 'Nutzer', 'Kunde', 'Ansprechpartner', 'Betreff'],
  mail: ['E-Mail', 'Mail', 'E-Mail-Adresse'],
  price: ['Preis', 'Betrag', 'Entgelt', 'Gebühr'],
  amount: ['Anzahl', 'Menge'],
  company: ['Firma', 'Verein', 'Firma oder Verein', 'Organisation'],
  phone: ['Telefon', 'Tel', 'Telefonnummer'],
  street: ['Straße', 'Straße und Hausnummer', 'Anschrift'],
  zipCode: ['PLZ', 'Postleitzahl'],
  location: ['Ort', 'Wohnort'],
  comment: ['Kommentar', 'Bemerkung', 'Notiz', 'Beschreibung'],
  state: ['Status'],
  payment: ['Zahlung', 'Bezahlt'],
  number: ['Buchungsnummer'],
} as const;

const bookableFields = {
  title: ['Titel', 'Name', 'Bezeichnung', 'Objekt'],
  type: ['Typ', 'Art'],
  description: ['Beschreibung'],
  location: ['Ort', 'Adresse', 'Standort'],
  amount: ['Anzahl', 'Menge'],
  price: ['Preis', 'Entgelt', 'Gebühr'],
  priceType: ['Preisart', 'Einheit'],
  tax: ['MwSt.', 'USt', 'Steuersatz'],
  tags: ['Tags', 'Schlagwörter'],
  whole: ['Teil von'],
  isPublic: ['Öffentlich', 'Sichtbar'],
} as const;

export const importFields = { bookings: bookingFields, bookables: bookableFields };

export type ImportKind = keyof typeof importFields;
export type BookingField = keyof typeof bookingFields;
export type BookableField = keyof typeof bookableFields;

export const importKinds = Object.keys(importFields) as ImportKind[];

export const importExtensions: Record<ImportKind, string[]> = {
  bookings: ['csv', 'txt', 'tsv', 'xlsx', 'xls', 'ods', 'ics'],
  bookables: ['csv', 'txt', 'tsv', 'xlsx', 'xls', 'ods'],
};
