import { SegmentedControl, Switch } from '@blueprintjs/core';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { useId, useState, type ReactNode } from 'react';
import type { ImportOptions, ImportResult, ImportRow } from '#common/api/office/imports.ts';
import { formatCount, formatNumber } from '#common/domain/format.ts';
import type { ImportKind } from '#common/domain/import-fields.ts';
import { Chip, client, DataTable, Loaded, Page, useApiMutation, type Column } from '#desktop/renderer/kit.ts';
import { ColumnMapping } from './column-mapping.tsx';
import { ImportProgress } from './import-progress.tsx';
import { kinds } from './kinds.ts';

const STATUSES = {
  new: { label: 'neu', tone: 'success' },
  known: { label: 'schon vorhanden', tone: 'neutral' },
  changed: { label: 'abweichend', tone: 'warning' },
  bad: { label: 'fehlerhaft', tone: 'danger' },
} as const;

const faultsOf = ({ errors }: ImportRow): string =>
  errors.map(({ column, message }) => (column ? `${column}: ${message}` : message)).join(' ');

const columns: Column<ImportRow>[] = [
  { id: 'row', title: 'Zeile', width: 60, align: 'end', cell: ({ row }) => row },
  {
    id: 'status',
    title: 'Ergebnis',
    width: 125,
    cell: ({ status }) => <Chip tone={STATUSES[status].tone}>{STATUSES[status].label}</Chip>,
  },
  {
    id: 'content',
    title: 'Inhalt oder Fehler',
    width: 400,
    grows: true,
    cell: (row) => (
      <span
        title={`${faultsOf(row)}\n${row.summary}`.trim()}
        className={row.status === 'bad' ? 'import-fault' : undefined}
      >
        {faultsOf(row) || row.summary}
      </span>
    ),
  },
];

function whyNot(counts: ImportResult['counts'] | undefined, { skipBadRows }: ImportOptions): string | false {
  if (!counts) return 'Die Datei wird geprüft.';
  if (counts.bad > 0 && !skipBadRows) return 'Berichtigen Sie die fehlerhaften Zeilen, oder überspringen Sie sie.';
  return counts.new === 0 && 'Die Datei enthält nichts Neues.';
}

interface Props {
  tenantId: string;
  kind: ImportKind;
  file: File;
  onClose: () => void;
}

/** Shows what an import would do with each row, and then does it. */
export function ImportReview({ tenantId, kind, file, onClose }: Props): ReactNode {
  const { route, noun } = kinds[kind];
  const params = { tenantId };
  const [options, setOptions] = useState<ImportOptions>({});
  const [shown, setShown] = useState('all');
  const change = (changed: ImportOptions): void => setOptions({ ...options, ...changed });

  const { mapping, bookableId } = options;
  const preview = useQuery({
    queryKey: ['import preview', useId(), mapping, bookableId],
    queryFn: ({ signal }) =>
      client(route, { params, query: { simulate: true }, body: { file, mapping, bookableId }, signal }),
    placeholderData: keepPreviousData,
    // Checking a large file takes seconds, so it happens only when the clerk changes something.
    staleTime: 'static',
    gcTime: 0,
  });
  const store = useApiMutation(route, {
    success: ({ counts }) => `${formatCount(counts.new, noun[0], noun[1])} übernommen.`,
    failure: 'Import fehlgeschlagen',
  });
  const takeIn = (): void =>
    store.mutate({ params, body: { ...options, file } }, { onSuccess: onClose, onError: () => void preview.refetch() });

  const counts = preview.data?.counts;
  const tools = counts && (
    <>
      <SegmentedControl
        size="small"
        aria-label="Zeilen zeigen"
        value={shown}
        onValueChange={setShown}
        options={[
          { value: 'all', label: 'alle' },
          ...(['new', 'known', 'bad'] as const).map((value) => ({
            value,
            label: `${formatNumber(counts[value])} ${STATUSES[value].label}`,
          })),
        ]}
      />
      {counts.bad > 0 && (
        <Switch
          className="import-skip"
          label="Fehlerhafte überspringen"
          checked={options.skipBadRows ?? false}
          onChange={({ target }) => change({ skipBadRows: target.checked })}
        />
      )}
    </>
  );

  return (
    <Page
      title={file.name}
      tools={!store.isPending && tools}
      actions={[
        { label: 'Abbrechen', icon: 'cross', disabled: store.isPending, run: onClose },
        {
          label: counts ? `${formatCount(counts.new, noun[0], noun[1])} übernehmen` : 'Übernehmen',
          icon: 'import',
          intent: 'primary',
          shortcut: 'mod+s',
          disabled: store.isPending || whyNot(preview.isFetching ? undefined : counts, options),
          run: takeIn,
        },
      ]}
    >
      {store.isPending ? (
        <ImportProgress fileName={file.name} />
      ) : (
        <Loaded source={preview}>
          {(result) => (
            <div className="import-review">
              <ColumnMapping kind={kind} columns={result.columns} options={options} onChange={change} />
              <div className="fill">
                <DataTable
                  id="import-rows"
                  noun={['Zeile', 'Zeilen']}
                  columns={columns}
                  source={result.rows}
                  filter={({ status }) => shown === 'all' || status === shown}
                  rowKey={({ row }) => String(row)}
                />
              </div>
            </div>
          )}
        </Loaded>
      )}
    </Page>
  );
}
