import { Button, Callout, Checkbox } from '@blueprintjs/core';
import { useQuery } from '@tanstack/react-query';
import { countBy } from 'es-toolkit';
import { useId, useState, type ReactNode } from 'react';
import type { StatementReport } from '#common/api/accounting/bank-statements.ts';
import type { EntryStatus } from '#common/domain/bank.ts';
import { formatCount, formatNumber } from '#common/domain/format.ts';
import { problemOf } from '#common/errors.ts';
import {
  client,
  DataTable,
  Empty,
  Loading,
  Modal,
  openDialog,
  platform,
  useApiMutation,
  useTenantId,
} from '#desktop/renderer/kit.ts';
import { entryColumns, reasonColumn } from './columns.tsx';

const ROUTE = 'POST /api/{tenantId}/bank-statements';

const OUTCOMES: [EntryStatus, string][] = [
  ['booked', 'sicher zugeordnet'],
  ['proposed', 'mit Vorschlag'],
  ['open', 'offen'],
  ['duplicate', 'schon eingelesen'],
  ['foreignCurrency', 'in fremder Währung'],
];

function summarize({ entries, pendingCount }: StatementReport): string {
  const counts = countBy(entries, ({ status }) => status);
  const parts = OUTCOMES.flatMap(([status, words]) =>
    counts[status] ? `${formatNumber(counts[status])} ${words}` : [],
  );
  const pending = formatCount(pendingCount, 'vorgemerkter Umsatz bleibt', 'vorgemerkte Umsätze bleiben');
  return [
    `${formatCount(entries.length, 'Umsatz', 'Umsätze')}${parts.length > 0 ? ': ' : ''}${parts.join(', ')}.`,
    pendingCount > 0 ? `${pending} außen vor.` : '',
  ].join(' ');
}

function describeOutcome({ entries }: StatementReport): string {
  const count = (wanted: EntryStatus): number => entries.filter(({ status }) => status === wanted).length;
  const known = count('duplicate') > 0 ? `, ${formatNumber(count('duplicate'))} schon eingelesen` : '';
  return `${formatCount(count('booked'), 'Umsatz', 'Umsätze')} gebucht, ${formatNumber(count('proposed') + count('open'))} zu klären${known}`;
}

const columns = [...entryColumns, reasonColumn];

function UploadDialog({ file, onClose }: { file: File; onClose: () => void }): ReactNode {
  const params = { tenantId: useTenantId() };
  const [acceptsWarnings, accept] = useState(false);
  // The file cannot be part of a key, and a large one is not read again with every reload.
  const { data: report, error } = useQuery({
    queryKey: ['statement', useId()],
    queryFn: () => client(ROUTE, { params, query: { simulate: true }, body: { file } }),
    staleTime: 'static',
    gcTime: 0,
  });
  const read = useApiMutation(ROUTE, { success: describeOutcome, failure: 'Der Kontoauszug wurde nicht eingelesen' });
  const hasNews = report?.entries.some(({ status }) => status !== 'duplicate' && status !== 'foreignCurrency');
  const isDoubtful = report !== undefined && report.warnings.length > 0;

  const footer = (
    <>
      <div className="grow">
        {isDoubtful && hasNews && (
          <Checkbox
            inline
            label="Trotz der Hinweise einlesen"
            checked={acceptsWarnings}
            onChange={() => accept(!acceptsWarnings)}
          />
        )}
      </div>
      <Button text={hasNews ? 'Abbrechen' : 'Schließen'} disabled={read.isPending} onClick={onClose} />
      {hasNews && (
        <Button
          autoFocus
          text="Einlesen und buchen"
          intent="primary"
          loading={read.isPending}
          disabled={isDoubtful && !acceptsWarnings}
          onClick={() => read.mutate({ params, body: { file, acceptsWarnings } }, { onSuccess: onClose })}
        />
      )}
    </>
  );
  return (
    <Modal
      title={`Kontoauszug ${file.name}`}
      className="bank-preview"
      footer={footer}
      onClose={read.isPending ? undefined : onClose}
    >
      {error ? (
        <Empty icon="error" title="Die Datei lässt sich nicht lesen" description={problemOf(error).detail} />
      ) : report ? (
        <>
          {isDoubtful && (
            <Callout compact intent="warning" role="alert">
              {report.warnings.map((warning, index) => (
                <div key={index}>{warning}</div>
              ))}
            </Callout>
          )}
          <output>{summarize(report)} Noch ist nichts gespeichert.</output>
          <DataTable
            id="statement-preview"
            noun={['Umsatz', 'Umsätze']}
            columns={columns}
            source={report.entries.map((entry, index) => ({ ...entry, key: String(index) }))}
            rowKey={({ key }) => key}
            empty={<Empty icon="bank-account" description="Die Datei enthält keinen gebuchten Umsatz." />}
          />
        </>
      ) : (
        <Loading />
      )}
    </Modal>
  );
}

export function previewStatement(file: File | undefined): void {
  if (file) openDialog((onClose) => <UploadDialog {...{ file, onClose }} />);
}

export async function chooseStatement(): Promise<void> {
  previewStatement(
    (await platform.openFiles({ accept: '.xml,.zip,.sta,.mt940,.940,.swi,.txt,.csv,.c52,.c53,.c54' }))[0],
  );
}
