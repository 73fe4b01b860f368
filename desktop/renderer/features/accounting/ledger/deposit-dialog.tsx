import { Switch } from '@blueprintjs/core';
import { useState, type ReactNode } from 'react';
import { useWatch } from 'react-hook-form';
import { DepositRelease, type Charge } from '#common/api/accounting/ledger.ts';
import { formatEuros } from '#common/domain/format.ts';
import { formatCents, toCents, toEuros } from '#common/domain/money.ts';
import { paymentMethodLabels } from '#common/domain/payment-methods.ts';
import { problemOf } from '#common/errors.ts';
import {
  DateField,
  Facts,
  FieldRow,
  FormDialog,
  MoneyField,
  openDialog,
  optionsOf,
  SelectField,
  TextField,
  toast,
  useApi,
  useApiMutation,
  useSchemaForm,
  useTenantId,
  useToday,
  type Action,
} from '#desktop/renderer/kit.ts';
import { dropEmptyAccounts, IncomeFields } from './charge-dialog.tsx';
import { yieldToNewAmount } from './claim.ts';

function DepositDialog({ deposit, onClose }: { deposit: Charge; onClose: () => void }): ReactNode {
  const { id, text, heldEur, bookingId } = deposit;
  const params = { tenantId: useTenantId(), id };
  const today = useToday();
  const usualPayout = { date: today, method: 'TRANSFER' } as const;
  const form = useSchemaForm(DepositRelease, { values: { expectedHeldEur: heldEur, payout: usualPayout } });
  const [keep, payout] = useWatch({ control: form.control, name: ['keep', 'payout'] });
  const keptEur: unknown = keep?.amountEur;
  // Only the server knows what else the deposit has to settle. It also names the rest when it refuses another.
  const preview = useApi('POST /api/{tenantId}/charges/{id}/release', { params, query: { simulate: true }, body: {} });
  const free = toCents(preview.data?.refundEur ?? heldEur);
  const unkept = free - (typeof keptEur === 'number' ? toCents(keptEur) : 0);
  const [named, setNamed] = useState<{ unkept: number; rest: number }>();
  const rest = named?.unkept === unkept ? named.rest : unkept;
  const release = useApiMutation('POST /api/{tenantId}/charges/{id}/release', { failure: false });

  /** A part that is switched off leaves the values together with its fields. */
  const change = (part: object): void =>
    form.reset({ expectedHeldEur: heldEur, ...form.getValues(), ...part }, { keepDefaultValues: true });

  async function save(values: DepositRelease): Promise<void> {
    const expectedRefundEur = values.payout && toEuros(Math.max(0, rest));
    const body = { ...values, expectedRefundEur, keep: values.keep && dropEmptyAccounts(values.keep) };
    const { refundEur } = await release.mutateAsync({ params, body });
    const outcome = `${formatEuros(refundEur)} ${body.payout ? 'sind als ausgezahlt erfasst' : 'stehen zur Erstattung an'}.`;
    toast.success('Kaution abgerechnet', refundEur > 0 ? outcome : undefined);
  }

  async function submit(values: DepositRelease): Promise<void> {
    const saving = save(values);
    await saving.catch((error: unknown) => {
      const { refundEur } = problemOf(error);
      if (refundEur === undefined) return yieldToNewAmount(saving);
      setNamed({ unkept, rest: toCents(refundEur) });
      throw error;
    });
  }

  return (
    <FormDialog
      title="Kaution abrechnen"
      submitText="Abrechnen"
      footer={<strong>{rest < 0 ? `Nachforderung: ${formatCents(-rest)}` : `Rest: ${formatCents(rest)}`}</strong>}
      form={form}
      onClose={onClose}
      onSubmit={submit}
    >
      <Facts
        facts={[
          ['Kaution', text],
          ['Für', bookingId && `Buchung ${bookingId}`],
          ['Verwahrt', formatEuros(heldEur)],
          ['Begleicht offene Forderungen', free < toCents(heldEur) && formatCents(toCents(heldEur) - free)],
        ]}
      />
      <div className="field">
        <Switch
          label="Einen Betrag einbehalten"
          checked={Boolean(keep)}
          onChange={({ target }) => change({ keep: target.checked ? { text: '', taxRate: 0 } : undefined })}
        />
      </div>
      {keep && (
        <>
          <FieldRow>
            <TextField name="keep.text" placeholder="etwa Schaden am Parkett" />
            <MoneyField name="keep.amountEur" isRequired />
          </FieldRow>
          <IncomeFields prefix="keep." hasBooking={bookingId !== null} />
        </>
      )}
      <div className="field">
        <Switch
          label="Den Rest als ausgezahlt erfassen"
          checked={Boolean(payout)}
          onChange={({ target }) => change({ payout: target.checked ? usualPayout : undefined })}
        />
      </div>
      {payout && (
        <FieldRow>
          <DateField name="payout.date" isRequired max={today} />
          <SelectField name="payout.method" options={optionsOf(paymentMethodLabels)} />
        </FieldRow>
      )}
      <span className="muted">
        {payout
          ? 'Hier wird nur gebucht, kein Geld überwiesen.'
          : 'Der Rest steht dann unter „Offene Posten“ zur Erstattung an.'}
      </span>
    </FormDialog>
  );
}

export const offerDepositRelease = (deposit: Charge): Action | false =>
  deposit.heldEur > 0 && {
    label: 'Kaution abrechnen',
    icon: 'unlock',
    run: () => openDialog((onClose) => <DepositDialog {...{ deposit, onClose }} />),
  };
