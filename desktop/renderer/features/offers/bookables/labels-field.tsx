import type { ReactNode } from 'react';
import { MAX_LABEL_LENGTH } from '#common/api/offers/bookables.ts';
import { useApi, usePermissions, useTenantId, type FieldProps } from '#desktop/renderer/kit.ts';
import { ChoiceField } from './choice-field.tsx';

export const noLabelsTexts = { tags: 'Keine Tags angelegt', flags: 'Keine Flags angelegt' };

interface LabelsProps extends FieldProps {
  of: 'bookables' | 'events';
  kind: 'tags' | 'flags';
}

/** Tags or flags. Owners can type new ones; everyone else chooses from those in use. */
export function LabelsField({ of, kind, ...field }: LabelsProps): ReactNode {
  const inUse = useApi(`GET /api/{tenantId}/${of}/_meta/${kind}`, { params: { tenantId: useTenantId() } });
  const { isTenantOwner } = usePermissions();
  return (
    <ChoiceField
      {...field}
      known={inUse.data ?? []}
      mayAdd={isTenantOwner}
      maxLength={MAX_LABEL_LENGTH}
      emptyText={noLabelsTexts[kind]}
    />
  );
}
