import type { ReactNode } from 'react';
import type { Bookable } from '#common/api/offers/bookables.ts';
import { bookableTypeLabels } from '#common/domain/bookable-defaults.ts';
import { hierarchyOf } from '#common/domain/hierarchy.ts';
import { compareTexts } from '#common/domain/words.ts';
import { MultiSelectField, type Option } from '#desktop/renderer/kit.ts';
import { UNSEEN_BOOKABLE, useBookables, useBookableValues, useMayChange } from '../form-values.ts';

/** What may be linked, and what is linked already: that stays in view, and by name if the user may see it. */
export function listLinkOptions(
  bookables: Bookable[],
  linkedIds: string[],
  mayLink: (bookable: Bookable) => boolean,
): Option[] {
  const named = bookables
    .filter((bookable) => mayLink(bookable) || linkedIds.includes(bookable.id))
    .map(({ id, title, type }) => ({ value: id, label: `${title} (${bookableTypeLabels[type]})` }))
    .toSorted((a, b) => compareTexts(a.label, b.label));
  const unseenIds = linkedIds.filter((id) => id && !bookables.some((bookable) => bookable.id === id));
  return [...named, ...unseenIds.map((value) => ({ value, label: UNSEEN_BOOKABLE }))];
}

export function PartsSection(): ReactNode {
  const [{ id = '', relatedBookableIds }] = useBookableValues();
  const mayChange = useMayChange();
  const bookables = useBookables();
  const wholeIds = hierarchyOf(bookables).wholesOf(id);
  const wholes = bookables.filter((other) => wholeIds.includes(other.id));
  return (
    <MultiSelectField
      name="relatedBookableIds"
      isLabelHidden
      options={listLinkOptions(
        bookables,
        relatedBookableIds,
        (other) => other.id !== id && !wholes.includes(other) && mayChange(other),
      )}
      hint={
        wholes.length > 0
          ? `Es ist selbst Teil von: ${wholes.map(({ title }) => title).join(', ')}`
          : 'Jeder Teil wird zuvor als eigenes Buchungsobjekt angelegt.'
      }
    />
  );
}
