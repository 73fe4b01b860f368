/** The pieces that the filters of bookables, events and coupons are made of. */

import { Button, Checkbox, PopoverNext, SegmentedControl } from '@blueprintjs/core';
import { uniq } from 'es-toolkit';
import type { ReactNode } from 'react';
import { compareTexts } from '#common/domain/words.ts';
import { Empty } from '#desktop/renderer/kit.ts';
import './bookables.css';
import { noLabelsTexts } from './labels-field.tsx';

interface FilterButtonProps {
  /** How many filters are set. */
  count: number;
  onReset: () => void;
  children: ReactNode;
}

export function FilterButton({ count, onReset, children }: FilterButtonProps): ReactNode {
  const content = (
    <div className="offer-filters stack" role="dialog" aria-label="Filter">
      {children}
    </div>
  );
  return (
    <>
      <PopoverNext placement="bottom-start" shouldReturnFocusOnClose content={content}>
        <Button
          icon="filter"
          intent={count > 0 ? 'primary' : 'none'}
          text={count > 0 ? `Filter (${count})` : 'Filter'}
        />
      </PopoverNext>
      {count > 0 && (
        <Button
          variant="minimal"
          icon="filter-remove"
          aria-label="Filter aufheben"
          title="Filter aufheben"
          onClick={onReset}
        />
      )}
    </>
  );
}

interface YesNoProps {
  label: string;
  value: boolean | undefined;
  onChange: (value: boolean | undefined) => void;
}

const ANSWERS = [
  { label: 'Alle', value: 'undefined' },
  { label: 'Ja', value: 'true' },
  { label: 'Nein', value: 'false' },
];

export function YesNoFilter({ label, value, onChange }: YesNoProps): ReactNode {
  return (
    <div className="row">
      <span className="grow">{label}</span>
      <SegmentedControl
        size="small"
        aria-label={label}
        options={ANSWERS}
        value={String(value)}
        onValueChange={(answer) => onChange(answer === 'undefined' ? undefined : answer === 'true')}
      />
    </div>
  );
}

interface TagFilterProps {
  inUse: string[];
  chosen: string[] | undefined;
  onChange: (tags: string[]) => void;
}

export function TagFilter({ inUse, chosen = [], onChange }: TagFilterProps): ReactNode {
  const tags = uniq([...inUse, ...chosen]).toSorted(compareTexts);
  return (
    <fieldset>
      <legend className="field-label">Tags</legend>
      {tags.length === 0 && <span className="muted">{noLabelsTexts.tags}</span>}
      {tags.map((tag) => (
        <Checkbox
          key={tag}
          inline
          label={tag}
          checked={chosen.includes(tag)}
          onChange={({ target }) =>
            onChange(target.checked ? [...chosen, tag] : chosen.filter((other) => other !== tag))
          }
        />
      ))}
    </fieldset>
  );
}

/** The change to a view that removes these filters. */
export const cleared = (names: readonly string[]): Record<string, undefined> =>
  Object.fromEntries(names.map((name) => [name, undefined]));

export function NoMatches({ onReset }: { onReset: () => void }): ReactNode {
  return (
    <Empty icon="search" title="Keine Treffer" description="Zu dieser Suche und diesen Filtern passt kein Eintrag.">
      <Button text="Suche und Filter aufheben" onClick={onReset} />
    </Empty>
  );
}

export const offerFlagLabels = {
  isBookable: 'Buchbar',
  isPublic: 'Öffentlich sichtbar',
  allowRecurringBooking: 'Wiederkehrend buchbar',
  autoCommitBooking: 'Automatische Freigabe',
} as const;

export const offerFlags = Object.keys(offerFlagLabels) as (keyof typeof offerFlagLabels)[];
