import type { ReactNode } from 'react';
import { useWatch } from 'react-hook-form';
import { WriteOff } from '#common/api/accounting/ledger.ts';
import { formatEuros } from '#common/domain/format.ts';
import { paymentKindLabels } from '#common/domain/ledger.ts';
import {
  Facts,
  FieldRow,
  FormDialog,
  MoneyField,
  openDialog,
  SelectField,
  TextField,
  useApiMutation,
  useSchemaForm,
  useTenantId,
  type Action,
} from '#desktop/renderer/kit.ts';
import { yieldToNewAmount, type Claim } from './claim.ts';

const KINDS = {
  writeOff: { verb: 'Niederschlagen', hint: 'Die Forderung ist nicht einzutreiben.' },
  waiver: { verb: 'Erlassen', hint: 'Sie verzichten auf die Forderung.' },
};

const options = (['writeOff', 'waiver'] as const).map((value) => ({ value, label: paymentKindLabels[value] }));

function WriteOffDialog({ claim, onClose }: { claim: Claim; onClose: () => void }): ReactNode {
  const { balanceEur } = claim;
  const params = { tenantId: useTenantId() };
  const form = useSchemaForm(WriteOff, {
    values: { ...claim.claims, expectedBalanceEur: balanceEur, amountEur: balanceEur, kind: 'writeOff' },
    check: ({ amountEur = 0 }) => ({
      amountEur: amountEur > balanceEur && `Offen sind nur ${formatEuros(balanceEur)}.`,
    }),
  });
  const { verb, hint } = KINDS[useWatch({ control: form.control, name: 'kind' })];
  const save = useApiMutation('POST /api/{tenantId}/ledger/write-off', {
    success: ({ kind }) => `${paymentKindLabels[kind]} erfasst`,
    failure: false,
  });
  return (
    <FormDialog
      title="Forderung ausbuchen"
      submitText={verb}
      intent="danger"
      form={form}
      onClose={onClose}
      onSubmit={(body) => yieldToNewAmount(save.mutateAsync({ params, body }))}
    >
      <Facts
        facts={[
          ['Kunde', claim.name],
          ['Für', claim.subject],
          ['Offen', formatEuros(balanceEur)],
        ]}
      />
      <FieldRow>
        <SelectField name="kind" options={options} hint={hint} />
        <MoneyField name="amountEur" />
      </FieldRow>
      <TextField name="reason" hint="Steht im Kontoauszug des Kunden." />
      <span className="muted">
        Der Betrag gilt als ausgeglichen und wird nicht mehr angemahnt. Die Rechnung bleibt bestehen.
      </span>
    </FormDialog>
  );
}

export const offerWriteOff = (claim: Claim): Action => ({
  label: 'Niederschlagen oder erlassen',
  icon: 'disable',
  run: () => openDialog((onClose) => <WriteOffDialog {...{ claim, onClose }} />),
});
