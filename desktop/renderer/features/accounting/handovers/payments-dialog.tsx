import { Button } from '@blueprintjs/core';
import { useQuery } from '@tanstack/react-query';
import { sumBy } from 'es-toolkit';
import { useId, type ReactNode } from 'react';
import type { TreasuryLine } from '#common/api/accounting/handovers.ts';
import { formatCount, formatDate, formatEuros } from '#common/domain/format.ts';
import { treasuryLineLabels } from '#common/domain/handover.ts';
import { formatCents, toCents } from '#common/domain/money.ts';
import {
  Chip,
  client,
  DataTable,
  Empty,
  Loaded,
  Modal,
  renewPreview,
  useApiMutation,
  useTenantId,
  type Column,
  type Tone,
} from '#desktop/renderer/kit.ts';

const ROUTE = 'POST /api/{tenantId}/treasury-payments';

const TONES: Record<TreasuryLine['status'], Tone> = {
  booked: 'success',
  known: 'neutral',
  recorded: 'info',
  unknown: 'warning',
  faulty: 'danger',
};

const columns: Column<TreasuryLine>[] = [
  { id: 'row', title: 'Zeile', width: 52, align: 'end', cell: ({ row }) => row, sortBy: ({ row }) => row },
  {
    id: 'reference',
    title: 'Kassenzeichen',
    width: 140,
    cell: ({ reference }) => <span className="code">{reference}</span>,
  },
  { id: 'date', title: 'Datum', width: 86, cell: ({ date }) => date && formatDate(date) },
  { id: 'name', title: 'Kunde', width: 200, grows: true, cell: ({ name }) => name },
  {
    id: 'amount',
    title: 'Betrag',
    width: 90,
    align: 'end',
    cell: ({ amountEur }) => amountEur !== null && formatEuros(amountEur),
  },
  {
    id: 'status',
    title: 'Stand',
    width: 400,
    grows: true,
    sortBy: ({ status }) => status,
    cell: ({ status, note }) => (
      <>
        <Chip tone={TONES[status]}>{status === 'booked' ? 'wird gebucht' : treasuryLineLabels[status]}</Chip> {note}
      </>
    ),
  },
];

const listBooked = (lines: readonly TreasuryLine[] = []): TreasuryLine[] =>
  lines.filter(({ status }) => status === 'booked');

function describeBooked(lines: readonly TreasuryLine[]): string {
  const booked = listBooked(lines);
  const cents = sumBy(booked, ({ amountEur }) => toCents(amountEur ?? 0));
  return `${formatCount(booked.length, 'Zahlung', 'Zahlungen')} über ${formatCents(cents)}`;
}

export function PaymentsDialog({ file, onClose }: { file: File; onClose: () => void }): ReactNode {
  const params = { tenantId: useTenantId() };
  const preview = useQuery({
    queryKey: ['treasury-payments', useId()],
    queryFn: ({ signal }) => client(ROUTE, { params, query: { simulate: true }, body: { file }, signal }),
    staleTime: 'static',
    gcTime: 0,
  });
  const book = useApiMutation(ROUTE, { success: ({ lines }) => `${describeBooked(lines)} gebucht` });
  const { lines, fingerprint } = preview.data ?? {};
  const footer = (
    <>
      <span className="muted grow">{lines && `${describeBooked(lines)}. Die übrigen Zeilen ändern nichts.`}</span>
      <Button text="Abbrechen" onClick={onClose} />
      <Button
        text="Buchen"
        intent="primary"
        loading={book.isPending}
        disabled={listBooked(lines).length === 0 || preview.isFetching}
        onClick={() =>
          book.mutate(
            { params, query: {}, body: { file, fingerprint } },
            { onSuccess: onClose, onError: (error) => renewPreview(preview, error) },
          )
        }
      />
    </>
  );
  return (
    <Modal title={`Zahlungen aus ${file.name}`} size="large" className="treasury-payments" {...{ footer, onClose }}>
      <Loaded source={preview}>
        {(read) => (
          <DataTable
            id="treasury-payments"
            noun={['Zeile', 'Zeilen']}
            columns={columns}
            source={read.lines}
            rowKey={({ row }) => String(row)}
            empty={<Empty icon="document" description="Die Datei enthält keine Zahlung." />}
          />
        )}
      </Loaded>
    </Modal>
  );
}
