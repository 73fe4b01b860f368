import { HTMLSelect } from '@blueprintjs/core';
import { useNavigate } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { PaymentFilter, type Payment } from '#common/api/accounting/ledger.ts';
import { pathOf } from '#common/client.ts';
import { formatDate, formatDateTime } from '#common/domain/format.ts';
import { paymentKindLabels, paymentKinds } from '#common/domain/ledger.ts';
import {
  DataTable,
  download,
  Empty,
  optionsOf,
  Page,
  SearchBox,
  useApiList,
  usePermissions,
  useTenantId,
  useUrlState,
  type Column,
} from '#desktop/renderer/kit.ts';
import { accountColumn, accountPath, bookingsColumn, eurosColumn } from '../documents/cells.tsx';
import { DayRangeInputs } from '../documents/day-range.tsx';
import { DocumentLink, openDocument } from '../documents/document-dialog.tsx';
import { describeMethod, requireRight, ReversalChip } from './entries.tsx';
import { offerPaymentReversal } from './reversal-dialog.tsx';

const columns: Column<Payment>[] = [
  {
    id: 'recorded',
    title: 'Erfasst am',
    width: 124,
    cell: ({ timeRecorded }) => timeRecorded && formatDateTime(timeRecorded),
  },
  { id: 'paid', title: 'Gezahlt am', width: 88, cell: ({ timePaid }) => formatDate(timePaid) },
  { id: 'kind', title: 'Art', width: 116, cell: ({ kind }) => paymentKindLabels[kind] },
  { id: 'name', title: 'Gezahlt von', width: 130, grows: true, cell: ({ name }) => name },
  { ...accountColumn(), isHidden: true },
  bookingsColumn(({ shares }) => shares.map(({ bookingId }) => bookingId)),
  { id: 'method', title: 'Zahlungsart', width: 100, cell: describeMethod },
  {
    id: 'document',
    title: 'Beleg',
    width: 146,
    cell: ({ documentNumber }) => <DocumentLink number={documentNumber} />,
  },
  {
    id: 'reference',
    title: 'Vermerk',
    width: 130,
    grows: true,
    cell: (payment) => (
      <>
        <ReversalChip {...payment} /> {payment.reference}
      </>
    ),
  },
  { id: 'clerk', title: 'Erfasst von', width: 180, isHidden: true, cell: ({ recordedBy }) => recordedBy },
  eurosColumn('amount', 'Betrag', ({ amountEur }) => amountEur),
];

export function PaymentsScreen(): ReactNode {
  const params = { tenantId: useTenantId() };
  const [query, setView] = useUrlState(PaymentFilter);
  const { search, kind, ...range } = query;
  const isNarrowed = Boolean(search) || kind !== undefined;
  const source = useApiList('GET /api/{tenantId}/ledger', { params, query });
  const mayUpdate = usePermissions().may('manageFinances', 'update');
  const navigate = useNavigate();
  const showAccount = ({ customerId }: Payment): void => void navigate({ href: accountPath(customerId) });
  return (
    <Page
      tools={
        <>
          <SearchBox placeholder="Name oder Vermerk..." value={search} onChange={(text) => setView({ search: text })} />
          <HTMLSelect
            aria-label="Art"
            options={[{ value: '', label: 'Zahlungen und Erstattungen' }, ...optionsOf(paymentKindLabels)]}
            value={kind ?? ''}
            onChange={({ target }) => setView({ kind: paymentKinds.find((known) => known === target.value) })}
          />
          <DayRangeInputs range={range} onChange={setView} />
        </>
      }
      actions={[
        {
          label: 'Exportieren',
          icon: 'export',
          shortcut: 'mod+shift+e',
          disabled:
            isNarrowed &&
            'Der Export umfasst alle Zahlungen und Erstattungen des Zeitraums. Bitte entfernen Sie Suche und Art.',
          run: () => download(pathOf('GET /csv/{tenantId}/payments', { params, query: range }), 'Zahlungen.csv'),
        },
      ]}
    >
      <DataTable
        id="payments"
        noun={['Zahlung', 'Zahlungen']}
        columns={columns}
        source={source}
        rowKey={({ id }) => id}
        onOpen={showAccount}
        actions={(payment) => {
          const number = payment.documentNumber;
          return [
            { label: 'Konto anzeigen', icon: 'id-number', run: () => showAccount(payment) },
            number !== null && {
              label: 'Beleg ansehen',
              icon: 'print',
              shortcut: 'mod+p',
              run: () => openDocument({ number }),
            },
            ...requireRight(mayUpdate, [offerPaymentReversal(payment)]),
          ];
        }}
        empty={
          isNarrowed ? (
            <Empty icon="search" description="Zu dieser Suche, dieser Art und diesem Zeitraum passt kein Eintrag." />
          ) : (
            <Empty
              icon="bank-account"
              description="In diesem Zeitraum wurde keine Zahlung erfasst. Zahlungen erfassen Sie unter „Offene Posten“."
            />
          )
        }
      />
    </Page>
  );
}
