/** The rules of a private letting that the server and the forms share. */

import { sumBy } from 'es-toolkit';
import type { Key, Reading, Statement } from '../api/booking/lettings.ts';
import { formatEuros } from './format.ts';
import { scale, type Cents } from './money.ts';
import { uploadExtensions } from './uploads.ts';

/** So many days before its last day, both sides are reminded of an option. */
export const OPTION_REMINDER_DAYS = 3;

export const USUAL_CONTRACT_TITLE = 'Nutzungsvertrag';

export const bookingFileExtensions = {
  file: uploadExtensions,
  photo: ['jpg', 'jpeg', 'png'],
  signed: ['pdf', 'jpg', 'jpeg', 'png'],
};

export const contractPlaceholders = {
  titel: 'Bezeichnung, etwa Nutzungsvertrag',
  datum: 'Tag der Ausstellung',
  name: 'Name der buchenden Person',
  firma: 'Firma oder Verein',
  anschrift: 'Anschrift in einer Zeile',
  buchungsnummer: 'Buchungsnummer',
  angebot: 'Was gebucht ist',
  ort: 'Wo es liegt',
  zeitraum: 'Beginn und Ende',
  summe: 'Preis',
  kaution: 'Kaution, oder leer',
  option: 'Letzter Tag der Option, oder leer',
  vereinbarungen: 'Besondere Vereinbarungen, oder leer',
  absender: 'Name des Mandanten',
  ansprechperson: 'Kontaktperson',
} as const;

export const countKeysOut = (keys: readonly Key[]): number => sumBy(keys, ({ issued, returned }) => issued - returned);

/** Meters count in thousandths, so that 0,3 less 0,1 is 0,2. Null until both readings are there. */
export const measureConsumption = ({ start, end }: Pick<Reading, 'start' | 'end'>): number | null =>
  start === null || end === null ? null : (Math.round(end * 1000) - Math.round(start * 1000)) / 1000;

/** A unit price may have four decimals, as that of a kilowatt hour does. */
export const priceConsumption = (quantity: number, unitPriceEur: number): Cents =>
  scale([Math.round(quantity * 1000), Math.round(unitPriceEur * 10_000)], 100_000);

const quantities = new Intl.NumberFormat('de-DE', { maximumFractionDigits: 3 });

export const formatQuantity = (quantity: number, unit: string): string =>
  `${quantities.format(quantity)} ${unit}`.trim();

/** The statement as labels with amounts. The last row is the outcome, and the signs are such that the others add up to it. */
export function listStatementRows(statement: Statement): [label: string, amount: string][] {
  const { lines, openEur, depositEur, creditEur, restEur, isPaidOut } = statement;
  const parts: [string, number][] = [
    ['Gezahlte Kaution', depositEur],
    ['Guthaben', creditEur],
    ['Noch offen aus der Buchung', -openEur],
    ...lines.map(({ text, amountEur }): [string, number] => [text, -amountEur]),
  ];
  const outcome = restEur < 0 ? 'Noch zu zahlen' : isPaidOut ? 'Erstattet' : 'Zu erstatten';
  const sign = restEur < 0 ? -1 : 1;
  return [
    ...parts.filter(([, eur]) => eur !== 0).map(([label, eur]): [string, string] => [label, formatEuros(sign * eur)]),
    [outcome, formatEuros(Math.abs(restEur))],
  ];
}

/** The outcome, as it is told to the booker. */
export function describeRest({ restEur, isPaidOut }: Statement): string {
  if (restEur === 0) return 'Es ist nichts mehr zu zahlen oder zu erstatten.';
  if (restEur < 0) return `Nach der Abrechnung sind noch ${formatEuros(-restEur)} zu zahlen.`;
  return isPaidOut
    ? `Wir haben Ihnen ${formatEuros(restEur)} erstattet.`
    : `Wir erstatten Ihnen ${formatEuros(restEur)}.`;
}
