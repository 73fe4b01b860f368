export const documentKindLabels = {
  invoice: 'Rechnung',
  receipt: 'Zahlungsbeleg',
  cancellation: 'Stornorechnung',
} as const;

export type DocumentKind = keyof typeof documentKindLabels;

export const documentKinds = Object.keys(documentKindLabels) as DocumentKind[];

/**
 * What was charged, what was paid, or what was paid in the books of another program. A Stornorechnung is in the book of the
 * document that it corrects.
 */
export type Book = 'invoice' | 'receipt' | 'imported';

/** The kinds whose template a tenant can edit. */
export type EditableKind = Exclude<DocumentKind, 'cancellation'>;

/** Tells a booking's documents from the agreements among its attachments. */
export const isDocument = ({ type }: { type: string }): boolean => Object.hasOwn(documentKindLabels, type);

/** For a tenant that has set none. */
export const defaultPrefixes: Record<DocumentKind, string> = { invoice: 'RE', receipt: 'ZB', cancellation: 'ST' };

/** For a tenant that has set no term of payment. */
export const USUAL_DAYS_UNTIL_DUE = 14;

export const prefixOf = (
  settings: Partial<Record<`${DocumentKind}NumberPrefix`, string>>,
  kind: DocumentKind,
): string => settings[`${kind}NumberPrefix`] || defaultPrefixes[kind];

export const documentNumberOf = (prefix: string, year: number, sequence: number): string =>
  `${prefix}-${year}-${String(sequence).padStart(5, '0')}`;

interface Named {
  kind: DocumentKind;
  isRefund?: boolean;
}

/** The document for a refund is numbered as a Stornorechnung, though the receipt stands. */
export const labelDocument = ({ kind, isRefund }: Named): string =>
  isRefund ? 'Erstattungsbeleg' : documentKindLabels[kind];

/** `Rechnung RE-2027-00001` */
export const documentNameOf = (document: Named & { number: string }): string =>
  `${labelDocument(document)} ${document.number}`;

/** What a template can name, with the explanation that its editor shows. */
export const placeholders = {
  titel: 'Art des Belegs, etwa „Rechnung“',
  nummer: 'Nummer des Belegs',
  kassenzeichen: 'Kassenzeichen der Rechnung',
  datum: 'Ausstellungsdatum',
  name: 'Name des Empfängers',
  firma: 'Firma oder Verein des Empfängers',
  kundennummer: 'Kundennummer',
  buchungsnummer: 'Nummern der Buchungen',
  absender: 'Name des Mandanten',
  ansprechperson: 'Kontaktperson des Mandanten',
  tabelle: 'Alle Positionen mit Steuer und Summe',
  zahlungshinweis: 'Bankverbindung, Zahlungsziel und GiroCode',
  netto: 'Summe ohne Steuer',
  steuer: 'Enthaltene Steuer',
  summe: 'Gesamtbetrag',
  offen: 'Noch zu zahlender Betrag',
  zahlungsziel: 'Fälligkeit einer Rechnung',
  verwendungszweck: 'Verwendungszweck der Überweisung',
  zahlungsart: 'Zahlungsart eines Zahlungsbelegs',
  zahlungsdatum: 'Tag der Zahlung',
  bezug: 'Der Beleg, den dieser berichtigt oder ersetzt',
} as const;

export type Placeholder = keyof typeof placeholders;
