import type { ReactNode } from 'react';
import type { DunningCase } from '#common/api/accounting/dunning.ts';
import type { DunningStage } from '#common/domain/dunning.ts';
import { formatDate, formatEuros } from '#common/domain/format.ts';
import { Chip, type Column } from '#desktop/renderer/kit.ts';
import { accountColumn, eurosColumn } from '../documents/cells.tsx';
import { DocumentLink } from '../documents/document-dialog.tsx';
import { describeHold } from '../open-items/holds.tsx';

const dateColumn = (
  id: string,
  title: string,
  read: (one: DunningCase) => string | undefined,
): Column<DunningCase> => ({
  id,
  title,
  width: 110,
  cell: (one) => read(one) && formatDate(read(one) ?? ''),
  sortBy: (one) => read(one) ?? '',
});

function drawWay({ next, mail }: DunningCase): ReactNode {
  if (next?.way === 'mail') return mail;
  return next?.way ? <Chip tone="info">Brief</Chip> : <Chip tone="danger">weder E-Mail noch Anschrift</Chip>;
}

const level: Column<DunningCase> = {
  id: 'level',
  title: 'Nächste Stufe',
  width: 160,
  cell: ({ next }) => next && `${next.title} (${next.level})`,
  sortBy: ({ next }) => next?.level ?? Infinity,
};

const OWN_COLUMNS: Record<DunningStage, Column<DunningCase>[]> = {
  due: [
    level,
    { id: 'way', title: 'Versand', width: 190, grows: true, cell: drawWay },
    {
      id: 'fee',
      title: 'Gebühr',
      width: 76,
      align: 'end',
      cell: ({ next }) => (next?.feeEur ? formatEuros(next.feeEur) : ''),
    },
  ],
  waiting: [
    dateColumn('term', 'Frist', ({ payUntil }) => payUntil),
    level,
    dateColumn('next', 'Frühestens am', ({ next }) => next?.date),
    {
      id: 'payment',
      title: 'Kontoauszug',
      width: 130,
      cell: ({ hasProposedPayment }) => hasProposedPayment && <Chip tone="warning">Zahlung zu klären</Chip>,
    },
  ],
  held: [{ id: 'reason', title: 'Grund', width: 300, grows: true, cell: ({ hold }) => hold && describeHold(hold) }],
  exhausted: [dateColumn('term', 'Letzte Frist', ({ payUntil }) => payUntil)],
};

export const listCaseColumns = (stage: DunningStage): Column<DunningCase>[] => [
  { id: 'name', title: 'Kunde', width: 150, grows: true, cell: ({ name }) => name, sortBy: ({ name }) => name },
  accountColumn(),
  {
    id: 'invoice',
    title: 'Rechnung',
    width: 146,
    cell: ({ invoiceNumber }) => <DocumentLink number={invoiceNumber} />,
  },
  { ...dateColumn('due', 'Fällig am', ({ dueDate }) => dueDate), width: 90 },
  { ...eurosColumn('open', 'Offen', ({ openEur }) => openEur), sortBy: ({ openEur }) => openEur },
  ...OWN_COLUMNS[stage],
];
