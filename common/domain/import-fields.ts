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
  state: ['Status', 'Storniert', 'Abgesagt'],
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

const customerFields = {
  number: ['Kundennummer', 'Kunden-Nr.', 'Kd.-Nr.', 'Nummer', 'Vereinsnummer'],
  debtorNumber: ['Debitorennummer', 'Debitor', 'Debitoren-Nr.', 'Debitornummer', 'Personenkonto'],
  company: ['Firma oder Verein', 'Firma', 'Verein', 'Vereinsname', 'Organisation'],
  firstName: ['Vorname'],
  name: ['Name', 'Nachname', 'Familienname', 'Kunde', 'Nutzer', 'Mieter', 'Ansprechpartner', 'Ansprechperson'],
  street: ['Straße', 'Straße und Hausnummer', 'Straße, Nr.', 'Anschrift', 'Adresse', 'Rechnungsanschrift'],
  houseNumber: ['Hausnummer', 'Haus-Nr.'],
  zipCode: ['PLZ', 'Postleitzahl'],
  location: ['Ort', 'Wohnort', 'Stadt', 'PLZ Ort'],
  mail: ['E-Mail', 'Mail', 'E-Mail-Adresse'],
  phone: ['Telefon', 'Tel', 'Telefonnummer'],
  billing: ['Abrechnung', 'Abrechnungsart'],
  feeGroup: ['Tarifgruppe', 'Nutzergruppe', 'Entgeltgruppe'],
  bookerMails: ['Buchende Adressen', 'Buchungsadressen', 'Weitere E-Mail-Adressen'],
  internalNote: ['Interne Notiz', 'Notiz', 'Bemerkung', 'Bemerkungen', 'Kommentar'],
} as const;

export const importFields = { bookings: bookingFields, bookables: bookableFields, customers: customerFields };

export type ImportKind = keyof typeof importFields;
export type BookingField = keyof typeof bookingFields;
export type BookableField = keyof typeof bookableFields;
export type CustomerField = keyof typeof customerFields;

export const importKinds = Object.keys(importFields) as ImportKind[];

export const importExtensions: Record<ImportKind, string[]> = {
  bookings: ['csv', 'txt', 'tsv', 'xlsx', 'xls', 'ods', 'ics'],
  bookables: ['csv', 'txt', 'tsv', 'xlsx', 'xls', 'ods'],
  customers: ['csv', 'txt', 'tsv', 'xlsx', 'xls', 'ods'],
};

/** Wishes are imported into a round, from its own screen. */
export const wishFields = {
  customerId: ['Kundennummer', 'Kundennr', 'Vereinsnummer'],
  club: ['Verein', 'Kunde', 'Antragsteller', 'Nutzer'],
  group: ['Gruppe', 'Mannschaft', 'Team', 'Abteilung'],
  rank: ['Rang', 'Priorität'],
  minutes: ['Minuten', 'Dauer in Minuten', 'Dauer'],
  timesPerWeek: ['Termine pro Woche', 'Pro Woche', 'Anzahl'],
  rooms: ['Räume', 'Raum', 'Halle', 'Hallen', 'Sportstätte'],
  weekdays: ['Wochentage', 'Wochentag', 'Tage', 'Tag'],
  startTime: ['Von', 'Frühestens', 'Beginn'],
  endTime: ['Bis', 'Spätestens', 'Ende'],
} as const;

export type WishField = keyof typeof wishFields;
