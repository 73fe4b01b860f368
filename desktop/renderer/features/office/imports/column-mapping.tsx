import { HTMLSelect } from '@blueprintjs/core';
import type { ReactNode } from 'react';
import type { ImportOptions, ImportResult } from '#common/api/office/imports.ts';
import { importFields, type ImportKind } from '#common/domain/import-fields.ts';
import { useBookableOptions } from './import-choices.tsx';

interface Props {
  kind: ImportKind;
  columns: ImportResult['columns'];
  options: ImportOptions;
  onChange: (change: ImportOptions) => void;
}

function FallbackBookable({ options, onChange }: Pick<Props, 'options' | 'onChange'>): ReactNode {
  const bookables = useBookableOptions();
  return (
    <label htmlFor="import-fallback">
      <strong>Objekt für Zeilen ohne Angabe</strong>
      <HTMLSelect
        id="import-fallback"
        fill
        value={options.bookableId ?? ''}
        onChange={({ target }) => onChange({ bookableId: target.value })}
        options={[{ value: '', label: 'Keines' }, ...bookables]}
      />
    </label>
  );
}

export function ColumnMapping({ kind, columns, options, onChange }: Props): ReactNode {
  const meanings = Object.entries<readonly string[]>(importFields[kind]).map(([value, [label]]) => ({ value, label }));
  const fields = options.mapping?.split(',') ?? columns.map(({ field }) => field);
  // A meaning belongs to one column, so choosing it takes it from another.
  const assign = (index: number, chosen: string): void =>
    onChange({
      mapping: fields.map((field, place) => (place === index ? chosen : field === chosen ? '' : field)).join(),
    });

  return (
    <section className="import-mapping" aria-label="Spaltenzuordnung">
      {columns.length > 0 && <h2>Spaltenzuordnung</h2>}
      {columns.map(({ header, example }, index) => (
        <label key={index} htmlFor={`import-column-${index}`}>
          <strong>{header || `Spalte ${index + 1}`}</strong> <span className="muted">{example}</span>
          <HTMLSelect
            fill
            id={`import-column-${index}`}
            value={fields[index]}
            onChange={({ target }) => assign(index, target.value)}
            options={[{ value: '', label: 'Nicht übernehmen' }, ...meanings]}
          />
        </label>
      ))}
      {kind === 'bookings' && <FallbackBookable options={options} onChange={onChange} />}
    </section>
  );
}
