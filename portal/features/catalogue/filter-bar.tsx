import { uniq } from 'es-toolkit';
import { useState, type ReactNode } from 'react';
import { formatDate } from '#common/domain/format.ts';
import { compareTexts } from '#common/domain/words.ts';
import { Icon } from '#portal/components/icon.tsx';
import { useInstance } from '#portal/instance.ts';
import { asDate } from '#portal/search-params.ts';
import { offerKinds, offerTypes } from '../offers/kinds.ts';
import { hasUnreadableDay, NO_TIME, tagsOf, type CatalogueFilter } from './filter.ts';
import { useOfferedTypes } from './queries.ts';
import { TimeFilter } from './time-filter.tsx';

interface Props {
  filter: CatalogueFilter;
  /** The tags of what is found, so that choosing one never leads to an empty list. */
  tags: string[];
  onChange: (change: CatalogueFilter) => void;
}

const TYPES = [
  { type: undefined, label: 'Alle' },
  { type: 'event', label: 'Veranstaltungen' } as const,
  ...offerTypes.map((type) => ({ type, label: offerKinds[type].many })),
];

/** Stands for a day such as 31.06., whose text the browser does not tell. */
const NO_DAY = 'ungueltig';

function DayFilter({ filter, onChange }: Omit<Props, 'tags'>): ReactNode {
  const { date } = filter;
  // Only a new field loses text that is no date.
  const [resets, setResets] = useState(0);
  // A year that is half typed is no date yet, and must stay in the field.
  const [typed, setTyped] = useState<string>();
  const [today] = useState(() => formatDate(Date.now()).split('.').toReversed().join('-'));

  function read({ value, validity }: HTMLInputElement): void {
    setTyped(value);
    const next = validity.badInput ? NO_DAY : value || undefined;
    if (next !== date) onChange({ date: next, ...(!next && NO_TIME) });
  }

  function clear(): void {
    setResets(resets + 1);
    onChange({ date: undefined, ...NO_TIME });
  }

  return (
    <div className="day-filter">
      <label className="field">
        <strong>Frei oder geplant am</strong>
        <input
          key={resets}
          type="date"
          className="input"
          min={today}
          aria-invalid={hasUnreadableDay(filter)}
          value={typed ?? asDate(date) ?? ''}
          onChange={({ target }) => read(target)}
          // From empty to unreadable the value stays empty, and no change is reported.
          onKeyUp={({ currentTarget, key }) => key !== 'Tab' && key !== 'Shift' && read(currentTarget)}
          onBlur={() => setTyped(undefined)}
        />
      </label>
      {filter.type !== 'event' && filter.type !== 'ticket' && <TimeFilter {...{ filter, today, onChange }} />}
      {date && (
        <button type="button" className="button quiet" onClick={clear}>
          Jeder Tag
        </button>
      )}
    </div>
  );
}

export function FilterBar({ filter, tags, onChange }: Props): ReactNode {
  const hasMap = Boolean(useInstance()?.mapTileUrl);
  const offered = useOfferedTypes();
  const types = TYPES.filter(({ type }) => !type || type === filter.type || (offered?.has(type) ?? true));
  const hasChoice = filter.type !== undefined || types.length > 2;
  const chosen = tagsOf(filter);
  const count = chosen.length + [filter.date, filter.startTime].filter(Boolean).length;
  const [isOpen, setIsOpen] = useState(count > 0);
  const shownTags = uniq([...chosen, ...tags]).toSorted(compareTexts);
  const toggle = (tag: string): void =>
    onChange({ tags: (chosen.includes(tag) ? chosen.filter((other) => other !== tag) : [...chosen, tag]).join(',') });

  return (
    <div className="stack-small">
      <div className="filter-bar">
        <fieldset className="chip-strip" aria-label="Art des Angebots" data-pending={offered === undefined}>
          {hasChoice &&
            types.map(({ type, label }) => (
              <button
                key={label}
                type="button"
                className="chip"
                aria-pressed={filter.type === type}
                onClick={() => onChange({ type, ...((type === 'event' || type === 'ticket') && NO_TIME) })}
              >
                {label}
              </button>
            ))}
        </fieldset>
        <div className="row">
          <button type="button" className="chip" aria-expanded={isOpen} onClick={() => setIsOpen(!isOpen)}>
            <Icon name="filter" />
            Filter{count > 0 && ` (${count})`}
          </button>
          {hasMap && (
            <button type="button" className="chip" onClick={() => onChange({ view: filter.view ? undefined : 'map' })}>
              <Icon name={filter.view ? 'list' : 'map'} />
              {filter.view ? 'Liste' : 'Karte'}
            </button>
          )}
        </div>
      </div>
      {isOpen && (
        <div className="card stack">
          <DayFilter filter={filter} onChange={onChange} />
          <fieldset className="row" aria-label="Schlagwörter">
            {shownTags.map((tag) => (
              <button
                key={tag}
                type="button"
                className="chip"
                aria-pressed={chosen.includes(tag)}
                onClick={() => toggle(tag)}
              >
                {tag}
              </button>
            ))}
            {shownTags.length === 0 && <p className="muted">Keine Filtermöglichkeiten gefunden</p>}
          </fieldset>
        </div>
      )}
    </div>
  );
}
