import type { ReactNode } from 'react';
import type { ReadEntry } from '#common/api/accounting/bank-statements.ts';
import { entryStatusLabels, type EntryStatus } from '#common/domain/bank.ts';
import { formatDate, formatEuros, formatNumber } from '#common/domain/format.ts';
import { Chip, type Column, type Tone } from '#desktop/renderer/kit.ts';

const TONES: Record<EntryStatus, Tone> = {
  booked: 'success',
  proposed: 'info',
  open: 'warning',
  setAside: 'neutral',
  duplicate: 'neutral',
  foreignCurrency: 'danger',
};

export function StatusChip({ status, isPreview }: { status: EntryStatus; isPreview?: boolean }): ReactNode {
  return (
    <Chip tone={TONES[status]}>{isPreview && status === 'booked' ? 'wird gebucht' : entryStatusLabels[status]}</Chip>
  );
}

type Shown = Omit<ReadEntry, 'currency'> & { currency?: string };

const whole = (text: string): ReactNode => <span title={text}>{text}</span>;

export const entryColumns: Column<Shown>[] = [
  { id: 'date', title: 'Tag', width: 86, cell: ({ date }) => formatDate(date) },
  { id: 'name', title: 'Name', width: 170, grows: true, cell: ({ name }) => whole(name) },
  { id: 'purpose', title: 'Verwendungszweck', width: 150, grows: true, cell: ({ purpose }) => whole(purpose) },
  {
    id: 'amount',
    title: 'Betrag',
    width: 100,
    align: 'end',
    cell: ({ amountEur, currency = 'EUR' }) =>
      currency === 'EUR' ? formatEuros(amountEur) : `${formatNumber(amountEur)} ${currency}`,
  },
  {
    id: 'status',
    title: 'Status',
    width: 122,
    cell: ({ id, status }) => <StatusChip status={status} isPreview={id === null} />,
  },
];

export const reasonColumn: Column<Shown> = {
  id: 'reason',
  title: 'Grund',
  width: 260,
  grows: true,
  cell: ({ reason }) => whole(reason),
};
