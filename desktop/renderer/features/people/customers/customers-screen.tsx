import { useNavigate } from '@tanstack/react-router';
import { useState, type ReactNode } from 'react';
import * as Type from 'typebox';
import type { Customer } from '#common/api/people/customers.ts';
import { pathOf } from '#common/client.ts';
import { billingLabels } from '#common/domain/billing.ts';
import { formatEuros, formatNumber } from '#common/domain/format.ts';
import { bookerNameOf } from '#common/domain/names.ts';
import { offerMessage } from '#desktop/renderer/components/message-action.ts';
import {
  DataTable,
  deletionQuestion,
  download,
  Empty,
  newestOf,
  NO_RIGHT,
  Page,
  Parts,
  SearchBox,
  SplitView,
  useApiList,
  useApiMutation,
  useConfirm,
  usePermissions,
  useSlot,
  useTenantId,
  useUrlState,
  type Actions,
  type Column,
} from '#desktop/renderer/kit.ts';
import { CustomerDetails } from './customer-details.tsx';
import { CustomerDialog } from './customer-dialog.tsx';
import { MergeDialog } from './merge-dialog.tsx';
import { customerActions, customerNotices } from './slots.ts';

const View = Type.Object({ search: Type.String({ maxLength: 200 }), id: Type.String() });

const columns: Column<Customer>[] = [
  { id: 'id', title: 'Nummer', width: 84, cell: ({ id }) => <span className="code">{id}</span> },
  { id: 'title', title: 'Kunde', width: 170, grows: true, cell: bookerNameOf },
  { id: 'name', title: 'Ansprechperson', width: 130, grows: true, cell: ({ company, name }) => company && name },
  { id: 'bookings', title: 'Buchungen', width: 90, align: 'end', cell: (row) => formatNumber(row.bookingCount) },
  { id: 'open', title: 'Offen', width: 96, align: 'end', cell: ({ openEur }) => openEur > 0 && formatEuros(openEur) },
  { id: 'mail', title: 'E-Mail', width: 150, grows: true, cell: ({ mail }) => mail },
  { id: 'phone', title: 'Telefon', width: 120, isHidden: true, cell: ({ phone }) => phone },
  { id: 'location', title: 'Ort', width: 120, isHidden: true, cell: ({ location }) => location },
  { id: 'billing', title: 'Abrechnung', width: 150, isHidden: true, cell: ({ billing }) => billingLabels[billing] },
];

export function CustomersScreen(): ReactNode {
  const params = { tenantId: useTenantId() };
  const navigate = useNavigate();
  const [{ search, id }, setView] = useUrlState(View);
  const customers = useApiList('GET /api/{tenantId}/customers', { params, query: { search } });
  const [editing, setEditing] = useState<{ customer?: Customer }>();
  const [merging, setMerging] = useState<Customer>();
  const confirm = useConfirm();
  const furtherActions = useSlot(customerActions);
  const rights = usePermissions();
  const { may } = rights;
  const mayUpdate = may('manageBookings', 'update');
  const select = (customer?: Customer): void => setView({ id: customer?.id });
  const remove = useApiMutation('DELETE /api/{tenantId}/customers/{id}', { success: 'Der Kunde wurde gelöscht.' });

  async function askAndDelete(customer: Customer): Promise<void> {
    const question = deletionQuestion('Kunde löschen', `den Kunden ${bookerNameOf(customer)}`);
    if (await confirm(question))
      remove.mutate(
        { params: { ...params, id: customer.id }, query: { version: customer.version } },
        { onSuccess: () => select() },
      );
  }

  const actionsOf = (customer: Customer): Actions => [
    {
      label: 'Bearbeiten',
      icon: 'edit',
      shortcut: 'mod+e',
      disabled: !mayUpdate && NO_RIGHT,
      run: () => setEditing({ customer }),
    },
    ...furtherActions.map((describe) => describe(customer, rights)),
    offerMessage({ customerIds: [customer.id] }, rights),
    { label: 'Zusammenführen', icon: 'git-merge', disabled: !mayUpdate && NO_RIGHT, run: () => setMerging(customer) },
    {
      label: 'Kunde löschen',
      icon: 'trash',
      intent: 'danger',
      shortcut: 'delete',
      disabled: may('manageBookings', 'delete') ? customer.bookingCount > 0 && 'Der Kunde hat Buchungen.' : NO_RIGHT,
      run: () => askAndDelete(customer),
    },
  ];

  return (
    <Page
      tools={<SearchBox placeholder="Kunde suchen..." value={search} onChange={(text) => setView({ search: text })} />}
      actions={[
        {
          label: 'Importieren',
          icon: 'import',
          disabled: !mayUpdate && NO_RIGHT,
          run: () => navigate({ href: '/admin/import' }),
        },
        {
          label: 'Exportieren',
          icon: 'export',
          run: () => download(pathOf('GET /excel/{tenantId}/customers', { params, query: { search } }), 'Kunden.xlsx'),
        },
        {
          label: 'Kunde erstellen',
          icon: 'plus',
          intent: 'primary',
          shortcut: 'mod+n',
          disabled: !mayUpdate && NO_RIGHT,
          run: () => setEditing({}),
        },
      ]}
    >
      <Parts slot={customerNotices} props={{}} />
      <SplitView id="customers" details={id && <CustomerDetails {...{ id, actionsOf }} onClose={() => select()} />}>
        <DataTable
          id="customers"
          noun={['Kunde', 'Kunden']}
          columns={columns}
          source={customers}
          rowKey={(customer) => customer.id}
          selected={id ? [id] : []}
          onSelect={([next]) => setView({ id: next })}
          onOpen={(customer) => mayUpdate && setEditing({ customer })}
          actions={actionsOf}
          empty={
            search ? (
              <Empty icon="search" description="Zu dieser Suche passt kein Kunde." />
            ) : (
              <Empty icon="id-number" description="Mit seiner ersten Buchung wird jeder Kunde von selbst angelegt." />
            )
          }
        />
      </SplitView>
      {editing && (
        <CustomerDialog
          customer={newestOf(editing.customer, customers.data)}
          onSaved={select}
          onClose={() => setEditing(undefined)}
        />
      )}
      {merging && <MergeDialog customer={merging} onMerged={select} onClose={() => setMerging(undefined)} />}
    </Page>
  );
}
