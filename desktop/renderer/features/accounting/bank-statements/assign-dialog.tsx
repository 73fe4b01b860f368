import { Button } from '@blueprintjs/core';
import { sumBy } from 'es-toolkit';
import { useRef, useState, type ReactNode } from 'react';
import { useFieldArray, useWatch } from 'react-hook-form';
import { Assignment, type BankEntry } from '#common/api/accounting/bank-statements.ts';
import type { OpenItem } from '#common/api/accounting/open-items.ts';
import { formatDate, formatEuros } from '#common/domain/format.ts';
import { formatCents, toCents, toEuros } from '#common/domain/money.ts';
import { bookerNameOf } from '#common/domain/names.ts';
import { problemOf } from '#common/errors.ts';
import { SuggestInput } from '#desktop/renderer/components/form/suggest-input.tsx';
import { CustomerSearch } from '#desktop/renderer/features/people/customers/customer-search.tsx';
import {
  client,
  Facts,
  FormDialog,
  MoneyField,
  openDialog,
  SwitchField,
  useApi,
  useApiMutation,
  useDebounced,
  usePermissions,
  useSchemaForm,
  useTenantId,
} from '#desktop/renderer/kit.ts';

const MOST_SUGGESTIONS = 30;
const MOST_ITEMS = 500;

type Share = Assignment['shares'][number];

const nameItem = ({ invoiceNumber, bookingIds, text }: OpenItem): string => invoiceNumber ?? bookingIds[0] ?? text;

interface SearchProps {
  isRefund: boolean;
  exceptIds: (string | undefined)[];
  onPick: (item: OpenItem) => void;
}

function ItemSearch({ isRefund, exceptIds, onPick }: SearchProps): ReactNode {
  const [typed, setTyped] = useState('');
  const search = useDebounced(typed);
  const found = useApi('GET /api/{tenantId}/open-items', {
    params: { tenantId: useTenantId() },
    query: { search, status: isRefund ? 'refund' : undefined, limit: MOST_SUGGESTIONS, count: false },
  });
  // A quick Enter must not pick a match of what was typed before.
  const matches = search === typed ? found.data : undefined;
  const label = isRefund ? 'Guthaben suchen' : 'Offenen Posten suchen';
  return (
    <SuggestInput
      {...{ label, onPick }}
      placeholder={`${label}...`}
      icon="search"
      search={typed}
      onSearch={setTyped}
      items={matches?.filter(({ id, balanceEur }) => balanceEur < 0 === isRefund && !exceptIds.includes(id)) ?? []}
      emptyText={matches ? undefined : found.isError ? 'Die Suche ist fehlgeschlagen.' : 'Daten werden geladen...'}
      describe={(item) => ({ text: item.name, hint: `${nameItem(item)} · ${formatEuros(Math.abs(item.balanceEur))}` })}
    />
  );
}

function explainShare({ amountEur, expectedBalanceEur }: Partial<Share> = {}): string {
  if (expectedBalanceEur === undefined) return 'Vorauszahlung: Sie begleicht die offenen und die nächsten Forderungen.';
  const open = Math.abs(toCents(expectedBalanceEur));
  const rest = open - (typeof amountEur === 'number' ? toCents(amountEur) : 0);
  if (rest < 0 && expectedBalanceEur > 0)
    return `Offen sind ${formatCents(open)}; ${formatCents(-rest)} werden zum Guthaben.`;
  return rest > 0
    ? `Offen sind ${formatCents(open)}; es bleiben ${formatCents(rest)}.`
    : `Offen sind ${formatCents(open)}.`;
}

function AssignDialog({
  entry,
  onDone,
  onClose,
}: {
  entry: BankEntry;
  onDone: () => void;
  onClose: () => void;
}): ReactNode {
  const params = { tenantId: useTenantId(), id: entry.id };
  const form = useSchemaForm(Assignment, { values: { shares: [], setsRestAside: false } });
  const { fields, append, remove, replace } = useFieldArray({ control: form.control, name: 'shares' });
  const shares = useWatch({ control: form.control, name: 'shares' });
  const [titles, setTitles] = useState<Record<string, string>>({});
  const customerIds = useRef(new Set<string>());
  const assign = useApiMutation('POST /api/{tenantId}/bank-entries/{id}/assign', {
    success: 'Umsatz gebucht',
    failure: false,
  });
  const isRefund = entry.amountEur < 0;
  const readsCustomers = usePermissions().may('manageBookings', 'read');
  const rest =
    Math.abs(toCents(entry.amountEur)) -
    sumBy(shares, ({ amountEur }) => (typeof amountEur === 'number' ? toCents(amountEur) : 0));

  function add(key: string, title: string, share: Omit<Share, 'amountEur'>): void {
    const open = share.expectedBalanceEur === undefined ? rest : Math.abs(toCents(share.expectedBalanceEur));
    setTitles({ ...titles, [key]: title });
    append({ ...share, amountEur: toEuros(rest > 0 ? Math.min(rest, open) : open) });
  }

  /** A share follows what is open on its item now, and goes if that is nothing. */
  async function renewShares(): Promise<void> {
    const load = (customerId: string): Promise<OpenItem[]> =>
      client('GET /api/{tenantId}/open-items', { params, query: { customerId, limit: MOST_ITEMS, count: false } });
    const items = (await Promise.all([...customerIds.current].map(load))).flat();
    replace(
      form.getValues('shares').flatMap((share) => {
        if (!share.itemId) return share;
        const item = items.find(({ id }) => id === share.itemId);
        return item ? { ...share, expectedBalanceEur: item.balanceEur } : [];
      }),
    );
  }

  async function submit(body: Assignment): Promise<void> {
    try {
      await assign.mutateAsync({ params, body });
      onDone();
    } catch (error) {
      if (problemOf(error).code === 'entity.stale') await renewShares();
      throw error;
    }
  }

  return (
    <FormDialog
      title="Umsatz zuordnen"
      size="large"
      submitText="Buchen"
      form={form}
      onClose={onClose}
      onSubmit={submit}
      footer={
        <output>
          {rest === 0
            ? 'Alles zugeordnet'
            : rest > 0
              ? `Noch ${formatCents(rest)} zuzuordnen`
              : `${formatCents(-rest)} zu viel`}
        </output>
      }
    >
      <Facts
        facts={[
          [isRefund ? 'An' : 'Von', entry.name],
          ['Verwendungszweck', entry.purpose],
          ['Betrag', `${formatEuros(entry.amountEur)} am ${formatDate(entry.date)}`],
        ]}
      />
      <div className="bank-searches">
        <ItemSearch
          isRefund={isRefund}
          exceptIds={shares.map(({ itemId }) => itemId)}
          onPick={(item) => {
            customerIds.current.add(item.customerId);
            add(item.id, `${item.name}, ${nameItem(item)}`, { itemId: item.id, expectedBalanceEur: item.balanceEur });
          }}
        />
        {!isRefund && readsCustomers && (
          <CustomerSearch
            label="Oder als Vorauszahlung: Kunde suchen"
            onPick={(customer) =>
              add(customer.id, `${bookerNameOf(customer)}, ${customer.id}`, { customerId: customer.id })
            }
          />
        )}
      </div>
      {fields.length === 0 && (
        <span className="muted">Wählen Sie einen Posten, oder mehrere, um den Betrag aufzuteilen.</span>
      )}
      {fields.map((field, index) => {
        const title = titles[field.itemId ?? field.customerId ?? ''];
        return (
          <div key={field.id} role="group" aria-label={title} className="bank-share">
            <div>
              <strong>{title}</strong>
              <div className="muted">{explainShare(shares[index])}</div>
            </div>
            <MoneyField name={`shares.${index}.amountEur`} />
            <Button variant="minimal" icon="cross" aria-label="Anteil entfernen" onClick={() => remove(index)} />
          </div>
        );
      })}
      {fields.length > 0 && rest > 0 && (
        <SwitchField
          name="setsRestAside"
          isCheckbox
          hint={`${formatCents(rest)} gehören nicht hierher und werden nicht gebucht.`}
        />
      )}
    </FormDialog>
  );
}

export const openAssignment = (entry: BankEntry, onDone: () => void): void =>
  openDialog((onClose) => <AssignDialog {...{ entry, onDone, onClose }} />);
