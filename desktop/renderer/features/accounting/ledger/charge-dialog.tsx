import { pick } from 'es-toolkit';
import type { ReactNode } from 'react';
import { useWatch } from 'react-hook-form';
import { ChargeInput, type AccountEntry } from '#common/api/accounting/ledger.ts';
import { formatDateTime, formatEuros } from '#common/domain/format.ts';
import { chargeKindLabels, type ChargeKind } from '#common/domain/ledger.ts';
import { addDays, localDateOf } from '#common/domain/time.ts';
import { isUnreachable } from '#common/errors.ts';
import {
  client,
  Facts,
  FieldRow,
  FormDialog,
  MoneyField,
  NumberField,
  openDialog,
  optionsOf,
  SelectField,
  TextField,
  useApiMutation,
  useConfirm,
  useSchemaForm,
  useTenantId,
  type Action,
} from '#desktop/renderer/kit.ts';

const EXAMPLES: Record<ChargeKind, string> = {
  usage: 'etwa Nutzung über die gebuchte Zeit hinaus',
  extra: 'etwa Endreinigung',
  cancellation: 'etwa Stornogebühr 50 %',
  deposit: 'etwa Kaution für den Schlüssel',
  dunning: 'etwa Mahngebühr',
};

/** The tax and the accounts of an income. `prefix` is the path to them in the form. */
export function IncomeFields({ prefix = '', hasBooking }: { prefix?: string; hasBooking: boolean }): ReactNode {
  const placeholder = hasBooking ? 'wie die Buchung' : undefined;
  return (
    <FieldRow>
      <NumberField name={`${prefix}taxRate`} unit="%" hint="Ist im Betrag enthalten." />
      <TextField name={`${prefix}budgetAccount`} placeholder={placeholder} />
      <TextField name={`${prefix}costCentre`} placeholder={placeholder} />
    </FieldRow>
  );
}

/** An account that is left empty is left out, so that the booking's applies. */
export const dropEmptyAccounts = <Values extends Pick<ChargeInput, 'budgetAccount' | 'costCentre'>>(
  values: Values,
): Values => ({
  ...values,
  budgetAccount: values.budgetAccount || undefined,
  costCentre: values.costCentre || undefined,
});

interface Props {
  name: string;
  target: { bookingId: string } | { customerId: string };
}

/** A customer has like charges all year, so only one of the last days is taken for a colleague's duplicate. */
const RECENT_DAYS = 7;

async function listAddedCharges(
  tenantId: string,
  target: Props['target'],
): Promise<Pick<AccountEntry, 'kind' | 'text' | 'amountEur' | 'time'>[]> {
  if ('bookingId' in target) {
    const charges = await client('GET /api/{tenantId}/bookings/{id}/charges', {
      params: { tenantId, id: target.bookingId },
    });
    return charges.map((charge) => ({ ...charge, time: charge.timePosted }));
  }
  const { entries } = await client('GET /api/{tenantId}/customers/{id}/account', {
    params: { tenantId, id: target.customerId },
    query: { from: addDays(localDateOf(Date.now()), -RECENT_DAYS) },
  });
  return entries.filter(({ type, isReversible }) => type === 'charge' && isReversible);
}

function ChargeDialog({ name, target, onClose }: Props & { onClose: () => void }): ReactNode {
  const params = { tenantId: useTenantId() };
  const form = useSchemaForm(ChargeInput, { values: { ...target, kind: 'extra', taxRate: 0 } });
  const kind = useWatch({ control: form.control, name: 'kind' });
  const hasBooking = 'bookingId' in target;
  const save = useApiMutation('POST /api/{tenantId}/charges', {
    success: ({ invoiceNumber }) =>
      `${chargeKindLabels[kind]} hinzugefügt${invoiceNumber ? ` und mit ${invoiceNumber} berechnet` : ''}`,
    failure: false,
  });
  const confirm = useConfirm();
  const buildBody = (values: ChargeInput): ChargeInput =>
    kind === 'deposit' ? { ...target, ...pick(values, ['kind', 'text', 'amountEur']) } : dropEmptyAccounts(values);

  /** Two clerks word one charge differently, so kind and amount decide. A second try would find its own. */
  async function isMeant({ amountEur }: ChargeInput): Promise<boolean> {
    if (isUnreachable(save.error)) return true;
    const added = await listAddedCharges(params.tenantId, target);
    const twin = added.findLast((charge) => charge.kind === kind && charge.amountEur === amountEur);
    if (!twin) return true;
    const message = `Am ${formatDateTime(twin.time)} Uhr wurde ${hasBooking ? 'zu dieser Buchung' : 'für diesen Kunden'} schon „${twin.text}“ über ${formatEuros(amountEur)} hinzugefügt.`;
    return confirm({
      title: 'Noch einmal berechnen?',
      message,
      confirm: 'Trotzdem hinzufügen',
      cancel: 'Nicht hinzufügen',
      intent: 'danger',
    });
  }

  return (
    <FormDialog
      title="Forderung hinzufügen"
      submitText="Hinzufügen"
      form={form}
      onClose={onClose}
      onSubmit={async (values) => (await isMeant(values)) && save.mutateAsync({ params, body: buildBody(values) })}
    >
      <Facts
        facts={[
          ['Kunde', name],
          ['Für', hasBooking && `Buchung ${target.bookingId}`],
        ]}
      />
      <FieldRow>
        <SelectField name="kind" options={optionsOf(chargeKindLabels)} />
        <MoneyField name="amountEur" isRequired />
      </FieldRow>
      <TextField name="text" placeholder={EXAMPLES[kind]} hint="Steht auf der Rechnung und im Kontoauszug." />
      {kind !== 'deposit' && <IncomeFields hasBooking={hasBooking} />}
      <span className="muted">
        {kind === 'deposit' && 'Eine Kaution wird nur verwahrt und ist keine Einnahme. '}
        Die Forderung wird abgerechnet wie die Buchungen dieses Kunden, also sofort oder mit der nächsten
        Sammelrechnung.
        {hasBooking && ' Der Preis der Buchung ändert sich nicht.'}
      </span>
    </FormDialog>
  );
}

export const offerCharge = (props: Props): Action => ({
  label: 'Forderung hinzufügen',
  icon: 'plus',
  run: () => openDialog((onClose) => <ChargeDialog {...props} onClose={onClose} />),
});
