import type { ReactNode } from 'react';
import { useWatch } from 'react-hook-form';
import { PaymentInput } from '#common/api/accounting/ledger.ts';
import { isTillMethod } from '#common/domain/box-office.ts';
import { formatEuros } from '#common/domain/format.ts';
import { formatCents, toCents } from '#common/domain/money.ts';
import { paymentMethodLabels } from '#common/domain/payment-methods.ts';
import {
  DateField,
  Facts,
  FieldRow,
  FormDialog,
  MoneyField,
  openDialog,
  optionsOf,
  SelectField,
  SwitchField,
  TextField,
  useApiMutation,
  useCapability,
  useSchemaForm,
  useTenantId,
  useToday,
} from '#desktop/renderer/kit.ts';
import { yieldToNewAmount, type Claim } from './claim.ts';

const RECEIPT = 'Der Zahlungsbeleg wird sofort ausgestellt und, wenn eine Adresse bekannt ist, per E-Mail gesendet.';

const FROM_TILL = 'Haben Sie für diese Tickets eine Abendkasse geöffnet, steht die Erstattung auf deren Abrechnung.';

const WORDS = {
  payment: { noun: 'Zahlung', due: 'Offen', note: RECEIPT },
  advance: {
    noun: 'Vorauszahlung',
    due: 'Offen',
    note: `Sie begleicht von selbst, was offen ist, und danach die nächsten Forderungen. ${RECEIPT}`,
  },
  refund: {
    noun: 'Erstattung',
    due: 'Zu erstatten',
    note: 'Hier wird nur gebucht, kein Geld überwiesen. Eine irrtümlich erfasste Zahlung erstatten Sie nicht, sondern nehmen sie zurück.',
  },
};

type Purpose = keyof typeof WORDS;

interface Props {
  purpose: Purpose;
  claim: Claim;
  dueEur: number;
  onClose: () => void;
}

function PaymentDialog({ purpose, claim, dueEur, onClose }: Props): ReactNode {
  const { noun, due, note } = WORDS[purpose];
  const params = { tenantId: useTenantId() };
  const today = useToday();
  const form = useSchemaForm(PaymentInput, {
    values: {
      ...claim.claims,
      isRefund: purpose === 'refund',
      expectedBalanceEur: claim.balanceEur,
      amountEur: (purpose !== 'advance' && dueEur) || undefined,
      date: today,
      method: 'TRANSFER',
    },
  });
  const amountEur: unknown = useWatch({ control: form.control, name: 'amountEur' });
  const method = useWatch({ control: form.control, name: 'method' });
  const mayLeaveTill = useCapability('boxOffice') && purpose === 'refund' && isTillMethod(method);
  const rest = typeof amountEur === 'number' ? toCents(dueEur) - toCents(amountEur) : 0;
  const excess = {
    payment: false,
    advance: `${formatCents(-rest)} bleiben als Guthaben.`,
    refund: `${formatCents(-rest)} mehr, als zu erstatten sind.`,
  }[purpose];
  const save = useApiMutation('POST /api/{tenantId}/ledger', { success: `${noun} erfasst`, failure: false });

  return (
    <FormDialog
      title={`${noun} erfassen`}
      submitText="Erfassen"
      form={form}
      onClose={onClose}
      onSubmit={(body) => yieldToNewAmount(save.mutateAsync({ params, body }))}
    >
      <Facts
        facts={[
          ['Kunde', claim.name],
          ['Für', claim.subject],
          [due, formatEuros(dueEur)],
        ]}
      />
      <FieldRow>
        <MoneyField
          name="amountEur"
          isRequired
          hint={rest > 0 ? `Es bleiben ${formatCents(rest)}.` : rest < 0 && excess}
        />
        <DateField name="date" isRequired max={today} />
        <SelectField name="method" options={optionsOf(paymentMethodLabels)} />
      </FieldRow>
      {rest < 0 && purpose === 'payment' && (
        <SwitchField
          name="allowsOverpayment"
          isCheckbox
          hint={`${formatCents(-rest)} stehen dann zur Erstattung an.`}
        />
      )}
      <TextField name="reference" placeholder="etwa die Nummer des Kontoauszugs" />
      <span className="muted">
        {note} {mayLeaveTill && FROM_TILL}
      </span>
    </FormDialog>
  );
}

export const openPayment = (
  purpose: Purpose,
  claim: Claim,
  dueEur = Math.max(0, purpose === 'refund' ? -claim.balanceEur : claim.balanceEur),
): void => openDialog((onClose) => <PaymentDialog {...{ purpose, claim, dueEur, onClose }} />);
