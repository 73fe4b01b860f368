/** What an import would do, as a week plan or row by row, and what it would leave out. */

import { Button, Icon, SegmentedControl, Switch, type IconName } from '@blueprintjs/core';
import { useState, type ReactNode } from 'react';
import type { LeftOutPart } from '#common/api/office/imports.ts';
import { formatCount, formatNumber } from '#common/domain/format.ts';
import { DataTable, type Column } from '#desktop/renderer/kit.ts';
import type { ChoiceProps } from './import-choices.tsx';
import { ImportRows, type RowFilter } from './import-rows.tsx';
import { WeekPlan } from './week-plan.tsx';

const leftOutColumns: Column<LeftOutPart & { key: string }>[] = [
  { id: 'place', title: 'Stelle', width: 180, grows: true, cell: ({ place }) => <span title={place}>{place}</span> },
  { id: 'reason', title: 'Grund', width: 420, grows: true, cell: ({ reason }) => <span title={reason}>{reason}</span> },
];

interface NoticeProps {
  icon: IconName;
  text: string;
  onShow: () => void;
  /** A second line, which is never cut off. */
  example?: string;
  children?: ReactNode;
}

function Notice({ icon, text, onShow, example, children }: NoticeProps): ReactNode {
  return (
    <div className={icon === 'error' ? 'import-notice row is-danger' : 'import-notice row'}>
      <Icon icon={icon} />
      <span className="ellipsis">{text}</span>
      <Button size="small" variant="outlined" text="Zeigen" aria-label={`Zeigen: ${text}`} onClick={onShow} />
      {children}
      {example && <span className="import-example">{example}</span>}
    </div>
  );
}

export function ImportOutcome({ result, options, onChange }: ChoiceProps): ReactNode {
  const { counts, rows, series, leftOut } = result;
  const [chosenView, setView] = useState<string>();
  const [filter, setFilter] = useState<RowFilter>({ shown: 'all', search: '' });
  // A weekly row of the file counts once for each of its dates.
  const [one, many] = series.length > 0 ? ['Termin', 'Termine'] : ['Zeile', 'Zeilen'];
  const views = [
    series.length > 0 && { value: 'week', label: 'Wochenplan' },
    { value: 'rows', label: many },
    leftOut.length > 0 && { value: 'leftOut', label: `Ausgelassen (${formatNumber(leftOut.length)})` },
  ].filter((view) => view !== false);
  const view = (views.find(({ value }) => value === chosenView) ?? views[0])?.value ?? 'rows';
  const waiting = rows.filter(({ awaitsAnswer }) => awaitsAnswer).length;
  const firstBad = rows.find(({ errors, awaitsAnswer }) => errors.length > 0 && !awaitsAnswer);
  const warned = rows.filter(({ warnings }) => warnings.length > 0);
  const countRows = (count: number, verb: string, verbs: string): string =>
    formatCount(count, `${one} ${verb}`, `${many} ${verbs}`);

  function showRows(shown: string, search = ''): void {
    setFilter({ shown, search });
    setView('rows');
  }

  return (
    <>
      {waiting > 0 && (
        <Notice
          icon="help"
          text={`${formatCount(waiting, 'Zeile wartet', 'Zeilen warten')} auf Ihre Antwort.`}
          onShow={() => showRows('waiting')}
        />
      )}
      {counts.bad > waiting && (
        <Notice
          icon="error"
          text={`${countRows(counts.bad - waiting, 'lässt', 'lassen')} sich so nicht übernehmen.`}
          example={
            firstBad &&
            `${firstBad.sheet && `${firstBad.sheet}, `}Zeile ${firstBad.row}: ${firstBad.errors[0]?.message}`
          }
          onShow={() => showRows('bad')}
        >
          <Switch
            label="Fehlerhafte überspringen"
            checked={options.skipBadRows ?? false}
            onChange={({ target }) => onChange({ skipBadRows: target.checked })}
          />
        </Notice>
      )}
      {/* Updating can make every such row a bad one, and the switch must stay to take that back. */}
      {(Boolean(counts.changed) || options.updateChangedRows) && (
        <Notice
          icon="changes"
          text={
            counts.changed
              ? `${countRows(counts.changed, 'weicht', 'weichen')} von dem ab, was gespeichert ist.`
              : 'Keine Zeile lässt sich aktualisieren.'
          }
          onShow={() => showRows(counts.changed ? 'changed' : 'all')}
        >
          <Switch
            label="Abweichende aktualisieren"
            checked={options.updateChangedRows ?? false}
            onChange={({ target }) => onChange({ updateChangedRows: target.checked })}
          />
        </Notice>
      )}
      {warned.length > 0 && (
        <Notice
          icon="warning-sign"
          text={`${countRows(warned.length, 'hat', 'haben')} eine Warnung${warned.length > 1 ? ', zum Beispiel' : ''}: ${warned[0]?.warnings[0]}`}
          onShow={() => showRows('warned')}
        />
      )}
      {leftOut.length > 0 && (
        <Notice
          icon="eye-off"
          text={`Ausgelassen: ${leftOut
            .slice(0, 3)
            .map(({ place }) => place)
            .join('; ')}${leftOut.length > 3 ? ' und mehr' : ''}.`}
          onShow={() => setView('leftOut')}
        />
      )}
      {views.length > 1 && (
        <div className="import-filters">
          <SegmentedControl
            inline
            size="small"
            aria-label="Ansicht"
            value={view}
            onValueChange={setView}
            options={views}
          />
        </div>
      )}
      {view === 'week' && (
        <WeekPlan
          series={series}
          onOpen={({ bookable, name, from, badCount }) =>
            showRows(badCount > 0 ? 'bad' : 'all', `${bookable} ${name} ${from}`)
          }
        />
      )}
      {view === 'rows' && <ImportRows rows={rows} filter={filter} onFilter={setFilter} />}
      {view === 'leftOut' && (
        <DataTable
          id="import-left-out"
          noun={['ausgelassener Teil', 'ausgelassene Teile']}
          columns={leftOutColumns}
          source={leftOut.map((part, index) => ({ ...part, key: String(index) }))}
          rowKey={({ key }) => key}
        />
      )}
    </>
  );
}
