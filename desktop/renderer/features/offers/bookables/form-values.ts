import { useFormContext, useWatch } from 'react-hook-form';
import type { Bookable, BookableFields, BookableType, PriceCategory } from '#common/api/offers/bookables.ts';
import { isPlace, newBookable, plainPrice } from '#common/domain/bookable-defaults.ts';
import { timeModeOf } from '#common/domain/time-modes.ts';
import { useApi, usePermissions, useTenantId } from '#desktop/renderer/kit.ts';
import { NO_COORDINATES } from './coordinates-field.tsx';

/** What the form holds. A number or a time that cannot be read is still the text that was typed. */
export type BookableValues = BookableFields & Partial<Pick<Bookable, 'id' | 'version' | 'isRestricted'>>;

export const newPriceCategory = (start: number | null = null): PriceCategory => ({
  ...plainPrice(0),
  interval: { start, end: null },
});

/** Places are nearly always let by the hour, so their form starts that way. */
export function firstValues(type: BookableType, stored?: Bookable): BookableValues {
  const values: BookableValues = stored ?? {
    ...newBookable(type),
    ...(isPlace({ type }) && { isScheduleRelated: true, priceType: 'per-hour' }),
  };
  return {
    ...values,
    coordinates: values.coordinates ?? NO_COORDINATES,
    priceCategories: values.priceCategories.length > 0 ? values.priceCategories : [newPriceCategory()],
  };
}

/** Booked alone, it has no start and no end. A ticket takes those of its event. */
export const lacksPeriod = (values: BookableValues): boolean => timeModeOf(values) === 'stock' && !values.eventId;

/** The values as they are now, and a way to change some that follow from another. */
export function useBookableValues(): [BookableValues, (changes: Partial<BookableValues>) => void] {
  const { setValue, formState } = useFormContext();
  const options = { shouldDirty: true, shouldValidate: formState.isSubmitted };
  return [
    useWatch() as BookableValues,
    (changes) => Object.entries(changes).forEach(([name, value]) => setValue(name, value, options)),
  ];
}

/** The tenant's bookables, of every type. */
export const useBookables = (): Bookable[] =>
  useApi('GET /api/{tenantId}/bookables', { params: { tenantId: useTenantId() } }).data ?? [];

/** Stands for a linked bookable that the user may not see. */
export const UNSEEN_BOOKABLE = 'Anderes Buchungsobjekt';

/** Whether the user may change a bookable or an event, and so link it in a way that changes it. */
export function useMayChange(): (record: { ownerUserId: string | null }) => boolean {
  const { may } = usePermissions();
  return ({ ownerUserId }) => may('manageBookables', 'update', ownerUserId);
}
