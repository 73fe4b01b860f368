import type { ReactNode } from 'react';
import type { Bookable } from '#common/api/bookables.ts';
import { bookableTypeLabels } from '#common/domain/bookable-defaults.ts';
import { hierarchyOf } from '#common/domain/hierarchy.ts';
import { compareTexts } from '#common/domain/words.ts';
import { MultiSelectField, type Option } from '../../../kit.ts';
import { useBookables, useBookableValues } from '../form-values.ts';

export const bookableOptions = (bookables: Bookable[]): Option[] =>
  bookables
    .map(({ id, title, type }) => ({ value: id, label: `${title} (${bookableTypeLabels[type]})` }))
    .toSorted((a, b) => compareTexts(a.label, b.label));

export function PartsSection(): ReactNode {
  const [{ id = '' }] = useBookableValues();
  const bookables = useBookables();
  const wholeIds = hierarchyOf(bookables).wholesOf(id);
  const wholes = bookables.filter((other) => wholeIds.includes(other.id));
  return (
    <MultiSelectField
      name="relatedBookableIds"
      isLabelHidden
      options={bookableOptions(bookables.filter((other) => other.id !== id && !wholes.includes(other)))}
      hint={
        wholes.length > 0
          ? `Es ist selbst Teil von: ${wholes.map(({ title }) => title).join(', ')}`
          : 'Jeder Teil wird zuvor als eigenes Buchungsobjekt angelegt.'
      }
    />
  );
}
