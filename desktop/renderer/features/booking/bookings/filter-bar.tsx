import { Button, SegmentedControl } from '@blueprintjs/core';
import { useState, type ReactNode } from 'react';
import { BookingFilter } from '#common/api/booking/bookings.ts';
import { bookingStates, stateLabels } from '#common/domain/booking-state.ts';
import { cleared } from '#desktop/renderer/features/offers/bookables/filters.tsx';
import { ActionButtons, useActions, type Action } from '#desktop/renderer/kit.ts';
import { FilterDialog } from './filter-dialog.tsx';
import { useFilterLabels } from './filter-labels.ts';
import './bookings.css';

const stateOptions = [
  { value: '', label: 'alle' },
  ...bookingStates.map((value) => ({ value, label: stateLabels[value] })),
];

const NO_FILTER = cleared(Object.keys(BookingFilter.properties));

interface Props {
  filter: BookingFilter;
  /** Gets the fields that change. */
  onChange: (changes: BookingFilter) => void;
  /** In place of the choice of a booking's state. */
  states?: ReactNode;
  /** At the bar's end. */
  children?: ReactNode;
}

export function FilterBar({ filter, onChange, states, children }: Props): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const labels = useFilterLabels(filter);
  const status = filter.status?.join() ?? '';
  const shownElsewhere = ['search', !states && stateOptions.some(({ value }) => value === status) && 'status'];
  const open: Action = { label: 'Filter', icon: 'filter', shortcut: 'mod+shift+f', run: () => setOpen(true) };
  useActions([open]);

  return (
    <div className="filter-bar row no-print">
      {states ?? (
        <SegmentedControl
          size="small"
          aria-label="Status"
          options={stateOptions}
          value={status}
          onValueChange={(value) => onChange({ status: bookingStates.filter((state) => state === value) })}
        />
      )}
      <ActionButtons actions={[open]} />
      {labels
        .filter(({ fields }) => !shownElsewhere.includes(fields[0] ?? ''))
        .map(({ text, fields }) => (
          <Button
            key={text}
            className="filter-chip"
            size="small"
            variant="minimal"
            ellipsizeText
            endIcon="small-cross"
            text={text}
            aria-label={`${text} entfernen`}
            onClick={() => onChange(cleared(fields))}
          />
        ))}
      {labels.length > 0 && (
        <Button size="small" variant="minimal" text="Filter zurücksetzen" onClick={() => onChange(NO_FILTER)} />
      )}
      {children}
      {isOpen && (
        <FilterDialog
          filter={filter}
          onApply={(next) => onChange({ ...NO_FILTER, ...next })}
          onClose={() => setOpen(false)}
        />
      )}
    </div>
  );
}
