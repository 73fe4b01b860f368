import type { ReactNode } from 'react';
import { Reversal, type AccountEntry, type Charge, type Payment } from '#common/api/accounting/ledger.ts';
import { formatDate, formatEuros } from '#common/domain/format.ts';
import { chargeKindLabels, paymentKindLabels } from '#common/domain/ledger.ts';
import {
  Facts,
  FormDialog,
  openDialog,
  TextField,
  useApiMutation,
  useSchemaForm,
  useTenantId,
  type Action,
} from '#desktop/renderer/kit.ts';

type Entry = Pick<AccountEntry, 'id' | 'type' | 'kind' | 'isReversible' | 'time' | 'text' | 'amountEur'>;

export const entryKindLabels = { ...chargeKindLabels, ...paymentKindLabels };

const ROUTES = {
  charge: 'POST /api/{tenantId}/charges/{id}/reverse',
  payment: 'POST /api/{tenantId}/ledger/{id}/reverse',
} as const;

const CONSEQUENCES: Partial<Record<Entry['kind'], string>> = {
  payment:
    'Die ganze Zahlung gilt als nie eingegangen, auch wo sie andere Buchungen beglichen hat. Ihr Zahlungsbeleg wird storniert. Geht Geld an den Kunden zurück, erfassen Sie stattdessen eine Erstattung.',
  refund: 'Die ganze Erstattung gilt als nie ausgezahlt, und das Geld steht dem Kunden wieder zu.',
  writeOff: 'Die Forderung ist danach wieder offen.',
  waiver: 'Die Forderung ist danach wieder offen.',
};

const OF_CHARGE =
  'Steht sie auf einer Rechnung, entsteht eine Stornorechnung. Was dafür gezahlt wurde, bleibt dem Kunden gutgeschrieben.';

const nameEntry = ({ type, kind }: Entry): string => (type === 'charge' ? 'Forderung' : entryKindLabels[kind]);

function ReversalDialog({ entry, onClose }: { entry: Entry; onClose: () => void }): ReactNode {
  const params = { tenantId: useTenantId(), id: entry.id };
  const form = useSchemaForm(Reversal, { values: { reason: '' } });
  const noun = nameEntry(entry);
  const reverse = useApiMutation(ROUTES[entry.type], { success: `${noun} zurückgenommen`, failure: false });
  return (
    <FormDialog
      title={`${noun} zurücknehmen`}
      size="small"
      submitText="Zurücknehmen"
      intent="danger"
      form={form}
      onClose={onClose}
      onSubmit={(body) => reverse.mutateAsync({ params, body })}
    >
      <Facts
        facts={[
          [noun, entry.text],
          ['Vom', formatDate(entry.time)],
          ['Betrag', formatEuros(Math.abs(entry.amountEur))],
        ]}
      />
      <TextField name="reason" hint="Steht im Kontoauszug des Kunden." />
      <span className="muted">{CONSEQUENCES[entry.kind] ?? OF_CHARGE}</span>
    </FormDialog>
  );
}

export const offerReversal = (entry: Entry): Action | false =>
  entry.isReversible && {
    label: `${nameEntry(entry)} zurücknehmen`,
    icon: 'undo',
    intent: 'danger',
    run: () => openDialog((onClose) => <ReversalDialog {...{ entry, onClose }} />),
  };

export const offerChargeReversal = (charge: Charge): Action | false =>
  offerReversal({ ...charge, type: 'charge', time: charge.timePosted });

export const offerPaymentReversal = (payment: Payment): Action | false =>
  offerReversal({
    ...payment,
    type: 'payment',
    time: payment.timePaid,
    text: [payment.name, payment.reference].filter(Boolean).join(', '),
  });
