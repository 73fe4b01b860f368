/** What a file leaves to the clerk: its questions, the period of a weekly plan, and rooms by other names. */

import { Button, Checkbox, HTMLSelect, RadioGroup } from '@blueprintjs/core';
import type { ReactNode } from 'react';
import type { ImportOptions, ImportResult } from '#common/api/office/imports.ts';
import { formatCount } from '#common/domain/format.ts';
import { DateInput, isDate, useApi, useCapability, useTenantId, type Option } from '#desktop/renderer/kit.ts';

export interface ChoiceProps {
  result: ImportResult;
  options: ImportOptions;
  onChange: (change: ImportOptions) => void;
}

export function Questions({ result: { questions }, options, onChange }: ChoiceProps): ReactNode {
  if (questions.length === 0) return null;
  return (
    <section aria-label="Fragen">
      <h2>{questions.length > 1 ? 'Fragen zur Datei' : 'Frage zur Datei'}</h2>
      {questions.map(({ field, text, choices }) => (
        <RadioGroup
          key={field}
          className={options[field] ? 'import-question' : 'import-question is-open'}
          label={text}
          options={choices}
          selectedValue={options[field] ?? ''}
          onChange={({ currentTarget }) => onChange({ [field]: currentTarget.value })}
        />
      ))}
    </section>
  );
}

const DAYS = [
  ['firstDay', 'Erster Tag'],
  ['lastDay', 'Letzter Tag'],
] as const;

/** What is wrong with the period as typed, if anything. */
export function findPeriodFault({ firstDay, lastDay }: ImportOptions): string | undefined {
  if ([firstDay, lastDay].some((day) => day && !isDate(day))) return 'Schreiben Sie die Tage als TT.MM.JJJJ.';
  if (!firstDay || !lastDay) return 'Geben Sie an, von wann bis wann der Wochenplan gilt.';
  return lastDay < firstDay ? 'Der letzte Tag liegt vor dem ersten.' : undefined;
}

export function Period({ result: { needsPeriod }, options, onChange }: ChoiceProps): ReactNode {
  if (!needsPeriod) return null;
  const fault = findPeriodFault(options);
  return (
    <section aria-label="Zeitraum">
      <h2>Zeitraum</h2>
      <div className={fault ? 'import-question is-open' : 'import-question'}>
        <p>{fault ?? 'Gilt für alle Zeiten, zu denen die Datei keinen Zeitraum nennt.'}</p>
        <div className="import-period">
          {DAYS.map(([name, label]) => (
            <div key={name}>
              <label htmlFor={`import-${name}`}>{label}</label>
              <DateInput
                id={`import-${name}`}
                value={options[name]}
                onChange={(day) => onChange({ [name]: day ?? undefined })}
              />
            </div>
          ))}
        </div>
      </div>
    </section>
  );
}

export function Holidays({ options, onChange }: Omit<ChoiceProps, 'result'>): ReactNode {
  const { data } = useApi('GET /api/{tenantId}/holidays/settings', { params: { tenantId: useTenantId() } });
  const choices = [
    { name: 'skipsPublicHolidays', label: 'Feiertage', isKnown: Boolean(data?.federalState) },
    { name: 'skipsHolidayPeriods', label: 'Ferien', isKnown: Boolean(data?.periods.length) },
  ] as const;
  const missing = choices.filter(({ isKnown }) => !isKnown).map(({ label }) => label);
  return (
    <section aria-label="Feiertage und Ferien">
      <h2>Feiertage und Ferien</h2>
      {choices.map(({ name, label, isKnown }) => (
        <Checkbox
          key={name}
          label={`${label} auslassen`}
          disabled={!isKnown}
          checked={options[name] ?? false}
          onChange={({ target }) => onChange({ [name]: target.checked })}
        />
      ))}
      {data && missing.length > 0 && (
        <p className="muted">Unter „Feiertage und Ferien“ sind noch keine {missing.join(' und ')} eingetragen.</p>
      )}
    </section>
  );
}

/** Only a club's admin can apply for a season, and nobody appoints 120 of them one by one. */
export function ClubAdmins({ options, onChange }: Omit<ChoiceProps, 'result'>): ReactNode {
  const capabilities = [useCapability('clubs'), useCapability('seasons')];
  if (!capabilities.includes(true)) return null;
  return (
    <section aria-label="Vereinskonten">
      <h2>Vereinskonten</h2>
      <Checkbox
        label="E-Mail-Adresse als Vorstand eintragen"
        checked={options.appointsAdmins ?? false}
        onChange={({ target }) => onChange({ appointsAdmins: target.checked })}
      />
      <p className="muted">
        Wer sich damit im Portal anmeldet, beantragt für den Verein Zeiten und sieht dessen Belege.
      </p>
    </section>
  );
}

export function useBookableOptions(): Option[] {
  const { data = [] } = useApi('GET /api/{tenantId}/bookables', { params: { tenantId: useTenantId() } });
  return data.map(({ id, title }) => ({ value: id, label: title }));
}

export function Rooms({ result: { rooms }, options, onChange }: ChoiceProps): ReactNode {
  const bookables = useBookableOptions();
  const chosen = new Map(Object.entries(JSON.parse(options.rooms ?? '{}') as Record<string, string>));
  function assign(name: string, id: string): void {
    const pairs = [...new Map(chosen).set(name, id)].filter(([, value]) => value);
    onChange({ rooms: JSON.stringify(Object.fromEntries(pairs)) });
  }
  return (
    <section aria-label="Räume zuordnen">
      <h2>Räume zuordnen</h2>
      <p className="muted">Ihre Wahl gilt auch für spätere Importe.</p>
      {rooms.map(({ name, rowCount, bookableId, suggestedId }, index) => {
        const value = chosen.get(name) ?? bookableId ?? '';
        const suggested = !value && bookables.find((bookable) => bookable.value === suggestedId);
        return (
          <div key={name} className={value ? 'import-question' : 'import-question is-open'}>
            <label htmlFor={`import-room-${index}`}>
              <strong>{name}</strong> <span className="muted">{formatCount(rowCount, 'Zeile', 'Zeilen')}</span>
            </label>
            <HTMLSelect
              fill
              id={`import-room-${index}`}
              value={value}
              onChange={({ target }) => assign(name, target.value)}
              options={[{ value: '', label: 'Nicht zugeordnet' }, ...bookables]}
            />
            {suggested && (
              <Button
                size="small"
                icon="tick"
                ellipsizeText
                text={`„${suggested.label}“ wählen`}
                onClick={() => assign(name, suggested.value)}
              />
            )}
          </div>
        );
      })}
    </section>
  );
}
