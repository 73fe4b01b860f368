import type { ReactNode } from 'react';
import { useWatch } from 'react-hook-form';
import { PaymentInput } from '#common/api/accounting/open-items.ts';
import { formatCount, formatEuros } from '#common/domain/format.ts';
import { paymentMethodLabels } from '#common/domain/payment-methods.ts';
import { problemOf } from '#common/errors.ts';
import {
  DateField,
  Facts,
  FieldRow,
  FormDialog,
  MoneyField,
  optionsOf,
  SelectField,
  SwitchField,
  TextField,
  toast,
  useApiMutation,
  useSchemaForm,
  useTenantId,
  useToday,
} from '#desktop/renderer/kit.ts';

export interface Settlement {
  name: string;
  bookingIds: string[];
  /** Below 0 where money is due back. */
  balanceEur: number;
  isRefund: boolean;
}

export function PaymentDialog({ settlement, onClose }: { settlement: Settlement; onClose: () => void }): ReactNode {
  const { name, bookingIds, balanceEur, isRefund } = settlement;
  const params = { tenantId: useTenantId() };
  const today = useToday();
  const dueEur = Math.max(0, isRefund ? -balanceEur : balanceEur);
  const form = useSchemaForm(PaymentInput, {
    values: {
      bookingIds,
      isRefund,
      expectedBalanceEur: balanceEur,
      amountEur: dueEur || undefined,
      date: today,
      method: 'TRANSFER',
    },
  });
  const amountEur: unknown = useWatch({ control: form.control, name: 'amountEur' });
  const rest = typeof amountEur === 'number' ? dueEur - amountEur : 0;
  const noun = isRefund ? 'Erstattung' : 'Zahlung';
  const save = useApiMutation('POST /api/{tenantId}/ledger', { success: `${noun} erfasst`, failure: false });

  /** Once the open amount has changed no retry can succeed, so the dialog makes way for the new one. */
  async function record(body: PaymentInput): Promise<void> {
    try {
      await save.mutateAsync({ params, body });
    } catch (error) {
      if (problemOf(error).code !== 'booking.wrongState') throw error;
      toast.problem(error, 'Bitte prüfen Sie zuerst die erfassten Zahlungen.');
    }
  }

  return (
    <FormDialog title={`${noun} erfassen`} submitText="Erfassen" form={form} onClose={onClose} onSubmit={record}>
      <Facts
        facts={[
          ['Kunde', name],
          [
            'Für',
            bookingIds.length > 1
              ? `${formatCount(bookingIds.length, 'Buchung', 'Buchungen')}, die früheste zuerst`
              : `Buchung ${bookingIds.join()}`,
          ],
          [isRefund ? 'Zu erstatten' : 'Offen', formatEuros(dueEur)],
        ]}
      />
      <FieldRow>
        <MoneyField name="amountEur" isRequired hint={rest > 0 && `Es bleiben ${formatEuros(rest)}.`} />
        <DateField name="date" isRequired max={today} />
        <SelectField name="method" options={optionsOf(paymentMethodLabels)} />
      </FieldRow>
      {rest < 0 && !isRefund && (
        <SwitchField
          name="allowsOverpayment"
          isCheckbox
          hint={`${formatEuros(-rest)} stehen dann zur Erstattung an.`}
        />
      )}
      <TextField name="reference" placeholder="etwa die Nummer des Kontoauszugs" />
      <span className="muted">
        {isRefund
          ? 'Hier wird nur gebucht, kein Geld überwiesen. Der Zahlungsbeleg wird storniert.'
          : 'Der Zahlungsbeleg wird sofort ausgestellt und, wenn eine Adresse bekannt ist, per E-Mail gesendet.'}
      </span>
    </FormDialog>
  );
}
