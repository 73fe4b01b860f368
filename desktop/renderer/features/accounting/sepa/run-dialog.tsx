import { Button, Callout, Checkbox } from '@blueprintjs/core';
import { sumBy, xor } from 'es-toolkit';
import { useState, type ReactNode } from 'react';
import type { RunCandidate, SepaRun } from '#common/api/accounting/sepa.ts';
import { findEarliestRunDate, MOST_DAYS_AHEAD, MOST_ORDERS, type RunKind } from '#common/domain/bank.ts';
import { formatCount, formatNumber } from '#common/domain/format.ts';
import { formatIban } from '#common/domain/iban.ts';
import { formatCents, toCents } from '#common/domain/money.ts';
import { addDays } from '#common/domain/time.ts';
import { isUnreachable } from '#common/errors.ts';
import {
  DataTable,
  DateInput,
  Empty,
  isDate,
  Modal,
  openDialog,
  useApi,
  useApiMutation,
  useTenantId,
  useToday,
  type Column,
} from '#desktop/renderer/kit.ts';
import { accountColumn, eurosColumn } from '../documents/cells.tsx';
import { saveRunFile } from './run-file.ts';
import '../bank-statements/bank-statements.css';

const WORDS = {
  debit: {
    title: 'Lastschriften einziehen',
    noun: ['Lastschrift', 'Lastschriften'],
    note: 'Enthalten sind die Rechnungen, die eine Abbuchung bis zu diesem Tag ankündigen.',
    empty: 'Bis zu diesem Tag ist keine Lastschrift angekündigt.',
  },
  refund: {
    title: 'Erstattungen überweisen',
    noun: ['Überweisung', 'Überweisungen'],
    note: 'Guthaben und freigegebene Kautionen. Sie werden mit dem Lauf als erstattet gebucht.',
    empty: 'Es ist nichts zu erstatten.',
  },
} as const;

const columns: Column<RunCandidate>[] = [
  { id: 'name', title: 'Kontoinhaber', width: 130, grows: true, cell: ({ name }) => name },
  accountColumn(),
  {
    id: 'iban',
    title: 'IBAN',
    width: 250,
    grows: true,
    cell: ({ iban, obstacle }) => (obstacle ? <em title={obstacle}>{obstacle}</em> : formatIban(iban)),
  },
  { id: 'purpose', title: 'Verwendungszweck', width: 240, grows: true, cell: ({ purpose }) => purpose },
  eurosColumn('amount', 'Betrag', ({ amountEur }) => amountEur),
];

function RunDialog({
  kind,
  onMade,
  onClose,
}: {
  kind: RunKind;
  onMade: (run: SepaRun) => void;
  onClose: () => void;
}): ReactNode {
  const { title, noun, note, empty } = WORDS[kind];
  const params = { tenantId: useTenantId() };
  const today = useToday();
  const [earliest, latest] = [findEarliestRunDate(kind, today), addDays(today, MOST_DAYS_AHEAD)];
  const [date, setDate] = useState<string | null | undefined>(earliest);
  const [exceptItemIds, except] = useState<string[]>([]);
  const day = date && isDate(date) && date >= earliest && date <= latest ? date : undefined;
  const preview = useApi(
    'GET /api/{tenantId}/sepa-runs/preview',
    { params, query: { kind, date: day } },
    { enabled: day !== undefined },
  );
  const make = useApiMutation('POST /api/{tenantId}/sepa-runs', { failure: 'Der Lauf wurde nicht erstellt' });
  const { candidates = [], obstacle, hasMore, fingerprint } = preview.data ?? {};
  const isTaken = (candidate: RunCandidate): boolean =>
    !candidate.obstacle && !exceptItemIds.includes(candidate.itemId);
  const taken = candidates.filter(isTaken);
  const toggle = ({ itemId }: RunCandidate): void => except(xor(exceptItemIds, [itemId]));

  const choice: Column<RunCandidate> = {
    id: 'taken',
    title: 'Im Lauf',
    width: 64,
    cell: (candidate) => (
      <Checkbox
        inline
        tabIndex={-1}
        className="run-choice"
        aria-label={`${candidate.name} im Lauf`}
        checked={isTaken(candidate)}
        disabled={candidate.obstacle !== null}
        onChange={() => toggle(candidate)}
      />
    ),
  };

  function onSuccess(run: SepaRun): void {
    onClose();
    onMade(run);
    void saveRunFile(params.tenantId, run);
  }

  const footer = (
    <>
      <output className="grow">
        {formatCount(taken.length, noun[0], noun[1])} über{' '}
        {formatCents(sumBy(taken, ({ amountEur }) => toCents(amountEur)))}
        {hasMore && `. Ein Lauf fasst ${formatNumber(MOST_ORDERS)}; für den Rest erstellen Sie danach einen weiteren.`}
      </output>
      <Button text="Abbrechen" onClick={onClose} />
      <Button
        text="Lauf erstellen und Datei speichern"
        intent="primary"
        loading={make.isPending}
        disabled={!day || taken.length === 0 || Boolean(obstacle)}
        onClick={() => make.mutate({ params, body: { kind, date: day, exceptItemIds, fingerprint } }, { onSuccess })}
      />
    </>
  );
  return (
    <Modal title={title} className="bank-preview" footer={footer} onClose={onClose}>
      {isUnreachable(make.error) && (
        <Callout compact intent="warning" role="alert">
          Vielleicht ist der Lauf trotzdem erstellt. Dann steht er in der Liste der Läufe, und Sie holen seine Datei für
          die Bank dort mit „Datei speichern“.
        </Callout>
      )}
      {obstacle && (
        <Callout compact intent="warning" role="alert">
          {obstacle}
        </Callout>
      )}
      <div className="row run-day">
        <label htmlFor="run-date">Ausführen am</label>
        <DateInput id="run-date" value={date} onChange={setDate} min={earliest} max={latest} />
        <span className="muted grow">{note}</span>
      </div>
      {day ? (
        <DataTable
          id="run-candidates"
          noun={[...noun]}
          columns={[choice, ...columns]}
          source={{ data: preview.data?.candidates, error: preview.error, refetch: preview.refetch }}
          rowKey={({ itemId }) => itemId}
          onOpen={toggle}
          empty={<Empty icon="tick-circle" title="Nichts zu tun" description={empty} />}
        />
      ) : (
        <Empty
          icon="calendar"
          title="Der Tag fehlt"
          description={`Bitte wählen Sie einen Bankarbeitstag der nächsten ${MOST_DAYS_AHEAD} Tage.`}
        />
      )}
    </Modal>
  );
}

export const openRun = (kind: RunKind, onMade: (run: SepaRun) => void): void =>
  openDialog((onClose) => <RunDialog {...{ kind, onMade, onClose }} />);
