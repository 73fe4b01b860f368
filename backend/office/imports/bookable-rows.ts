/** From a row of a table to a bookable's fields. */

import { pick } from 'es-toolkit';
import { normalized } from '#backend/offers/bookables/rules.ts';
import { offerFields, type BookableFields, type BookableType } from '#common/api/offers/bookables.ts';
import type { ImportRow } from '#common/api/office/imports.ts';
import { count } from '#common/api/schema.ts';
import { bookableTypeLabels, priceTypeLabels, newBookable, plainPrice } from '#common/domain/bookable-defaults.ts';
import type { BookableField } from '#common/domain/import-fields.ts';
import { priceLabel } from '#common/domain/price-labels.ts';
import { findPriceTerms } from './captions.ts';
import { bySchema, oneOfWords, yesOrNo, type RowReader } from './cells.ts';
import { readQualifiers } from './headers.ts';
import { readPrice, type WrittenPrice } from './prices.ts';

const readType = oneOfWords(
  Object.entries(bookableTypeLabels).map(([type, label]) => [type as BookableType, label, type] as const),
);

const readPriceType = oneOfWords<BookableFields['priceType']>([
  ['per-hour', 'Stunde', 'pro Stunde', 'Std.'],
  ['per-day', 'Tag', 'pro Tag', 'Tage'],
  ['per-item', 'Stück', 'pro Stück', 'pauschal'],
  ['per-square-meter', 'm²', 'pro m²', 'qm'],
]);

const readCount = bySchema(count('Anzahl'));
const readAmount = (text: string): number => (/^unbegrenzt$/i.test(text) ? 0 : readCount(text));

const TYPE_OF_UNIT = {
  hour: 'per-hour',
  day: 'per-day',
  area: 'per-square-meter',
  item: 'per-item',
  date: 'per-item',
  flat: 'per-item',
  total: 'per-item',
} as const;

/** The column „Preisart“ and the price's own header must agree. */
function settlePriceType(
  reader: RowReader<BookableField>,
  price?: WrittenPrice,
): BookableFields['priceType'] | undefined {
  const named = reader.optional('priceType', readPriceType);
  const implied = price?.unit && TYPE_OF_UNIT[price.unit];
  if (named && implied && named !== implied)
    reader.fail('priceType', `„${reader.cells.priceType}“ widerspricht der Spalte „${reader.getHeader('price')}“.`);
  return named ?? implied;
}

/** Unless the row says otherwise it is a room, booked by the calendar and not yet public, at a price with tax. */
export function readBookable(reader: RowReader<BookableField>): BookableFields {
  const type = reader.optional('type', readType) ?? 'room';
  const price = readPrice(reader);
  const isStock = type === 'ticket';
  if (reader.cells.price === '' && Object.values(reader.cells).filter(Boolean).length === 1)
    reader.warnings.push(
      'Die Zeile nennt nur einen Titel und wird ein kostenfreies Angebot. Ist sie eine Überschrift?',
    );
  return normalized({
    ...newBookable(type),
    title: reader.required('title', bySchema(offerFields.title))?.replace(/\s+/g, ' ') ?? '',
    description: reader.optional('description', bySchema(offerFields.description)) ?? '',
    location: reader.optional('location', bySchema(offerFields.location)) ?? '',
    tags: reader.optional('tags', bySchema(offerFields.tags)) ?? [],
    amount: reader.optional('amount', readAmount) ?? 1,
    isPublic: reader.optional('isPublic', yesOrNo) ?? false,
    isScheduleRelated: !isStock,
    priceType: settlePriceType(reader, price) ?? (isStock ? 'per-item' : 'per-hour'),
    priceValueAddedTax: reader.optional('tax', bySchema(offerFields.priceValueAddedTax)) ?? 0,
    priceIsGross: !price?.isNet,
    priceCategories: price?.priceEur ? [plainPrice(price.priceEur)] : [],
  });
}

export function summaryOf(fields: BookableFields, whole = ''): string {
  const { price, unit, tax } = priceLabel(fields);
  const facts = [
    fields.title,
    bookableTypeLabels[fields.type],
    `Anzahl ${fields.amount || 'unbegrenzt'}`,
    `${price} ${unit} ${tax}`.trim(),
    whole && `Teil von ${whole}`,
    fields.isPublic && 'öffentlich',
  ];
  return facts.filter(Boolean).join(' · ');
}

function describePrice(fields: BookableFields): string {
  const { price, unit } = priceLabel(fields);
  return `${price} ${unit}`.trim();
}

const COMPARED: [
  column: BookableField,
  label: string,
  fields: (keyof BookableFields)[],
  describe: (fields: BookableFields) => string,
][] = [
  ['type', 'Typ', ['type'], ({ type }) => bookableTypeLabels[type]],
  ['description', 'Beschreibung', ['description'], ({ description }) => description],
  ['location', 'Ort', ['location'], ({ location }) => location],
  ['amount', 'Anzahl', ['amount'], ({ amount }) => String(amount || 'unbegrenzt')],
  ['priceType', 'Preisart', ['priceType'], ({ priceType }) => priceTypeLabels[priceType]],
  ['tax', 'MwSt.', ['priceValueAddedTax'], ({ priceValueAddedTax }) => `${priceValueAddedTax} %`.replace('.', ',')],
  ['price', 'Preis', ['priceCategories', 'priceIsGross'], describePrice],
  ['tags', 'Tags', ['tags'], ({ tags }) => tags.join(', ')],
  ['isPublic', 'Öffentlich', ['isPublic'], ({ isPublic }) => (isPublic ? 'ja' : 'nein')],
];

/** What a row would change about a stored offer. An empty cell says nothing. */
export function compareBookable(
  reader: RowReader<BookableField>,
  read: BookableFields,
  stored: BookableFields,
): { patch: Partial<BookableFields>; differences: ImportRow['differences'] } {
  const hasUnit = Boolean(
    readQualifiers(`${reader.getHeader('price')} ${reader.cells.price} ${findPriceTerms(reader.row.section)}`).unit,
  );
  const patch: Partial<BookableFields> = {};
  const differences = COMPARED.flatMap(([column, label, fields, describe]) => {
    if (!reader.cells[column] && !(column === 'priceType' && hasUnit && reader.cells.price)) return [];
    const inFile = describe({ ...stored, ...patch, ...pick(read, fields) });
    if (inFile === describe({ ...stored, ...patch })) return [];
    Object.assign(patch, pick(read, fields));
    return { label, stored: describe(stored), inFile };
  });
  return { patch, differences };
}
