import { useState, type ReactNode } from 'react';
import { unique } from '#common/collections.ts';
import { Icon } from '#portal/components/icon.tsx';
import { tagsOf, type CatalogueFilter } from './filter.ts';
import { offerKinds, offerTypes } from './kinds.ts';

interface Props {
  filter: CatalogueFilter;
  /** The tags of what is found, so that choosing one never leads to an empty list. */
  tags: string[];
  onChange: (change: CatalogueFilter) => void;
}

export function FilterBar({ filter, tags, onChange }: Props): ReactNode {
  const chosen = tagsOf(filter);
  const [isOpen, setIsOpen] = useState(chosen.length > 0);
  const shownTags = unique([...chosen, ...tags]).toSorted((a, b) => a.localeCompare(b, 'de'));
  const toggle = (tag: string): void =>
    onChange({ tags: (chosen.includes(tag) ? chosen.filter((other) => other !== tag) : [...chosen, tag]).join(',') });

  return (
    <div className="stack-small">
      <div className="filter-bar">
        <fieldset className="chip-strip" aria-label="Art des Angebots">
          {[undefined, ...offerTypes].map((type) => (
            <button
              key={type ?? ''}
              type="button"
              className="chip"
              aria-pressed={filter.type === type}
              onClick={() => onChange({ type })}
            >
              {type ? offerKinds[type].many : 'Alle'}
            </button>
          ))}
        </fieldset>
        <button type="button" className="chip" aria-expanded={isOpen} onClick={() => setIsOpen(!isOpen)}>
          <Icon name="filter" />
          Filter{chosen.length > 0 && ` (${chosen.length})`}
        </button>
      </div>
      {isOpen && (
        <fieldset className="card row" aria-label="Schlagwörter">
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
      )}
    </div>
  );
}
