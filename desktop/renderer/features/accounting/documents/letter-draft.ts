import { pick } from 'es-toolkit';
import { useWatch } from 'react-hook-form';
import { LetterDraft } from '#common/api/accounting/documents.ts';
import type { TenantInput } from '#common/api/people/tenants.ts';
import { useDebounced } from '#desktop/renderer/kit.ts';

const FIELDS = Object.keys(LetterDraft.properties) as (keyof LetterDraft & keyof TenantInput)[];
const BANK_FIELDS = ['bank', 'iban', 'bic', 'accountHolder', 'daysUntilPaymentDue'] as const;

/** What the tenant form says about documents, once the typing has paused. */
export function useLetterDraft(tenantId: string | undefined): LetterDraft {
  const values = useWatch() as TenantInput;
  const invoice = values.applications?.find(({ id }) => id === 'invoice');
  const draft = { ...pick(values, FIELDS), id: tenantId ?? null, bank: invoice && pick(invoice, BANK_FIELDS) };
  return JSON.parse(useDebounced(JSON.stringify(draft), 500)) as LetterDraft;
}
