import { useState, type ReactNode } from 'react';
import type { Customer } from '#common/api/people/customers.ts';
import { bookerNameOf } from '#common/domain/names.ts';
import { SuggestInput } from '#desktop/renderer/components/form/suggest-input.tsx';
import { useApi, useDebounced, useTenantId } from '#desktop/renderer/kit.ts';

const MOST_SUGGESTIONS = 20;

interface Props {
  label: string;
  exceptId?: string;
  onPick: (customer: Customer) => void;
}

export function CustomerSearch({ label, exceptId, onPick }: Props): ReactNode {
  const [typed, setTyped] = useState('');
  const search = useDebounced(typed);
  const found = useApi('GET /api/{tenantId}/customers', {
    params: { tenantId: useTenantId() },
    query: { search, limit: MOST_SUGGESTIONS, count: false },
  });
  // A quick Enter must not pick a match of what was typed before.
  const matches = search === typed ? found.data : undefined;
  return (
    <SuggestInput
      {...{ label, onPick }}
      placeholder={`${label}...`}
      icon="search"
      search={typed}
      onSearch={setTyped}
      items={matches?.filter(({ id }) => id !== exceptId) ?? []}
      emptyText={matches ? undefined : found.isError ? 'Die Suche ist fehlgeschlagen.' : 'Daten werden geladen...'}
      describe={(customer) => ({
        text: bookerNameOf(customer),
        hint: [customer.company && customer.name, customer.mail, customer.id].filter(Boolean).join(' · '),
      })}
    />
  );
}
