import { useState, type ReactNode } from 'react';
import type { Charge } from '#common/api/accounting/ledger.ts';
import { formatDate } from '#common/domain/format.ts';
import { BookingLink } from '#desktop/renderer/components/booking-link.tsx';
import { ActionButtons, DataTable, Empty, usePermissions, type Actions, type Column } from '#desktop/renderer/kit.ts';
import { eurosColumn } from '../documents/cells.tsx';
import { DocumentLink } from '../documents/document-dialog.tsx';
import { offerDepositRelease } from '../ledger/deposit-dialog.tsx';
import { requireRight } from '../ledger/entries.tsx';
import { offerChargeReversal } from '../ledger/reversal-dialog.tsx';

const columns: Column<Charge>[] = [
  { id: 'date', title: 'Datum', width: 90, cell: ({ timePosted }) => formatDate(timePosted) },
  { id: 'text', title: 'Kaution', width: 240, grows: true, cell: ({ text }) => text },
  { id: 'booking', title: 'Buchung', width: 100, cell: ({ bookingId }) => bookingId && <BookingLink id={bookingId} /> },
  {
    id: 'invoice',
    title: 'Rechnung',
    width: 146,
    cell: ({ invoiceNumber }) => <DocumentLink number={invoiceNumber} />,
  },
  eurosColumn('amount', 'Betrag', ({ amountEur }) => amountEur),
  eurosColumn('open', 'Offen', ({ openEur }) => openEur),
  eurosColumn('held', 'Verwahrt', ({ heldEur }) => heldEur),
];

export function DepositsTable({ deposits }: { deposits: Charge[] }): ReactNode {
  const mayUpdate = usePermissions().may('manageFinances', 'update');
  const [[selectedId], select] = useState(deposits.slice(0, 1).map(({ id }) => id));
  const selected = deposits.find(({ id }) => id === selectedId);
  const listActions = (deposit: Charge): Actions =>
    requireRight(mayUpdate, [offerChargeReversal(deposit), offerDepositRelease(deposit)]);
  return (
    <>
      <DataTable
        id="deposits"
        noun={['Kaution', 'Kautionen']}
        columns={columns}
        source={deposits}
        rowKey={({ id }) => id}
        selected={selected ? [selected.id] : []}
        onSelect={select}
        actions={listActions}
        empty={<Empty icon="tick-circle" description="Alle Kautionen dieses Kunden sind abgerechnet." />}
      />
      {selected && (
        <section className="selection-bar row" aria-label="Auswahl">
          <strong className="grow ellipsis">{selected.text}</strong>
          <ActionButtons actions={listActions(selected)} />
        </section>
      )}
    </>
  );
}
