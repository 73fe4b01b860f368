import type { ReactNode } from 'react';
import { useWatch } from 'react-hook-form';
import type { Tenant } from '#common/api/people/tenants.ts';
import { contractPlaceholders, USUAL_CONTRACT_TITLE } from '#common/domain/lettings.ts';
import { TemplateField } from '#desktop/renderer/features/accounting/documents/template-editor.tsx';
import type { TenantSection } from '#desktop/renderer/features/people/tenants/slots.ts';
import { client, FieldRow, NumberField, TextField, useApi, useDebounced, useTenantId } from '#desktop/renderer/kit.ts';

function LettingFields(): ReactNode {
  const params = { tenantId: useTenantId() };
  const [contractTitle, typed] = useWatch<Tenant, ['contractTitle', 'contractTemplate']>({
    name: ['contractTitle', 'contractTemplate'],
  });
  const body = { contractTitle, contractTemplate: useDebounced(typed, 500) };
  const template = useApi('GET /api/{tenantId}/lettings/template', { params });
  const load = (signal: AbortSignal): Promise<Response> =>
    client.raw('POST /api/{tenantId}/lettings/template/preview', { params, body, signal });
  return (
    <>
      <FieldRow>
        <TextField
          name="contractTitle"
          placeholder={USUAL_CONTRACT_TITLE}
          hint="Etwa Mietvertrag oder Nutzungserlaubnis."
        />
        <TemplateField
          name="contractTemplate"
          placeholders={contractPlaceholders}
          builtIn={{ ...template, data: template.data?.html }}
          sample={{ draft: body, load }}
        />
      </FieldRow>
      <NumberField
        name="daysDueBeforeUse"
        unit="Tage"
        hint="Mit 14 ist eine Feier im Juni zwei Wochen vorher zu bezahlen, auch wenn die Rechnung im Januar kommt. Das gilt für alle Buchungen; das übliche Zahlungsziel bleibt immer."
      />
    </>
  );
}

export const lettingsSection: TenantSection = {
  title: 'Vermietungen',
  description: 'Die Standardvorlage ist ein Anfang. Bitte gleichen Sie sie mit Ihrer Benutzungsordnung ab.',
  isPageOnly: true,
  isNeeded: ({ capabilities = [], daysDueBeforeUse = null }) =>
    capabilities.includes('lettings') || daysDueBeforeUse !== null,
  Content: LettingFields,
};
