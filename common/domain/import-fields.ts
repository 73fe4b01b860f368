/** What a column of an imported file can mean. The label comes first, then other headers that people use for it. */
const bookingFields = {
  bookable: [
    'Objekt',
    'Buchungsobjekt',
    'Buchungsobjekte',
    'Halle',
    'Sporthalle',
    'Turnhalle',
    'Sportstätte',
    'Gebäude',
    'Raum',
    'Saal',
    'Angebot',
    'Ressource',
  ],
  part: ['Hallenteil', 'Teil', 'Teilfläche', 'Drittel', 'Hallendrittel', 'Feld', 'Segment', 'Bereich', 'Raum'],
  weekday: ['Wochentag', 'Wochentage', 'Trainingstag'],
  date: [
    'Datum',
    'Startdatum',
    'Beginnt am',
    'Datum von',
    'Von Datum',
    'Termin',
    'Gültig ab',
    'Gültig von',
    'Erster Termin',
    'Erster Tag',
    'Zeitraum',
    'Zeitraum von',
    'Saison',
    'Saisonbeginn',
    'Vom',
    'Tag',
  ],
  time: ['Uhrzeit', 'Zeit', 'Zeiten', 'Trainingszeit', 'Nutzungszeit', 'Von - Bis'],
  from: ['Von', 'Beginn', 'Start', 'Startzeit', 'Beginnt um', 'Uhrzeit von', 'Zeit von', 'Anfang', 'Ab'],
  endDate: [
    'Enddatum',
    'Endet am',
    'Datum bis',
    'Bis Datum',
    'Gültig bis',
    'Letzter Termin',
    'Letzter Tag',
    'Zeitraum bis',
    'Saisonende',
    'Bis zum',
  ],
  until: ['Bis', 'Ende', 'Endzeit', 'Endet um', 'Uhrzeit bis', 'Zeit bis'],
  duration: ['Dauer'],
  wholeDay: ['Ganztägig', 'Ganztägiges Ereignis'],
  rhythm: ['Rhythmus', 'Turnus', 'Wiederholung', 'Intervall'],
  firstName: ['Vorname'],
  name: ['Name', 'Nachname', 'Familienname', 'Nutzer', 'Kunde', 'Mieter', 'Ansprechpartner', 'Betreff', 'Gruppe'],
  mail: ['E-Mail', 'Mail', 'E-Mail-Adresse'],
  price: ['Preis', 'Betrag', 'Entgelt', 'Gebühr', 'Miete', 'Nutzungsentgelt', 'Kosten', 'Summe'],
  amount: ['Anzahl', 'Menge'],
  company: ['Firma', 'Verein', 'Firma oder Verein', 'Organisation'],
  phone: ['Telefon', 'Tel', 'Telefonnummer'],
  street: ['Straße', 'Straße und Hausnummer', 'Anschrift'],
  zipCode: ['PLZ', 'Postleitzahl'],
  location: ['Ort', 'Wohnort'],
  comment: ['Kommentar', 'Bemerkung', 'Bemerkungen', 'Anmerkung', 'Notiz', 'Beschreibung'],
  state: ['Status'],
  payment: ['Zahlung', 'Bezahlt', 'Bezahlt am', 'Zahlungseingang'],
  number: ['Buchungsnummer'],
} as const;

const bookableFields = {
  title: ['Titel', 'Name', 'Bezeichnung', 'Objekt'],
  type: ['Typ', 'Art'],
  description: ['Beschreibung'],
  location: ['Ort', 'Adresse', 'Standort'],
  amount: ['Anzahl', 'Menge'],
  price: ['Preis', 'Entgelt', 'Gebühr', 'Miete', 'Betrag'],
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
