import { SegmentedControl } from '@blueprintjs/core';
import { useState, type ReactNode } from 'react';
import * as Type from 'typebox';
import { DayRange } from '#common/api/accounting/documents.ts';
import type { CustomerAccount } from '#common/api/accounting/ledger.ts';
import { oneOf } from '#common/api/schema.ts';
import { opensToAllBookings } from '#desktop/renderer/app/opens.ts';
import {
  ActionButtons,
  Empty,
  Loaded,
  optionsOf,
  Page,
  Parts,
  useActions,
  useApi,
  useCapability,
  usePathParam,
  usePermissions,
  useTenantId,
  useUrlState,
} from '#desktop/renderer/kit.ts';
import { DayRangeInputs } from '../documents/day-range.tsx';
import { DocumentsTable } from '../documents/documents-table.tsx';
import { offerCharge } from '../ledger/charge-dialog.tsx';
import { claimAccount } from '../ledger/claim.ts';
import { requireRight } from '../ledger/entries.tsx';
import { openPayment } from '../ledger/payment-dialog.tsx';
import { offerSetOff } from '../ledger/set-off-dialog.tsx';
import { sumCredit } from '../ledger/use-account.ts';
import { AllSettled, OpenItemsTable } from '../open-items/open-items-table.tsx';
import { DepositsTable } from './deposits-table.tsx';
import { listFigures } from './figures.ts';
import { bankDetails } from './slots.ts';
import { StatementPrint, StatementTable } from './statement.tsx';
import './accounts.css';

const viewLabels = {
  statement: 'Kontoauszug',
  items: 'Offene Posten',
  documents: 'Belege',
  deposits: 'Kautionen',
  bank: 'Bankverbindung',
};

type View = keyof typeof viewLabels;

const Screen = Type.Object({ view: oneOf('Ansicht', Object.keys(viewLabels) as View[]), ...DayRange.properties });

function Summary({ account }: { account: CustomerAccount }): ReactNode {
  const { id: customerId, name } = account.customer;
  const claim = claimAccount(account);
  const creditEur = sumCredit(account);
  const actions = requireRight(usePermissions().may('manageFinances', 'update'), [
    offerSetOff(claim, account),
    creditEur > 0 && { label: 'Guthaben auszahlen', icon: 'undo', run: () => openPayment('refund', claim, creditEur) },
    { label: 'Vorauszahlung erfassen', icon: 'euro', run: () => openPayment('advance', claim, account.openEur) },
    { ...offerCharge({ name, target: { customerId } }), intent: 'primary', shortcut: 'mod+n' },
  ]);
  useActions(actions);
  return (
    <section className="account-summary" aria-label="Kontostand">
      <dl>
        {listFigures(account).map(([label, value]) => (
          <div key={label}>
            <dt className="muted">{label}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
      <div className="row no-print">
        <ActionButtons actions={actions} />
      </div>
    </section>
  );
}

function Entries({ view, account, range }: { view: View; account: CustomerAccount; range: DayRange }): ReactNode {
  const customerId = account.customer.id;
  if (view === 'statement') return <StatementTable account={account} />;
  if (view === 'deposits') return <DepositsTable deposits={account.deposits} />;
  if (view === 'bank') return <Parts slot={bankDetails} props={{ customer: { ...account.customer, company: '' } }} />;
  if (view === 'items') return <OpenItemsTable filter={{ customerId }} empty={<AllSettled />} />;
  return (
    <DocumentsTable
      filter={{ customerId, ...range }}
      empty={<Empty icon="document" description="In diesem Zeitraum hat der Kunde keinen Beleg erhalten." />}
    />
  );
}

function Account({ id }: { id: string }): ReactNode {
  const [{ view = 'statement', ...range }, setScreen] = useUrlState(Screen);
  const [isPrinting, setPrinting] = useState(false);
  const source = useApi(
    'GET /api/{tenantId}/customers/{id}/account',
    { params: { tenantId: useTenantId(), id }, query: range },
    { keepPrevious: true },
  );
  const { customer, deposits = [] } = source.data ?? {};
  // The number of a merged customer leads to the account of the one that remained.
  const customerId = customer?.id ?? id;
  const isOffered: Record<string, boolean> = { deposits: deposits.length > 0, bank: useCapability('treasury') };
  const views = optionsOf(viewLabels).filter(({ value }) => view === value || (isOffered[value] ?? true));

  return (
    <Page
      title={customer && `${customer.name} (${customerId})`}
      back={usePermissions().mayOpen(opensToAllBookings('read')) ? `/admin/kunden?id=${customerId}` : undefined}
      tools={
        <>
          <SegmentedControl
            size="small"
            aria-label="Ansicht"
            options={views}
            value={view}
            onValueChange={(next) => setScreen({ view: next === 'statement' ? undefined : (next as View) })}
          />
          {(view === 'statement' || view === 'documents') && <DayRangeInputs range={range} onChange={setScreen} />}
        </>
      }
      actions={[
        view === 'statement' && {
          label: 'Drucken',
          icon: 'print',
          shortcut: 'mod+p',
          disabled: !source.data || source.isPlaceholderData,
          run: () => setPrinting(true),
        },
      ]}
    >
      <Loaded source={source}>
        {(account) => (
          <>
            <Summary account={account} />
            <Entries {...{ view, account, range }} />
          </>
        )}
      </Loaded>
      {isPrinting && <StatementPrint {...{ customerId, source, range }} onClose={() => setPrinting(false)} />}
    </Page>
  );
}

export function AccountScreen(): ReactNode {
  const id = usePathParam('id');
  // The last answer stays in view while another period loads, but must never stand under another customer's number.
  return <Account key={id} id={id} />;
}
