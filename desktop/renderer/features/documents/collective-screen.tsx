import { Checkbox, Tag } from '@blueprintjs/core';
import { useNavigate } from '@tanstack/react-router';
import { useState, type ReactNode } from 'react';
import * as Type from 'typebox';
import { CollectiveRun, type CollectiveInvoice } from '#common/api/documents.ts';
import { sum } from '#common/collections.ts';
import { formatCount, formatNumber } from '#common/domain/format.ts';
import { formatCents, toCents, toEuros } from '#common/domain/money.ts';
import { localDateOf } from '#common/domain/time.ts';
import {
  Chip,
  DataTable,
  Empty,
  Page,
  Status,
  useApi,
  useApiMutation,
  useConfirm,
  useTenantId,
  useUrlState,
  type Column,
} from '../../kit.ts';
import { eurosColumn } from './cells.tsx';
import { DayRangeInputs } from './day-range.tsx';

const View = Type.Omit(CollectiveRun, ['customerIds', 'expectedTotalEur']);
const RUN = 'POST /api/{tenantId}/documents/collective';

const columns: Column<CollectiveInvoice>[] = [
  {
    id: 'customer',
    title: 'Kundennummer',
    width: 120,
    cell: ({ customerId }) => <span className="code">{customerId}</span>,
  },
  { id: 'name', title: 'Kunde', width: 220, grows: true, cell: ({ name }) => name, sortBy: ({ name }) => name },
  {
    id: 'mail',
    title: 'Versand',
    width: 340,
    cell: ({ mail, hasAddress }) => (
      <>
        {mail || <Chip tone="warning">ohne E-Mail: bitte drucken</Chip>}{' '}
        {!hasAddress && <Chip tone="warning">Anschrift fehlt</Chip>}
      </>
    ),
  },
  {
    id: 'count',
    title: 'Buchungen',
    width: 100,
    align: 'end',
    cell: ({ bookingCount }) => formatNumber(bookingCount),
    sortBy: ({ bookingCount }) => bookingCount,
  },
  { ...eurosColumn('total', 'Betrag', ({ totalEur }) => totalEur), sortBy: ({ totalEur }) => totalEur },
];

const countOf = (invoices: readonly unknown[]): string => formatCount(invoices.length, 'Rechnung', 'Rechnungen');

export function CollectiveScreen(): ReactNode {
  const params = { tenantId: useTenantId() };
  const [run, setView] = useUrlState(View);
  const [selectedIds, select] = useState<string[]>([]);
  const confirm = useConfirm();
  const navigate = useNavigate();
  const preview = useApi(RUN, { params, query: { simulate: true }, body: run });
  const issuing = useApiMutation(RUN, {
    success: (invoices) => `${countOf(invoices)} ausgestellt`,
    failure: 'Der Lauf wurde unterbrochen. Was noch in der Liste steht, ist nicht berechnet.',
  });

  const all = preview.data ?? [];
  const selected = all.filter(({ customerId }) => selectedIds.includes(customerId));
  const wanted = selected.length > 0 ? selected : all;
  const totalCents = sum(wanted.map(({ totalEur }) => toCents(totalEur)));
  const total = formatCents(totalCents);

  async function issue(): Promise<void> {
    const message = `${countOf(wanted)} über zusammen ${total} ausstellen und versenden? Danach lässt sich eine Rechnung nur noch stornieren.`;
    if (!(await confirm({ title: 'Rechnungen ausstellen', message, confirm: 'Ausstellen' }))) return;
    issuing.mutate(
      {
        params,
        body: {
          ...run,
          customerIds: wanted.map(({ customerId }) => customerId),
          expectedTotalEur: toEuros(totalCents),
        },
      },
      { onSuccess: () => void navigate({ href: `/admin/belege?kind=invoice&from=${localDateOf(Date.now())}` }) },
    );
  }

  return (
    <Page
      tools={
        <>
          <DayRangeInputs range={run} onChange={setView} />
          {run.recurringBookingId ? (
            <Tag minimal size="large" onRemove={() => setView({ recurringBookingId: undefined })}>
              Serie {run.recurringBookingId}
            </Tag>
          ) : (
            <Checkbox
              style={{ margin: 0 }}
              label="Auch Buchungen ohne Sammelabrechnung"
              checked={run.includesSingleBilled ?? false}
              onChange={({ target }) => setView({ includesSingleBilled: target.checked || undefined })}
            />
          )}
        </>
      }
      actions={[
        {
          label: issuing.isPending ? 'Wird ausgestellt...' : `${countOf(wanted)} ausstellen`,
          icon: 'send-message',
          intent: 'primary',
          disabled: wanted.length === 0 || issuing.isPending,
          run: issue,
        },
      ]}
    >
      <DataTable
        id="collective-invoices"
        noun={['Kunde', 'Kunden']}
        columns={columns}
        source={preview}
        rowKey={({ customerId }) => customerId}
        isMultiSelect
        selected={selectedIds}
        onSelect={select}
        empty={
          <Empty
            icon="tick-circle"
            title="Nichts abzurechnen"
            description="Hier stehen Kunden mit freigegebenen, unbezahlten Buchungen, die im Zeitraum beginnen und auf eine Sammelrechnung warten."
          />
        }
      />
      {wanted.length > 0 && <Status>Vorschau: zusammen {total}</Status>}
    </Page>
  );
}
