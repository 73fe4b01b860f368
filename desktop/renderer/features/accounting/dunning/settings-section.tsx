import type { ReactNode } from 'react';
import { useWatch } from 'react-hook-form';
import type { Tenant } from '#common/api/people/tenants.ts';
import { ListField } from '#desktop/renderer/components/form/list-field.tsx';
import type { TenantSection } from '#desktop/renderer/features/people/tenants/slots.ts';
import { FieldRow, MoneyField, NumberField, SwitchField, TextAreaField, TextField } from '#desktop/renderer/kit.ts';

const newLevel = (): object => ({
  title: 'Mahnung',
  text: '',
  daysAfter: 4,
  daysToPay: 10,
  feeEur: 0,
  isByLetter: false,
});

function DunningFields(): ReactNode {
  const treasuryDuns = useWatch<Tenant, 'treasuryDuns'>({ name: 'treasuryDuns' });
  return (
    <>
      <SwitchField name="treasuryDuns" hint="Dann geht von hier weder eine Erinnerung noch eine Mahnung hinaus." />
      {!treasuryDuns && (
        <>
          <ListField name="dunningLevels" noun="Mahnstufe" newEntry={newLevel}>
            {(path) => (
              <>
                <FieldRow>
                  <TextField name={`${path}.title`} />
                  <MoneyField name={`${path}.feeEur`} />
                </FieldRow>
                <FieldRow>
                  <NumberField name={`${path}.daysAfter`} />
                  <NumberField name={`${path}.daysToPay`} />
                </FieldRow>
                <TextAreaField
                  name={`${path}.text`}
                  hint="Er folgt auf die Anrede. Rechnung, Beträge und Frist stehen darunter."
                />
                <SwitchField name={`${path}.isByLetter`} isCheckbox />
              </>
            )}
          </ListField>
          <TextField name="dunningBudgetAccount" hint="Leer gilt die der gemahnten Rechnung." />
        </>
      )}
    </>
  );
}

export const dunningSection: TenantSection = {
  title: 'Mahnungen',
  description:
    'Gemahnt wird nur, wenn Sie unter „Kasse“ einen Lauf starten. Tragen Sie Gebühren ein, wie Ihre Satzung sie vorsieht.',
  isPageOnly: true,
  isNeeded: ({ capabilities = [], treasuryDuns = false }) => capabilities.includes('treasury') || treasuryDuns,
  Content: DunningFields,
};
