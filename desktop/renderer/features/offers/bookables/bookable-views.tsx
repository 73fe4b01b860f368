/** A bookable as a card, and as a row of the table. */

import type { ReactNode } from 'react';
import type { Bookable } from '#common/api/offers/bookables.ts';
import { isOpenToNobody } from '#common/domain/bookable-defaults.ts';
import { formatDate, formatNumber } from '#common/domain/format.ts';
import {
  categoryLabel,
  describeCategoryRange,
  FIXED_PRICE_LABEL,
  priceLabel,
  type PriceLabel,
} from '#common/domain/price-labels.ts';
import { timeModeOf, type TimeMode } from '#common/domain/time-modes.ts';
import { Chip, type Actions, type Column } from '#desktop/renderer/kit.ts';
import { useScheduleInForce } from '../fees/offer-notice.tsx';
import { Card, Mark, plainTextOf } from './card.tsx';
import { kinds } from './kinds.ts';

const timeModeLabels: Record<TimeMode, string> = {
  calendar: 'Kalender',
  periods: 'Feste Zeiten',
  week: 'Wochenweise',
  month: 'Monatsweise',
  stock: 'Ohne Zeitraum',
};

function Price({ label: { price, unit, isFixed } }: { label: PriceLabel }): ReactNode {
  return (
    <span>
      <strong>{price}</strong> {unit} {isFixed && <Chip tone="info">{FIXED_PRICE_LABEL}</Chip>}
    </span>
  );
}

/** Its own prices would mislead where a fee schedule prices it. */
function UnlessScheduled({ bookable, children }: { bookable: Bookable; children: ReactNode }): ReactNode {
  const schedule = useScheduleInForce(bookable.id);
  return schedule ? <span className="grow">nach „{schedule.name}“</span> : children;
}

function Prices({ bookable }: { bookable: Bookable }): ReactNode {
  const { priceCategories } = bookable;
  const categories = priceCategories.length > 0 ? priceCategories : [undefined];
  const taxes = new Set(categories.map((category) => categoryLabel(bookable, category).tax).filter(Boolean));
  return (
    <div className="grow">
      {categories.map((category, index) => (
        <div key={index} className="row">
          <Price label={categoryLabel(bookable, category)} />
          {category && <span className="muted">{describeCategoryRange(bookable, category)}</span>}
        </div>
      ))}
      <div className="muted">{[...taxes].join(', ')}</div>
    </div>
  );
}

function Marks({ bookable }: { bookable: Bookable }): ReactNode {
  return (
    <>
      {!bookable.isPublic && <Mark icon="eye-off">nicht öffentlich</Mark>}
      {!bookable.isBookable && <Mark icon="disable">nicht buchbar</Mark>}
      {bookable.isRestricted && (
        <Mark icon="lock">{isOpenToNobody(bookable) ? 'niemand berechtigt' : 'nur für Berechtigte'}</Mark>
      )}
    </>
  );
}

export function BookableCard({
  bookable,
  ...rest
}: {
  bookable: Bookable;
  actions: Actions;
  onOpen?: () => void;
}): ReactNode {
  return (
    <Card
      {...rest}
      title={bookable.title}
      picture={bookable.imgUrl}
      icon={kinds[bookable.type].icon}
      marks={<Marks bookable={bookable} />}
      summary={plainTextOf(bookable.description)}
      facts={[['map-marker', bookable.location]]}
      tags={bookable.tags}
    >
      <UnlessScheduled bookable={bookable}>
        <Prices bookable={bookable} />
      </UnlessScheduled>
    </Card>
  );
}

const textColumn = (
  id: string,
  title: string,
  width: number,
  text: (bookable: Bookable) => string,
): Column<Bookable> => ({
  id,
  title,
  width,
  cell: text,
  sortBy: text,
});

export const bookableColumns: Column<Bookable>[] = [
  { ...textColumn('title', 'Titel', 220, ({ title }) => title), grows: true },
  { ...textColumn('location', 'Ort', 170, ({ location }) => location), grows: true },
  textColumn('mode', 'Buchungsart', 120, (bookable) => timeModeLabels[timeModeOf(bookable)]),
  {
    id: 'amount',
    title: 'Anzahl',
    width: 90,
    align: 'end',
    cell: ({ amount }) => (amount ? formatNumber(amount) : 'Unbegrenzt'),
    sortBy: ({ amount }) => amount || Number.MAX_SAFE_INTEGER,
  },
  {
    id: 'price',
    title: 'Preis',
    width: 190,
    cell: (bookable) => (
      <UnlessScheduled bookable={bookable}>
        <Price label={priceLabel(bookable)} />
      </UnlessScheduled>
    ),
    sortBy: ({ priceCategories }) => priceCategories[0]?.priceEur ?? 0,
  },
  textColumn('tags', 'Tags', 130, ({ tags }) => tags.join(', ')),
  {
    id: 'state',
    title: 'Status',
    width: 150,
    cell: (bookable) =>
      bookable.isPublic && bookable.isBookable && !bookable.isRestricted ? (
        <Chip tone="success">buchbar</Chip>
      ) : (
        <Marks bookable={bookable} />
      ),
    sortBy: ({ isPublic, isBookable }) => Number(isPublic) + Number(isBookable),
  },
  {
    id: 'created',
    title: 'Erstellt am',
    width: 100,
    isHidden: true,
    cell: ({ timeCreated }) => formatDate(timeCreated),
    sortBy: ({ timeCreated }) => timeCreated,
  },
];
