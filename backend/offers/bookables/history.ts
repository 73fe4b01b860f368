import { isDeepStrictEqual } from 'node:util';
import * as Type from 'typebox';
import { changesBetween } from '#backend/platform/history/changes.ts';
import {
  BookableFields,
  type PriceCategory,
  type SpecialHours,
  type WeeklyHours,
} from '#common/api/offers/bookables.ts';
import type { FieldChange } from '#common/api/platform/history.ts';
import { bookableTypeLabels, priceTypeLabels } from '#common/domain/bookable-defaults.ts';
import { formatDate, formatEuros, formatNumber } from '#common/domain/format.ts';
import { longRangeLabels } from '#common/domain/price-labels.ts';
import { formatWeekdays } from '#common/domain/weekdays.ts';
import type { BookableRecord, Catalogue } from './catalogue.ts';

type Field = keyof BookableFields;
type Describers = { [Name in Field]?: (bookable: BookableRecord, catalogue: Catalogue) => string | string[] };

const MOST_CHARACTERS = 300;
const LABELS: Partial<Record<Field, string>> = {
  coordinates: 'Koordinaten',
  longRangeOptions: 'Zeitraum',
  lockerDetails: 'Schließfächer',
};

function describePrice({ priceEur, priceValueAddedTax, interval: { start, end }, fixedPrice }: PriceCategory): string {
  return [
    formatEuros(priceEur),
    fixedPrice && 'pauschal',
    start !== null && `ab ${formatNumber(start)}`,
    end !== null && `bis ${formatNumber(end)}`,
    priceValueAddedTax !== null && `(${formatNumber(priceValueAddedTax)} % MwSt.)`,
  ]
    .filter(Boolean)
    .join(' ');
}

const describeWeekly = ({ weekdays, startTime, endTime }: WeeklyHours): string =>
  `${formatWeekdays(weekdays)} ${startTime}–${endTime}`;

const describeSpecial = ({ date, startTime, endTime }: SpecialHours): string =>
  `${date ? formatDate(date) : ''} ${startTime === endTime ? 'geschlossen' : `${startTime}–${endTime}`}`;

const titleIn = ({ bookables }: Catalogue, id: string): string => bookables.get(id)?.title ?? id;

/** People are counted and not named, so that the history keeps nobody's address. */
const describers: Describers = {
  type: ({ type }) => bookableTypeLabels[type],
  description: ({ plainDescription }) => plainDescription,
  bookingNotes: ({ bookingNotes }) => bookingNotes.replace(/<[^>]*>/g, ' ').trim(),
  coordinates: ({ coordinates }) =>
    coordinates ? `${coordinates.latitude ?? ''}, ${coordinates.longitude ?? ''}` : '',
  eventId: ({ event }) => event?.name ?? '',
  amount: ({ amount }) => (amount ? formatNumber(amount) : 'unbegrenzt'),
  priceType: ({ priceType }) => priceTypeLabels[priceType],
  priceCategories: ({ priceCategories }) => priceCategories.map(describePrice),
  timePeriods: ({ timePeriods }) => timePeriods.map(describeWeekly),
  openingHours: ({ openingHours }) => openingHours.map(describeWeekly),
  specialOpeningHours: ({ specialOpeningHours }) => specialOpeningHours.map(describeSpecial),
  longRangeOptions: ({ longRangeOptions: options }) => (options ? longRangeLabels[options.type] : ''),
  relatedBookableIds: ({ relatedBookableIds }, catalogue) => relatedBookableIds.map((id) => titleIn(catalogue, id)),
  checkoutBookableIds: ({ checkoutBookableIds }, catalogue) =>
    checkoutBookableIds.map(
      ({ bookableId, mandatory }) => titleIn(catalogue, bookableId) + (mandatory ? ' (verpflichtend)' : ''),
    ),
  attachments: ({ attachments }) => attachments.map(({ title, required }) => title + (required ? ' (Pflicht)' : '')),
  permittedUsers: ({ permittedUsers }) => String(permittedUsers.length),
  permittedUserGroups: ({ permittedUserGroups }) => String(permittedUserGroups.length),
  freeBookingUsers: ({ freeBookingUsers }) => String(freeBookingUsers.length),
  freeBookingUserGroups: ({ freeBookingUserGroups }) => String(freeBookingUserGroups.length),
  lockerDetails: ({ lockerDetails: { active, units } }) =>
    active ? units.map(({ id, amount }) => `${amount} × ${id}`) : '',
};

const DESCRIBED = Object.keys(describers) as Field[];
const PlainFields = Type.Omit(BookableFields, DESCRIBED) as Type.TObject;

/** Every field that a save changed, in words. */
export function changesOfBookable(catalogue: Catalogue, before: BookableRecord, after: BookableRecord): FieldChange[] {
  const describe = (bookable: BookableRecord, field: Field): string =>
    [describers[field]?.(bookable, catalogue)].flat().join('; ').slice(0, MOST_CHARACTERS).toWellFormed();
  const described = DESCRIBED.filter((field) => !isDeepStrictEqual(before[field], after[field])).map((field) => ({
    label: LABELS[field] ?? (BookableFields.properties[field] as { title?: string }).title ?? field,
    from: describe(before, field),
    to: describe(after, field),
  }));
  return [...changesBetween(PlainFields, before, after), ...described];
}

/** For a new bookable, so that every price it ever had is on record. */
export const firstPricesOf = (catalogue: Catalogue, bookable: BookableRecord): FieldChange[] =>
  changesOfBookable(catalogue, { ...bookable, priceCategories: [] }, bookable);
