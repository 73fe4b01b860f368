import { useState, type ReactNode } from 'react';
import type { OpenItem, OpenItemFilter } from '#common/api/accounting/open-items.ts';
import { formatDate, formatEuros, formatNumber } from '#common/domain/format.ts';
import { openItemStatusLabels, type OpenItemStatus } from '#common/domain/open-items.ts';
import {
  ActionButtons,
  Chip,
  DataTable,
  Empty,
  useApiList,
  useCapability,
  usePermissions,
  useTenantId,
  type Actions,
  type Column,
  type Tone,
} from '#desktop/renderer/kit.ts';
import { accountColumn, bookingsColumn, eurosColumn } from '../documents/cells.tsx';
import { DocumentLink } from '../documents/document-dialog.tsx';
import type { Claim } from '../ledger/claim.ts';
import { requireRight } from '../ledger/entries.tsx';
import { openPayment } from '../ledger/payment-dialog.tsx';
import { offerSetOff } from '../ledger/set-off-dialog.tsx';
import { useAccountFigures } from '../ledger/use-account.ts';
import { offerWriteOff } from '../ledger/write-off-dialog.tsx';
import { HoldChip, useHoldAction } from './holds.tsx';
import { sumBalances, useReminders } from './use-reminders.ts';

const TONES: Record<OpenItemStatus, Tone> = { overdue: 'danger', open: 'info', unbilled: 'neutral', refund: 'warning' };

const bookings = bookingsColumn<OpenItem>(({ bookingIds }) => bookingIds);

const columnsOfCustomer: Column<OpenItem>[] = [
  {
    id: 'invoice',
    title: 'Rechnung',
    width: 146,
    cell: ({ invoiceNumber }) =>
      invoiceNumber ? <DocumentLink number={invoiceNumber} /> : <span className="muted">keine</span>,
  },
  {
    ...bookings,
    title: 'Für',
    width: 140,
    grows: true,
    cell: (item) => (item.bookingIds.length > 0 ? bookings.cell(item) : item.text),
  },
  { id: 'due', title: 'Fällig am', width: 86, cell: ({ dueDate }) => dueDate && formatDate(dueDate) },
  {
    id: 'status',
    title: 'Status',
    width: 146,
    cell: ({ status }) => <Chip tone={TONES[status]}>{openItemStatusLabels[status]}</Chip>,
  },
  {
    id: 'reminded',
    title: 'Erinnert',
    width: 114,
    cell: ({ timeReminded, reminderCount, hold }) =>
      hold ? <HoldChip hold={hold} /> : timeReminded && `${formatDate(timeReminded)} (${reminderCount}×)`,
  },
  eurosColumn('balance', 'Offen', ({ balanceEur }) => balanceEur),
];

const columns: Column<OpenItem>[] = [
  { id: 'name', title: 'Kunde', width: 120, grows: true, cell: ({ name }) => name },
  accountColumn(),
  ...columnsOfCustomer,
];

const isCredit = ({ status }: OpenItem): boolean => status === 'refund';

function describeItem({ invoiceNumber, bookingIds, text }: OpenItem): string {
  if (invoiceNumber) return `Rechnung ${invoiceNumber}`;
  if (bookingIds.length > 1) return `${formatNumber(bookingIds.length)} Buchungen, die früheste zuerst`;
  return bookingIds[0] ? `Buchung ${bookingIds[0]}` : text;
}

const claimItems = (first: OpenItem, items: OpenItem[]): Claim => ({
  name: first.name,
  subject: items.length > 1 ? `${formatNumber(items.length)} Posten, der früheste zuerst` : describeItem(first),
  claims: { itemIds: items.map(({ id }) => id) },
  balanceEur: sumBalances(items),
});

const settle = (first: OpenItem, items = [first]): void =>
  openPayment(isCredit(first) ? 'refund' : 'payment', claimItems(first, items));

export function OpenItemsTable({ filter, empty }: { filter: OpenItemFilter; empty: ReactNode }): ReactNode {
  const source = useApiList('GET /api/{tenantId}/open-items', { params: { tenantId: useTenantId() }, query: filter });
  const [selectedIds, select] = useState<string[]>([]);
  const chosen = new Set(selectedIds);
  const selected = source.data?.filter(({ id }) => chosen.has(id)) ?? [];
  const [firstSelected] = selected;
  const account = useAccountFigures(firstSelected?.customerId ?? null).data;
  const mayUpdate = usePermissions().may('manageFinances', 'update');
  const { remind, isSending, isOffered } = useReminders();
  const offerHold = useHoldAction();
  const usesDunning = useCapability('treasury') && isOffered;

  function listActions(first: OpenItem, items: OpenItem[]): Actions {
    const claim = claimItems(first, items);
    const isMixed = items.some((item) => item.customerId !== first.customerId || isCredit(item) !== isCredit(first));
    const whyMixed = isMixed && 'Bitte wählen Sie nur Forderungen oder nur Erstattungen desselben Kunden.';
    const isUndue = items.some(({ dueDate }) => dueDate === null);
    const hold = items.find((item) => item.hold)?.hold ?? null;
    return requireRight(mayUpdate, [
      !isCredit(first) && { ...offerWriteOff(claim), disabled: whyMixed },
      !isMixed && account?.customer.id === first.customerId && offerSetOff(claim, account),
      (hold !== null || (usesDunning && !items.some(isCredit))) &&
        offerHold(
          items.map(({ id }) => id),
          hold,
        ),
      isOffered && {
        label: 'Erinnerung senden',
        icon: 'envelope',
        disabled:
          isSending ||
          (isUndue && 'Die Auswahl enthält Posten, die nicht zur Zahlung anstehen.') ||
          (hold !== null && 'Es gilt eine Mahnsperre.'),
        run: () => remind(items),
      },
      {
        label: isCredit(first) ? 'Erstattung erfassen' : 'Zahlung erfassen',
        icon: 'euro',
        intent: 'primary',
        shortcut: 'mod+e',
        disabled: whyMixed,
        run: () => settle(first, items),
      },
    ]);
  }

  return (
    <>
      <DataTable
        id="open-items"
        noun={['Posten', 'Posten']}
        columns={filter.customerId ? columnsOfCustomer : columns}
        source={source}
        rowKey={({ id }) => id}
        isMultiSelect
        selected={selected.map(({ id }) => id)}
        onSelect={select}
        onOpen={(item) => mayUpdate && settle(item)}
        actions={listActions}
        empty={empty}
      />
      {firstSelected && (
        <section className="selection-bar row" aria-label="Auswahl">
          <strong>{formatNumber(selected.length)} ausgewählt</strong>
          <span className="muted grow">zusammen {formatEuros(sumBalances(selected))}</span>
          <ActionButtons actions={listActions(firstSelected, selected)} />
        </section>
      )}
    </>
  );
}

export function AllSettled(): ReactNode {
  return (
    <Empty
      icon="tick-circle"
      title="Alles ausgeglichen"
      description="Es ist nichts zu zahlen und nichts zu erstatten."
    />
  );
}
