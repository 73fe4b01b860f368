import { SegmentedControl } from '@blueprintjs/core';
import { sum, uniq } from 'es-toolkit';
import { useState, type ReactNode } from 'react';
import { OpenItemFilter, type OpenItem } from '#common/api/accounting/open-items.ts';
import { formatCount, formatDate, formatEuros, formatNumber } from '#common/domain/format.ts';
import { toCents, toEuros } from '#common/domain/money.ts';
import { openItemStatuses, openItemStatusLabels, type OpenItemStatus } from '#common/domain/open-items.ts';
import {
  ActionButtons,
  Chip,
  DataTable,
  Empty,
  NO_RIGHT,
  Page,
  SearchBox,
  toast,
  useApi,
  useApiList,
  useApiMutation,
  useConfirm,
  usePermissions,
  useTenantId,
  useUrlState,
  type Actions,
  type Column,
  type Tone,
} from '#desktop/renderer/kit.ts';
import { bookingsColumn, eurosColumn } from '../documents/cells.tsx';
import { PaymentDialog, type Settlement } from '../ledger/payment-dialog.tsx';

const TONES: Record<OpenItemStatus, Tone> = { overdue: 'danger', open: 'info', unbilled: 'neutral', refund: 'warning' };

const columns: Column<OpenItem>[] = [
  { id: 'name', title: 'Kunde', width: 180, grows: true, cell: ({ name }) => name },
  {
    id: 'invoice',
    title: 'Rechnung',
    width: 150,
    cell: ({ invoiceNumber }) =>
      invoiceNumber ? <span className="code">{invoiceNumber}</span> : <span className="muted">keine</span>,
  },
  bookingsColumn(({ bookingIds }) => bookingIds),
  { id: 'due', title: 'Fällig am', width: 95, cell: ({ dueDate }) => dueDate && formatDate(dueDate) },
  {
    id: 'status',
    title: 'Status',
    width: 150,
    cell: ({ status }) => <Chip tone={TONES[status]}>{openItemStatusLabels[status]}</Chip>,
  },
  {
    id: 'reminded',
    title: 'Erinnert',
    width: 120,
    cell: ({ timeReminded, reminderCount }) => timeReminded && `${formatDate(timeReminded)} (${reminderCount}×)`,
  },
  eurosColumn('balance', 'Offen', ({ balanceEur }) => balanceEur),
];

const balanceOf = (items: readonly OpenItem[]): number =>
  toEuros(sum(items.map(({ balanceEur }) => toCents(balanceEur))));

function useItemActions(settle: (settlement: Settlement) => void): (items: OpenItem[]) => Actions {
  const params = { tenantId: useTenantId() };
  const confirm = useConfirm();
  const lacksRight = !usePermissions().may('manageBookings', 'update') && NO_RIGHT;
  const reminding = useApiMutation('POST /api/{tenantId}/open-items/reminders', {
    failure: 'Es wurde keine Erinnerung gesendet.',
  });

  async function remind(items: OpenItem[]): Promise<void> {
    const message = `Per E-Mail an ${formatCount(items.length, 'offenen Posten', 'offene Posten')} über ${formatEuros(balanceOf(items))} erinnern?`;
    if (!(await confirm({ title: 'Zahlungserinnerung', message, confirm: 'Senden' }))) return;
    const body = {
      bookingIds: items.flatMap(({ bookingIds }) => bookingIds),
      expectedBalanceEur: balanceOf(items),
      expectedTimeReminded: Math.max(...items.map(({ timeReminded }) => timeReminded ?? 0)) || null,
    };
    reminding.mutate(
      { params, body },
      {
        onSuccess({ sentCount, withoutMail }) {
          const title = `${formatCount(sentCount, 'Erinnerung', 'Erinnerungen')} gesendet`;
          if (withoutMail.length === 0) toast.success(title);
          else
            toast.show({
              type: 'warning',
              title,
              message: `Ohne E-Mail-Adresse: ${withoutMail.join(', ')}`,
              timeout: -1,
            });
        },
      },
    );
  }

  return (items) => {
    const isRefund = items.some(({ status }) => status === 'refund');
    const isMixed = uniq(items.map(({ customerId, status }) => `${customerId} ${status === 'refund'}`)).length > 1;
    const isUndue = items.some(({ dueDate }) => dueDate === null);
    return [
      {
        label: 'Erinnerung senden',
        icon: 'envelope',
        disabled: lacksRight || (isUndue && 'Die Auswahl enthält Posten, die nicht zur Zahlung anstehen.'),
        run: () => remind(items),
      },
      {
        label: isRefund ? 'Erstattung erfassen' : 'Zahlung erfassen',
        icon: 'euro',
        intent: 'primary',
        shortcut: 'mod+e',
        disabled: lacksRight || (isMixed && 'Bitte wählen Sie nur Forderungen oder nur Erstattungen desselben Kunden.'),
        run: () =>
          settle({
            name: items[0]?.name ?? '',
            bookingIds: items.flatMap(({ bookingIds }) => bookingIds),
            balanceEur: balanceOf(items),
            isRefund,
          }),
      },
    ];
  };
}

export function OpenItemsScreen(): ReactNode {
  const params = { tenantId: useTenantId() };
  const [query, setView] = useUrlState(OpenItemFilter);
  const source = useApiList('GET /api/{tenantId}/open-items', { params, query });
  const sums = useApi('GET /api/{tenantId}/open-items/sums', { params }).data;
  const [selectedIds, select] = useState<string[]>([]);
  const [settlement, settle] = useState<Settlement>();
  const actionsOf = useItemActions(settle);
  const selected = source.data?.filter(({ id }) => selectedIds.includes(id)) ?? [];

  const options = openItemStatuses.map((value) => {
    const balanceEur = sums?.find(({ status }) => status === value)?.balanceEur;
    return { value, label: openItemStatusLabels[value] + (balanceEur ? ` ${formatEuros(Math.abs(balanceEur))}` : '') };
  });

  function open(item: OpenItem): void {
    const settling = actionsOf([item]).at(-1);
    if (settling && !settling.disabled) void settling.run();
  }

  return (
    <Page
      tools={
        <>
          <SearchBox
            placeholder="Name oder Nummer..."
            value={query.search}
            onChange={(search) => setView({ search })}
          />
          <SegmentedControl
            size="small"
            aria-label="Status"
            options={[{ value: '', label: 'alle' }, ...options]}
            value={query.status ?? ''}
            onValueChange={(value) => setView({ status: openItemStatuses.find((status) => status === value) })}
          />
        </>
      }
    >
      <DataTable
        id="open-items"
        noun={['Posten', 'Posten']}
        columns={columns}
        source={source}
        rowKey={({ id }) => id}
        isMultiSelect
        selected={selected.map(({ id }) => id)}
        onSelect={select}
        onOpen={open}
        actions={(_, items) => actionsOf(items)}
        empty={
          Object.keys(query).length > 0 ? (
            <Empty icon="search" description="Zu dieser Suche und diesem Status passt kein offener Posten." />
          ) : (
            <Empty
              icon="tick-circle"
              title="Alles ausgeglichen"
              description="Es ist nichts zu zahlen und nichts zu erstatten."
            />
          )
        }
      />
      {selected.length > 0 && (
        <section className="selection-bar row" aria-label="Auswahl">
          <strong>{formatNumber(selected.length)} ausgewählt</strong>
          <span className="muted grow">zusammen {formatEuros(balanceOf(selected))}</span>
          <ActionButtons actions={actionsOf(selected)} />
        </section>
      )}
      {settlement && <PaymentDialog settlement={settlement} onClose={() => settle(undefined)} />}
    </Page>
  );
}
