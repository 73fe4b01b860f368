/** What an electronic invoice needs beyond a printed one. */

export const eInvoiceFormatLabels = { zugferd: 'ZUGFeRD', xrechnung: 'XRechnung' } as const;

export type EInvoiceFormat = keyof typeof eInvoiceFormatLabels;

/** What a recipient's program would miss in an invoice, and where staff add it. */
export const eInvoiceGapTexts = {
  issuerAddress: 'Straße, Postleitzahl und Ort des Mandanten (Mandant verwalten, „Allgemeine Informationen“)',
  issuerPhone: 'Telefonnummer des Mandanten (Mandant verwalten, „Allgemeine Informationen“)',
  taxNumber: 'Steuernummer oder USt-IdNr. (Mandant verwalten, „Zahlungsbeleg und Rechnung“)',
  zeroRateReason: 'Grund für 0 % Umsatzsteuer (Mandant verwalten, „Zahlungsbeleg und Rechnung“)',
  iban: 'Gültige IBAN (Mandant verwalten, „Zahlung per Rechnung“)',
  recipientAddress: 'Postleitzahl und Ort des Empfängers (beim Kunden)',
  recipientCountry:
    'Land des Empfängers, da seine Postleitzahl keine deutsche ist (hinter dem Ort: „Wien, Österreich“)',
} as const;

export type EInvoiceGap = keyof typeof eInvoiceGapTexts;

export const zeroRateLabels = { exempt: 'Steuerfrei', notTaxable: 'Nicht steuerbar' } as const;

/** Why a line bears no tax. */
export interface ZeroRate {
  kind: keyof typeof zeroRateLabels;
  reason: string;
}

/** A reason that does not name its kind itself is led by it. */
export const formatZeroRate = ({ kind, reason }: ZeroRate): string =>
  /steuerfrei|befrei|steuerbar/i.test(reason) ? reason : `${zeroRateLabels[kind]}: ${reason}`;

/** Where staff have chosen no kind, it is the one that their reason names. */
export const buildZeroRate = (kind: ZeroRate['kind'] | null, reason: string): ZeroRate => ({
  kind: kind ?? (/nicht[ -]?(umsatz)?steuerbar/i.test(reason) ? 'notTaxable' : 'exempt'),
  reason: reason.trim(),
});

/** What is wrong with a Leitweg-ID, or null. Its check digits are those of an IBAN (ISO 7064, MOD 97-10). */
export function explainBadLeitwegId(id: string): string | null {
  if (!/^\d{2,12}(-[A-Z\d]{1,30})?-\d{2}$/i.test(id)) return 'Eine Leitweg-ID sieht so aus: 04011000-1234512345-06.';
  const digits = id.replaceAll('-', '').replace(/[A-Z]/gi, (letter) => String(parseInt(letter, 36)));
  return BigInt(digits) % 97n === 1n ? null : 'Die Prüfziffern passen nicht. Bitte prüfen Sie die Leitweg-ID.';
}

/** Null for what cannot be a VAT id, which starts with its country. */
export const compactVatId = (vatId: string): string | null =>
  /^[A-Z]{2}[A-Z\d]+$/.exec(vatId.toUpperCase().replace(/[\s./-]/g, ''))?.[0] ?? null;
