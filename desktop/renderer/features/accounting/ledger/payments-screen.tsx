import type { ReactNode } from 'react';
import { DayRange } from '#common/api/accounting/documents.ts';
import type { Payment } from '#common/api/accounting/open-items.ts';
import { pathOf } from '#common/client.ts';
import { formatDate, formatDateTime } from '#common/domain/format.ts';
import { paymentMethodLabels } from '#common/domain/payment-methods.ts';
import { openBookingDetails } from '#desktop/renderer/components/booking-link.tsx';
import {
  DataTable,
  download,
  Empty,
  Page,
  useApiList,
  useTenantId,
  useUrlState,
  type Column,
} from '#desktop/renderer/kit.ts';
import { bookingsColumn, eurosColumn } from '../documents/cells.tsx';
import { DayRangeInputs } from '../documents/day-range.tsx';

const columns: Column<Payment>[] = [
  {
    id: 'recorded',
    title: 'Erfasst am',
    width: 135,
    cell: ({ timeRecorded }) => timeRecorded && formatDateTime(timeRecorded),
  },
  { id: 'paid', title: 'Gezahlt am', width: 95, cell: ({ timePaid }) => formatDate(timePaid) },
  { id: 'name', title: 'Kunde', width: 180, grows: true, cell: ({ name }) => name },
  bookingsColumn(({ shares }) => shares.map(({ bookingId }) => bookingId)),
  { id: 'method', title: 'Zahlungsart', width: 120, cell: ({ method }) => paymentMethodLabels[method] },
  { id: 'reference', title: 'Vermerk', width: 160, grows: true, cell: ({ reference }) => reference },
  { id: 'clerk', title: 'Erfasst von', width: 180, isHidden: true, cell: ({ recordedBy }) => recordedBy },
  eurosColumn('amount', 'Betrag', ({ amountEur }) => amountEur),
];

export function PaymentsScreen(): ReactNode {
  const params = { tenantId: useTenantId() };
  const [query, setView] = useUrlState(DayRange);
  const source = useApiList('GET /api/{tenantId}/ledger', { params, query });
  return (
    <Page
      tools={<DayRangeInputs range={query} onChange={setView} />}
      actions={[
        {
          label: 'Exportieren',
          icon: 'export',
          shortcut: 'mod+shift+e',
          run: () => download(pathOf('GET /csv/{tenantId}/payments', { params, query }), 'Zahlungen.csv'),
        },
      ]}
    >
      <DataTable
        id="payments"
        noun={['Zahlung', 'Zahlungen']}
        columns={columns}
        source={source}
        rowKey={({ id }) => id}
        onOpen={({ shares: [first] }) => first && openBookingDetails(first.bookingId)}
        empty={
          <Empty
            icon="bank-account"
            description="In diesem Zeitraum wurde keine Zahlung erfasst. Zahlungen erfassen Sie unter „Offene Posten“."
          />
        }
      />
    </Page>
  );
}
