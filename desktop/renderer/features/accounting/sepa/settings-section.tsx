import type { ReactNode } from 'react';
import type { TenantSection } from '#desktop/renderer/features/people/tenants/slots.ts';
import { FieldRow, NumberField, TextField } from '#desktop/renderer/kit.ts';

function DirectDebitFields(): ReactNode {
  return (
    <FieldRow>
      <TextField
        name="creditorId"
        placeholder="etwa: DE98ZZZ09999999999"
        hint="Die Bundesbank vergibt sie; Ihre Kasse kennt sie."
      />
      <NumberField name="debitNoticeDays" hint="Weniger als 14 Tage müssen mit den Kunden vereinbart sein." />
    </FieldRow>
  );
}

export const directDebitSection: TenantSection = {
  title: 'Lastschrift',
  description:
    'Neue Rechnungen an Kunden mit Mandat kündigen die Abbuchung an. Das Geld geht auf das Konto unter „Rechnung“.',
  isPageOnly: true,
  isNeeded: ({ capabilities = [], creditorId }) => capabilities.includes('treasury') || Boolean(creditorId),
  Content: DirectDebitFields,
};
