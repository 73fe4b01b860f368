import type { ReactNode } from 'react';
import { useWatch } from 'react-hook-form';
import type { FeeGroup } from '#common/api/offers/fees.ts';
import { useApi } from '../app/api.ts';
import { useCapability, useTenantId } from '../app/session.ts';
import { SelectField } from './form/fields.tsx';

export const useFeeGroups = (enabled = true): FeeGroup[] =>
  useApi('GET /api/{tenantId}/fee-groups', { params: { tenantId: useTenantId() } }, { enabled }).data ?? [];

export const useFeeGroupName = (id: string | null | undefined): string | undefined =>
  useFeeGroups(Boolean(id)).find((group) => group.id === id)?.name;

/** The `feeGroupId` of a customer, a booking or a series. A tenant without fee groups does not see it. */
export function FeeGroupField({ emptyLabel, hint }: { emptyLabel: string; hint?: string }): ReactNode {
  const isSet = Boolean(useWatch({ name: 'feeGroupId' }));
  const groups = useFeeGroups(useCapability('fees') || isSet);
  if (groups.length === 0) return null;
  const options = groups.map(({ id, name }) => ({ value: id, label: name }));
  return <SelectField name="feeGroupId" label="Tarifgruppe" isRequired={false} {...{ options, emptyLabel, hint }} />;
}
