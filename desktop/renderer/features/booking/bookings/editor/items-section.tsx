import { Button } from '@blueprintjs/core';
import { useState, type ReactNode } from 'react';
import { useFormContext, useWatch } from 'react-hook-form';
import type { Basket, BookingInput } from '#common/api/booking/bookings.ts';
import type { Bookable } from '#common/api/offers/bookables.ts';
import { followAddOns } from '#common/domain/add-ons.ts';
import { bookableTypeLabels } from '#common/domain/bookable-defaults.ts';
import { formatEuros } from '#common/domain/format.ts';
import { intervalOf, type Interval } from '#common/domain/intervals.ts';
import { categoryLabel, describeCategoryRange, FIXED_PRICE_LABEL, FREE_LABEL } from '#common/domain/price-labels.ts';
import { categoryOf } from '#common/domain/pricing.ts';
import { localDateOf } from '#common/domain/time.ts';
import { matchesSearch } from '#common/domain/words.ts';
import { SuggestInput } from '#desktop/renderer/components/form/suggest-input.tsx';
import { Chip, Field, NumberField } from '#desktop/renderer/kit.ts';
import { useScheduleInForce } from '../../../offers/fees/offer-notice.tsx';
import type { EditorSectionProps } from '../slots.ts';

const MOST_SUGGESTIONS = 50;

/** The fee schedule or the price category that applies, in words. */
function Rate({ offer, amount, period }: { offer: Bookable; amount: number; period: Interval | null }): ReactNode {
  const schedule = useScheduleInForce(offer.id, period ? localDateOf(period.timeBegin) : undefined);
  if (schedule) return <div className="muted">nach „{schedule.name}“</div>;
  const category = categoryOf({ prices: offer, amount }, period);
  const { price, unit, isFixed, tax } = categoryLabel(offer, category);
  return (
    <div className="muted">
      {[`${price} ${unit}`.trim(), describeCategoryRange(offer, category), tax].filter(Boolean).join(' · ')}{' '}
      {isFixed && <Chip>{FIXED_PRICE_LABEL}</Chip>}
    </div>
  );
}

const withOffer = (items: Basket, { id }: Bookable): Basket =>
  items.some(({ bookableId }) => bookableId === id)
    ? items.map((item) => (item.bookableId === id ? { ...item, amount: Number(item.amount) + 1 } : item))
    : [...items, { bookableId: id, amount: 1 }];

export function ItemsSection({ stored, bookables, quote }: EditorSectionProps): ReactNode {
  const { control, setValue, formState } = useFormContext<BookingInput>();
  const [items, timeBegin, timeEnd] = useWatch({ control, name: ['bookableItems', 'timeBegin', 'timeEnd'] });
  const [search, setSearch] = useState('');
  const period =
    typeof timeBegin === 'number' && typeof timeEnd === 'number' && timeEnd > timeBegin
      ? intervalOf({ timeBegin, timeEnd })
      : null;
  const setItems = (next: Basket): void =>
    setValue(
      'bookableItems',
      followAddOns(items, next, (id) => bookables.find((offer) => offer.id === id)),
      { shouldDirty: true, shouldValidate: formState.isSubmitted },
    );

  return (
    <section className="stack">
      <h3>Buchungsobjekte</h3>
      {items.map((item, index) => {
        const offer = bookables.find(({ id }) => id === item.bookableId);
        const title =
          offer?.title ?? stored?.bookableItems.find((old) => old.bookableId === item.bookableId)?.bookable.title;
        const amount = Math.floor(Number(item.amount)) || 1;
        const priced = quote.booking?.bookableItems[index];
        const change = (by: number): void =>
          setItems(amount + by < 1 ? items.toSpliced(index, 1) : items.with(index, { ...item, amount: amount + by }));
        return (
          <div key={`${item.bookableId} ${index}`} className="editor-item">
            <div className="grow">
              <strong>{title}</strong>
              {offer ? <Rate {...{ offer, amount, period }} /> : <div className="muted">Inzwischen gelöscht</div>}
            </div>
            <Button
              icon={amount > 1 ? 'minus' : 'trash'}
              aria-label={`${title}: ${amount > 1 ? 'eins weniger' : 'entfernen'}`}
              onClick={() => change(-1)}
            />
            <NumberField name={`bookableItems.${index}.amount`} label={`Anzahl ${title}`} isLabelHidden />
            <Button icon="plus" aria-label={`${title}: eins mehr`} onClick={() => change(1)} />
            <span className="editor-item-price">
              {priced?.bookableId === item.bookableId &&
                (priced.totalEur === 0 ? FREE_LABEL : formatEuros(priced.totalEur))}
            </span>
          </div>
        );
      })}
      <Field name="bookableItems" isLabelHidden>
        {(field) => (
          <SuggestInput
            label="Buchungsobjekt hinzufügen"
            placeholder="Buchungsobjekt hinzufügen..."
            icon="plus"
            control={field.control}
            search={search}
            onSearch={setSearch}
            items={bookables
              .filter((offer) => matchesSearch(search, offer.title, ...offer.tags))
              .slice(0, MOST_SUGGESTIONS)}
            describe={({ title, type }) => ({ text: title, hint: bookableTypeLabels[type] })}
            onPick={(offer) => setItems(withOffer(items, offer))}
          />
        )}
      </Field>
    </section>
  );
}
