import { Switch } from '@blueprintjs/core';
import { useId, type ReactNode } from 'react';
import * as Type from 'typebox';
import type { Static } from 'typebox';
import type { StaffEvent } from '#common/api/offers/events.ts';
import { date } from '#common/api/schema.ts';
import { listEventPrices, rateEventMatch } from '#common/domain/events.ts';
import { instantAt } from '#common/domain/time.ts';
import { keepBestMatches } from '#common/domain/words.ts';
import { DayFilterInput } from '#desktop/renderer/kit.ts';
import { cleared, FilterButton, TagFilter, YesNoFilter } from '../bookables/filters.tsx';

export const EventView = Type.Object({
  search: Type.String(),
  tags: Type.Array(Type.String()),
  isPublic: Type.Boolean(),
  isPaid: Type.Boolean(),
  needsRegistration: Type.Boolean(),
  hidePastEvents: Type.Boolean(),
  validFrom: date('Von'),
  validTo: date('Bis'),
});
type View = Partial<Static<typeof EventView>>;

const FILTERS = Object.keys(EventView.properties).filter((name) => name !== 'search') as (keyof View)[];

const questions = [
  { name: 'isPublic', label: 'Öffentlich sichtbar', holds: ({ isPublic }: StaffEvent) => isPublic },
  { name: 'isPaid', label: 'Kostenpflichtig', holds: (event: StaffEvent) => listEventPrices(event).some(Boolean) },
  {
    name: 'needsRegistration',
    label: 'Mit Anmeldung',
    holds: ({ attendees }: StaffEvent) => attendees.needsRegistration,
  },
] as const;

const matchesView = (event: StaffEvent, view: View, now: number): boolean =>
  questions.every(({ name, holds }) => (view[name] ?? holds(event)) === holds(event)) &&
  (view.tags ?? []).every((tag) => event.information.tags.includes(tag)) &&
  !(view.hidePastEvents && event.timeEnd < now) &&
  (!view.validFrom || event.timeBegin >= instantAt(view.validFrom, '00:00')) &&
  (!view.validTo || event.timeEnd <= instantAt(view.validTo, '24:00'));

export const filterEvents = (events: StaffEvent[], view: View, now: number): StaffEvent[] =>
  keepBestMatches(
    events.filter((event) => matchesView(event, view, now)),
    (event) => rateEventMatch(view.search, event),
  );

interface DayFilterProps {
  name: 'validFrom' | 'validTo';
  label: string;
  view: View;
  onChange: (changes: View) => void;
}

function DayFilter({ name, label, view, onChange }: DayFilterProps): ReactNode {
  const id = useId();
  return (
    <div className="field">
      <label htmlFor={id} className="field-label">
        {label}
      </label>
      <DayFilterInput id={id} name={name} day={view[name]} onChange={(day) => onChange({ [name]: day })} />
    </div>
  );
}

interface EventFilterProps {
  events: StaffEvent[];
  view: View;
  onChange: (changes: View) => void;
}

export function EventFilter({ events, view, onChange }: EventFilterProps): ReactNode {
  return (
    <FilterButton count={FILTERS.flatMap((name) => view[name] ?? []).length} onReset={() => onChange(cleared(FILTERS))}>
      {questions.map(({ name, label }) => (
        <YesNoFilter key={name} label={label} value={view[name]} onChange={(value) => onChange({ [name]: value })} />
      ))}
      <div className="field">
        <Switch
          label="Vergangene ausblenden"
          checked={view.hidePastEvents ?? false}
          onChange={({ target }) => onChange({ hidePastEvents: target.checked || undefined })}
        />
      </div>
      <div className="field-row">
        <DayFilter label="Beginnt frühestens" name="validFrom" {...{ view, onChange }} />
        <DayFilter label="Endet spätestens" name="validTo" {...{ view, onChange }} />
      </div>
      <TagFilter
        inUse={events.flatMap(({ information }) => information.tags)}
        chosen={view.tags}
        onChange={(tags) => onChange({ tags })}
      />
    </FilterButton>
  );
}
