/** The price in a row, with what its header or the cell itself says about tax and unit. */

import { euros } from '#common/api/schema.ts';
import { importFields } from '#common/domain/import-fields.ts';
import { findPriceTerms } from './captions.ts';
import { BadCell, bySchema, isDash, type RowReader } from './cells.ts';
import { matchHeader, readQualifiers, type Unit } from './headers.ts';

export interface WrittenPrice {
  priceEur: number;
  unit?: Exclude<Unit, 'unsupported'>;
  isNet: boolean;
}

const readEuros = bySchema(euros('Preis'));

const FREE =
  /^((kosten|entgelt|gebühren|miet)?frei|kostenlos|gratis|umsonst|unentgeltlich|entfällt|keine?s?|\.\/\.|[-–]\s*€)$/i;
const WITH_WORDS = /^(\D{0,5}[\d.,]+(?:,[-–]+)?\s*(?:€|Euro\b|EUR\b)?)(.*\p{Letter}.*)$/iu;

function parsePrice(text: string, header: string, terms: string, warnings: string[]): WrittenPrice {
  if (isDash(text) || FREE.test(text)) return { priceEur: 0, isNet: false };
  const [, amount = text, words = ''] = WITH_WORDS.exec(text.length < 100 ? text : '') ?? [];
  const [own, above, around] = [readQualifiers(words), readQualifiers(header), readQualifiers(terms)];
  const priceEur = readEuros(/\p{Letter}/u.test(own.rest) ? text : amount);
  const unit = own.unit ?? above.unit ?? around.unit;
  if (unit === 'unsupported')
    throw new BadCell(
      `„${own.unit ? text : header}“ lässt sich nicht umrechnen. Möglich sind Euro je Stunde, Tag oder Termin.`,
    );
  if (/[([][^)\]]*\p{Letter}/u.test(above.rest))
    warnings.push(`Der Zusatz in der Überschrift „${header}“ ist nicht berücksichtigt.`);
  return { priceEur, unit, isNet: own.isNet ?? above.isNet ?? around.isNet ?? false };
}

/** Undefined if the row names none, or after a fault. */
export function readPrice<Field extends string>(reader: RowReader<Field | 'price'>): WrittenPrice | undefined {
  const text = reader.cells.price;
  if (text)
    return reader.attempt('price', () =>
      parsePrice(text, reader.getHeader('price'), findPriceTerms(reader.row.section), reader.warnings),
    );
  const other =
    text === '' &&
    reader.row.unused?.find(({ header }) => matchHeader(header, 'price', importFields.bookings.price) >= 0);
  if (other) reader.warnings.push(`Der Preis in der Spalte „${other.header}“ ist nicht berücksichtigt.`);
  return undefined;
}
