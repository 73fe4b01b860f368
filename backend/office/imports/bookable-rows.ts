/** From a row of a table to a bookable's fields. */

import { normalized } from '#backend/offers/bookables/rules.ts';
import { offerFields, type BookableFields, type BookableType } from '#common/api/offers/bookables.ts';
import { count, euros } from '#common/api/schema.ts';
import { bookableTypeLabels, newBookable, plainPrice } from '#common/domain/bookable-defaults.ts';
import type { BookableField } from '#common/domain/import-fields.ts';
import { priceLabel } from '#common/domain/price-labels.ts';
import { bySchema, oneOfWords, yesOrNo, type RowReader } from './cells.ts';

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
const readPrice = bySchema(euros('Preis'));

/** Unless the row says otherwise it is a room, booked by the calendar and not yet public. Its price includes tax. */
export function readBookable(reader: RowReader<BookableField>): BookableFields {
  const type = reader.optional('type', readType) ?? 'room';
  const priceEur = reader.optional('price', readPrice);
  const isStock = type === 'ticket';
  return normalized({
    ...newBookable(type),
    title: reader.required('title', bySchema(offerFields.title))?.replace(/\s+/g, ' ') ?? '',
    description: reader.optional('description', bySchema(offerFields.description)) ?? '',
    location: reader.optional('location', bySchema(offerFields.location)) ?? '',
    tags: reader.optional('tags', bySchema(offerFields.tags)) ?? [],
    amount: reader.optional('amount', readAmount) ?? 1,
    isPublic: reader.optional('isPublic', yesOrNo) ?? false,
    isScheduleRelated: !isStock,
    priceType: reader.optional('priceType', readPriceType) ?? (isStock ? 'per-item' : 'per-hour'),
    priceValueAddedTax: reader.optional('tax', bySchema(offerFields.priceValueAddedTax)) ?? 0,
    priceIsGross: true,
    priceCategories: priceEur ? [plainPrice(priceEur)] : [],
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
