import { Callout, Checkbox, Tag } from '@blueprintjs/core';
import { useNavigate } from '@tanstack/react-router';
import { group as groupBy } from 'd3-array';
import { sum, uniq } from 'es-toolkit';
import { useState, type ReactNode } from 'react';
import * as Type from 'typebox';
import { CollectiveRun, type CollectiveInvoice, type DayRange } from '#common/api/accounting/documents.ts';
import type { CollectiveProgress } from '#common/api/accounting/invoicing.ts';
import { formatCount, formatDate, formatNumber } from '#common/domain/format.ts';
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
  Working,
  type Column,
} from '#desktop/renderer/kit.ts';
import { accountColumn, eurosColumn } from './cells.tsx';
import { DayRangeInputs } from './day-range.tsx';
import './documents.css';

const View = Type.Omit(CollectiveRun, ['customerIds', 'expectedTotalEur', 'expectedHeldBackEur']);
const RUN = 'POST /api/{tenantId}/documents/collective';

const PROGRESS_MS = 500;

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

/** With "Bis" left empty, one click would otherwise bill a whole season unnoticed. */
function describePeriod({ from, until }: DayRange): string {
  const bounds = [from && `ab ${formatDate(from)}`, until && `bis ${formatDate(until)}`].filter(Boolean).join(' ');
  const isAhead = !until || until > localDateOf(Date.now());
  return `Berechnet werden alle Termine${bounds && ` ${bounds}`}${isAhead ? ', auch solche, die noch nicht stattgefunden haben' : ''}.`;
}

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

function Progress({ progress }: { progress: CollectiveProgress | undefined }): ReactNode {
  const run = progress?.isRunning ? progress : undefined;
  const description = run
    ? `${formatNumber(run.customersDone)} von ${formatCount(run.customerCount, 'Kunde', 'Kunden')} abgerechnet. Der Lauf geht weiter, auch wenn Sie diese Seite verlassen.`
    : 'Die Beträge werden noch einmal geprüft.';
  return (
    <Working
      icon="send-message"
      title="Die Rechnungen werden ausgestellt"
      description={description}
      share={run && run.customersDone / Math.max(1, run.customerCount)}
    />
  );
}

export function CollectiveScreen(): ReactNode {
  const params = { tenantId: useTenantId() };
  const [run, setView] = useUrlState(View);
  const [selectedIds, select] = useState<string[]>([]);
  const confirm = useConfirm();
  const navigate = useNavigate();
  const issuing = useApiMutation(RUN, {
    success: (invoices) => `${countOf(invoices.filter(isReady))} ausgestellt`,
    failure: 'Der Lauf wurde nicht bestätigt. Was am Ende noch in der Liste steht, ist nicht berechnet.',
  });
  // A colleague's run shows too, and so does one whose answer was lost.
  const { data: progress } = useApi(
    'GET /api/{tenantId}/collective-progress',
    { params },
    { refetchInterval: ({ state }) => (issuing.isPending || state.data?.isRunning ? PROGRESS_MS : false) },
  );
  const isRunning = issuing.isPending || Boolean(progress?.isRunning);
  // Every step of a run would have the preview worked out anew.
  const preview = useApi(RUN, { params, query: { simulate: true }, body: run }, { enabled: !isRunning });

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
    const message = `${countOf(wanted)} über zusammen ${total} ausstellen und versenden? ${describePeriod(run)} Danach lässt sich eine Rechnung nur noch stornieren.`;
    if (!(await confirm({ title: 'Rechnungen ausstellen', message, confirm: 'Ausstellen' }))) return;
    // Who is held back stays out of the run, or an address that a colleague adds meanwhile would get them billed unseen.
    const customerIds = uniq(wanted.map(({ customerId }) => customerId));
    const inRun = customerIds.flatMap((id) => ofCustomer.get(id) ?? []);
    const expectedTotalEur = toEuros(addUp(inRun));
    const expectedHeldBackEur = toEuros(addUp(inRun.filter((invoice) => !isReady(invoice))));
    issuing.mutate(
      {
        params,
        body: { ...run, customerIds, expectedTotalEur, expectedHeldBackEur },
      },
      {
        onSuccess(invoices) {
          // What was held back stays in view.
          if ([...chosen, ...invoices].every(isReady))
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
          label: isRunning ? 'Wird ausgestellt...' : `${countOf(wanted)} ausstellen`,
          icon: 'send-message',
          intent: 'primary',
          disabled: wanted.length === 0 || isRunning,
          run: issue,
        },
      ]}
    >
      {isRunning ? (
        <Progress progress={progress} />
      ) : (
        <>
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
        </>
      )}
    </Page>
  );
}
