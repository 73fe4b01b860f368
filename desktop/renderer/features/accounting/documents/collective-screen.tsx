import { Callout, Checkbox, Tag } from '@blueprintjs/core';
import { useNavigate } from '@tanstack/react-router';
import { group as groupBy } from 'd3-array';
import { sum, uniq } from 'es-toolkit';
import { useState, type ReactNode } from 'react';
import * as Type from 'typebox';
import { CollectiveRun, type CollectiveInvoice } from '#common/api/accounting/documents.ts';
import { formatCount, formatNumber } from '#common/domain/format.ts';
import { formatCents, toCents, toEuros, type Cents } from '#common/domain/money.ts';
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
} from '#desktop/renderer/kit.ts';
import { accountColumn, eurosColumn } from './cells.tsx';
import { DayRangeInputs } from './day-range.tsx';
import './documents.css';

const View = Type.Omit(CollectiveRun, ['customerIds', 'expectedTotalEur']);
const RUN = 'POST /api/{tenantId}/documents/collective';

const columns: Column<CollectiveInvoice>[] = [
  accountColumn(),
  { id: 'name', title: 'Kunde', width: 220, grows: true, cell: ({ name }) => name, sortBy: ({ name }) => name },
  {
    id: 'mail',
    title: 'Versand',
    width: 340,
    cell: ({ mail, hasAddress, obstacle }) =>
      obstacle ? (
        <Chip tone="danger">zurückgehalten: Anschrift fehlt</Chip>
      ) : (
        <>
          {mail || <Chip tone="warning">ohne E-Mail: bitte drucken</Chip>} {!hasAddress && <Chip>ohne Anschrift</Chip>}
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

const isReady = ({ obstacle }: CollectiveInvoice): boolean => obstacle === null;

const addUp = (invoices: readonly CollectiveInvoice[]): Cents => sum(invoices.map(({ totalEur }) => toCents(totalEur)));

/** The list marks them all, so a few examples say enough about what to add. */
const MOST_EXPLAINED = 3;

function HeldBack({ invoices }: { invoices: CollectiveInvoice[] }): ReactNode {
  if (invoices.length === 0) return null;
  return (
    <Callout compact intent="warning" role="status" className="held-invoices">
      <strong>{countOf(invoices)} zurückgehalten</strong>
      {invoices.slice(0, MOST_EXPLAINED).map(({ name, customerId, obstacle }, index) => (
        <div key={index}>
          {name} ({customerId}): {obstacle}
        </div>
      ))}
    </Callout>
  );
}

export function CollectiveScreen(): ReactNode {
  const params = { tenantId: useTenantId() };
  const [run, setView] = useUrlState(View);
  const [selectedIds, select] = useState<string[]>([]);
  const confirm = useConfirm();
  const navigate = useNavigate();
  const preview = useApi(RUN, { params, query: { simulate: true }, body: run });
  const issuing = useApiMutation(RUN, {
    success: (invoices) => `${countOf(invoices.filter(isReady))} ausgestellt`,
    failure: 'Der Lauf wurde unterbrochen. Was noch in der Liste steht, ist nicht berechnet.',
  });

  const all = preview.data ?? [];
  // A customer whose bookers typed different addresses has several rows, and is billed as a whole.
  const ofCustomer = groupBy(all, ({ customerId }) => customerId);
  const rowKey = (invoice: CollectiveInvoice): string =>
    `${invoice.customerId} ${ofCustomer.get(invoice.customerId)?.indexOf(invoice)}`;
  const selectedCustomers = new Set(selectedIds.map((key) => key.split(' ')[0]));
  const selected = all.filter(({ customerId }) => selectedCustomers.has(customerId));
  const chosen = selected.length > 0 ? selected : all;
  const wanted = chosen.filter(isReady);
  const total = formatCents(addUp(wanted));

  async function issue(): Promise<void> {
    const message = `${countOf(wanted)} über zusammen ${total} ausstellen und versenden? Danach lässt sich eine Rechnung nur noch stornieren.`;
    if (!(await confirm({ title: 'Rechnungen ausstellen', message, confirm: 'Ausstellen' }))) return;
    issuing.mutate(
      {
        params,
        body: {
          ...run,
          customerIds: uniq(chosen.map(({ customerId }) => customerId)),
          expectedTotalEur: toEuros(addUp(chosen)),
        },
      },
      {
        onSuccess(invoices) {
          // What was held back stays in view.
          if (invoices.every(isReady))
            void navigate({ href: `/admin/belege?kind=invoice&from=${localDateOf(Date.now())}` });
        },
      },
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
      <HeldBack invoices={chosen.filter((invoice) => !isReady(invoice))} />
      <DataTable
        id="collective-invoices"
        noun={['Rechnung', 'Rechnungen']}
        columns={columns}
        source={preview}
        rowKey={rowKey}
        isMultiSelect
        selected={selectedIds}
        onSelect={select}
        empty={
          <Empty
            icon="tick-circle"
            title="Nichts abzurechnen"
            description="Hier stehen Kunden, deren Buchungen und Forderungen aus dem Zeitraum auf eine Sammelrechnung warten."
          />
        }
      />
      {wanted.length > 0 && <Status>Vorschau: zusammen {total}</Status>}
    </Page>
  );
}
