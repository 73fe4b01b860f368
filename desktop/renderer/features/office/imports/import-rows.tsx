import { SegmentedControl } from '@blueprintjs/core';
import { useCallback, useMemo, useState, type ReactNode } from 'react';
import type { ImportRow } from '#common/api/office/imports.ts';
import { formatNumber } from '#common/domain/format.ts';
import { matchesSearch } from '#common/domain/words.ts';
import {
  Chip,
  DataTable,
  Details,
  DetailsSection,
  Empty,
  SearchBox,
  SplitView,
  type Column,
} from '#desktop/renderer/kit.ts';

/** The dates of a weekly row share its number, so a row is known by its place in the answer. */
type ListedRow = ImportRow & { key: string };

const STATUSES = {
  new: { label: 'neu', tone: 'success' },
  known: { label: 'schon vorhanden', tone: 'neutral' },
  changed: { label: 'abweichend', tone: 'warning' },
  bad: { label: 'fehlerhaft', tone: 'danger' },
  waiting: { label: 'offene Frage', tone: 'info' },
} as const;

const readStatus = ({ status, awaitsAnswer }: ImportRow): keyof typeof STATUSES => (awaitsAnswer ? 'waiting' : status);

const FILTERS = [
  ...Object.entries(STATUSES).map(([value, { label }]) => ({
    value,
    label,
    matches: (row: ImportRow) => readStatus(row) === value,
  })),
  { value: 'warned', label: 'mit Warnung', matches: ({ warnings }: ImportRow) => warnings.length > 0 },
];

const listFaults = ({ errors }: ImportRow): string[] =>
  errors.map(({ column, message }) => (column ? `${column}: ${message}` : message));

const listDifferences = ({ differences }: ImportRow): string[] =>
  differences.map(({ label, stored, inFile }) => `${label}: ${stored || 'leer'} → ${inFile || 'leer'}.`);

const formatRemarks = (row: ImportRow): string =>
  [...listFaults(row), ...listDifferences(row), ...row.warnings].join(' ');

const renderStatus = (row: ImportRow): ReactNode => (
  <Chip tone={STATUSES[readStatus(row)].tone}>{STATUSES[readStatus(row)].label}</Chip>
);

const columns: Column<ListedRow>[] = [
  { id: 'sheet', title: 'Blatt', width: 130, cell: ({ sheet }) => sheet },
  { id: 'row', title: 'Zeile', width: 56, align: 'end', cell: ({ row }) => row },
  { id: 'status', title: 'Ergebnis', width: 125, cell: renderStatus },
  { id: 'content', title: 'Inhalt', width: 200, grows: true, cell: ({ summary }) => summary },
  {
    id: 'remarks',
    title: 'Hinweis',
    width: 160,
    grows: true,
    cell: (row) => (
      <span className={readStatus(row) === 'bad' ? 'import-fault' : 'import-warning'}>{formatRemarks(row)}</span>
    ),
  },
];

function RowDetails({ row, onClose }: { row: ImportRow; onClose: () => void }): ReactNode {
  const notes = {
    Gelesen: row.summary ? [row.summary] : [],
    [row.awaitsAnswer ? 'Offene Frage' : 'Fehler']: listFaults(row),
    Warnungen: row.warnings,
  };
  return (
    <Details
      title={`${row.sheet && `${row.sheet}, `}Zeile ${row.row}`}
      head={<div>{renderStatus(row)}</div>}
      onClose={onClose}
    >
      {Object.entries(notes).map(
        ([title, lines]) =>
          lines.length > 0 && (
            <DetailsSection key={title} title={title}>
              {lines.map((line, index) => (
                <p key={index}>{line}</p>
              ))}
            </DetailsSection>
          ),
      )}
      {row.differences.length > 0 && (
        <DetailsSection title="Abweichungen">
          <table className="import-differences">
            <thead>
              <tr>
                <th>Angabe</th>
                <th>Gespeichert</th>
                <th>In der Datei</th>
              </tr>
            </thead>
            <tbody>
              {row.differences.map(({ label, stored, inFile }) => (
                <tr key={label}>
                  <th scope="row">{label}</th>
                  <td>{stored || '–'}</td>
                  <td>{inFile || '–'}</td>
                </tr>
              ))}
            </tbody>
          </table>
        </DetailsSection>
      )}
    </Details>
  );
}

export interface RowFilter {
  /** A status, `warned` or `all`. */
  shown: string;
  search: string;
}

interface Props {
  rows: ImportRow[];
  filter: RowFilter;
  onFilter: (filter: RowFilter) => void;
}

export function ImportRows({ rows, filter: { shown, search }, onFilter }: Props): ReactNode {
  const [selected, setSelected] = useState<string[]>([]);
  const listed = useMemo(() => rows.map((row, index) => ({ ...row, key: String(index) })), [rows]);
  const filters = useMemo(
    () => FILTERS.map((entry) => ({ ...entry, count: rows.filter(entry.matches).length })).filter(({ count }) => count),
    [rows],
  );
  const neededColumns = useMemo(
    () =>
      columns.filter(
        ({ id }) =>
          (id !== 'sheet' || rows.some(({ sheet }) => sheet)) && (id !== 'remarks' || rows.some(formatRemarks)),
      ),
    [rows],
  );
  // An answer can empty the chosen group, and then all rows are shown again.
  const active = filters.find(({ value }) => value === shown);
  const isShown = useCallback(
    (row: ImportRow) =>
      (active?.matches(row) ?? true) && (!search || matchesSearch(search, row.sheet, row.summary, formatRemarks(row))),
    [active, search],
  );
  const opened = listed.find((row) => row.key === selected[0] && isShown(row));

  return (
    <>
      <div className="import-filters row">
        <SegmentedControl
          size="small"
          aria-label="Zeilen zeigen"
          value={active?.value ?? 'all'}
          onValueChange={(value) => onFilter({ shown: value, search })}
          options={[
            { value: 'all', label: 'alle' },
            ...filters.map(({ value, label, count }) => ({ value, label: `${formatNumber(count)} ${label}` })),
          ]}
        />
        <SearchBox
          placeholder="Zeile suchen..."
          value={search}
          onChange={(text) => onFilter({ shown, search: text ?? '' })}
        />
      </div>
      <div className="fill">
        <SplitView id="import-rows" details={opened && <RowDetails row={opened} onClose={() => setSelected([])} />}>
          <DataTable
            id="import-rows"
            noun={['Zeile', 'Zeilen']}
            columns={opened ? neededColumns.filter(({ id }) => id !== 'remarks') : neededColumns}
            source={listed}
            filter={isShown}
            rowKey={({ key }) => key}
            selected={selected}
            onSelect={setSelected}
            empty={<Empty icon="search" description="Dazu passt keine Zeile." />}
          />
        </SplitView>
      </div>
    </>
  );
}
