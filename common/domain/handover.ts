/** The words and choices of a handover to the treasury. */

export const handoverKindLabels = {
  claim: 'Sollstellung',
  correction: 'Absetzung',
  transfer: 'Umbuchung',
  writeOff: 'Niederschlagung',
  waiver: 'Erlass',
  release: 'Freigabe der Kaution',
} as const;

export type HandoverKind = keyof typeof handoverKindLabels;

export const handoverFormatLabels = { csv: 'CSV', datev: 'DATEV-Buchungsstapel' } as const;

/** What a column of the CSV can hold. The label is also its usual header. */
export const handoverFieldLabels = {
  reference: 'Kassenzeichen',
  kind: 'Vorgang',
  documentNumber: 'Belegnummer',
  date: 'Belegdatum',
  dueDate: 'Fälligkeit',
  year: 'Haushaltsjahr',
  debtorNumber: 'Debitorennummer',
  customerId: 'Kundennummer',
  name: 'Name',
  contactName: 'Ansprechperson',
  street: 'Straße',
  zipCode: 'PLZ',
  location: 'Ort',
  text: 'Buchungstext',
  budgetAccount: 'Haushaltsstelle',
  costCentre: 'Kostenstelle',
  taxRate: 'Steuersatz',
  net: 'Netto',
  tax: 'Steuer',
  gross: 'Betrag',
  unsigned: 'Betrag ohne Vorzeichen',
  side: 'Soll/Haben',
  batch: 'Nummer der Übergabe',
  constant: 'Fester Text',
} as const;

export type HandoverField = keyof typeof handoverFieldLabels;

export const delimiterLabels = { semicolon: 'Semikolon', comma: 'Komma', tab: 'Tabulator', bar: 'Senkrechter Strich' };

export const encodingLabels = { utf8bom: 'UTF-8 mit BOM (Excel)', utf8: 'UTF-8', windows1252: 'Windows-1252 (ANSI)' };

export const dateFormatLabels = {
  'DD.MM.YYYY': '31.12.2027',
  'YYYY-MM-DD': '2027-12-31',
  YYYYMMDD: '20271231',
  DDMMYYYY: '31122027',
};

export const amountFormatLabels = { comma: '1234,50', point: '1234.50', cents: '123450 (Cent)' };

/** What became of a line in the treasury's file of payments. */
export const treasuryLineLabels = {
  booked: 'gebucht',
  known: 'schon eingelesen',
  recorded: 'schon erfasst',
  unknown: 'unbekannt',
  faulty: 'fehlerhaft',
} as const;
