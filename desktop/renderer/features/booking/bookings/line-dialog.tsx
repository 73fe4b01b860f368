import type { ReactNode } from 'react';
import { useWatch } from 'react-hook-form';
import type { Booking } from '#common/api/booking/bookings.ts';
import { PriceLineChange } from '#common/api/booking/fees.ts';
import type { BookingPriceLine } from '#common/api/booking/price-lines.ts';
import { formatEuros } from '#common/domain/format.ts';
import {
  Facts,
  FieldRow,
  FormDialog,
  MoneyField,
  NumberField,
  SwitchField,
  TextAreaField,
  TextField,
  useApiMutation,
  useSchemaForm,
  useSeen,
  useTenantId,
} from '#desktop/renderer/kit.ts';

const TITLES = {
  add: 'Position hinzufügen',
  change: 'Betrag ändern',
  waive: 'Position erlassen',
  restore: 'Änderung zurücknehmen',
  remove: 'Position entfernen',
};

export type LineStep = keyof typeof TITLES;

export const nameLineStep = (step: LineStep): string => TITLES[step];

interface Props {
  booking: Booking;
  step: LineStep;
  /** Left out for a new one. */
  line?: BookingPriceLine;
  onClose: () => void;
}

export function LineDialog({ booking, step, line, onClose }: Props): ReactNode {
  const params = { tenantId: useTenantId(), id: booking.id };
  const asksAmount = step === 'add' || step === 'change';
  const form = useSchemaForm(PriceLineChange, {
    values: {
      ...(line ? { lineId: line.id } : { name: '', taxRate: booking.priceLines[0]?.taxRate ?? 0, isDeposit: false }),
      totalEur: step === 'waive' ? 0 : step === 'change' ? line?.totalEur : null,
      reason: '',
    },
    check: ({ totalEur }) => ({ totalEur: asksAmount && totalEur === null && 'Bitte geben Sie einen Betrag an.' }),
  });
  const isDeposit = useWatch({ control: form.control, name: 'isDeposit' });
  const save = useApiMutation('POST /api/{tenantId}/bookings/{id}/price-lines', {
    success: ({ priceEur }) => `Die Buchung kostet jetzt ${formatEuros(priceEur)}.`,
    failure: false,
  });
  const { version, priceLines } = useSeen(booking, save.error);
  const seenLine = priceLines.find(({ id }) => id === line?.id);
  const listedEur = seenLine?.byHand?.listedEur;
  return (
    <FormDialog
      title={TITLES[step]}
      size="small"
      {...{ form, onClose }}
      onSubmit={(body) => save.mutateAsync({ params, body: { ...body, ...(isDeposit && { taxRate: 0 }), version } })}
    >
      {seenLine ? (
        <Facts
          facts={[
            ['Position', seenLine.name],
            ['Bisher', formatEuros(seenLine.totalEur)],
            ['Regulär', listedEur != null && formatEuros(listedEur)],
          ]}
        />
      ) : (
        <>
          <TextField name="name" hint="So steht es auf der Rechnung." />
          <SwitchField isCheckbox name="isDeposit" label="Ist eine Kaution" />
        </>
      )}
      {asksAmount && (
        <FieldRow>
          <MoneyField name="totalEur" label="Betrag (brutto)" isRequired />
          {!line && !isDeposit && <NumberField name="taxRate" unit="%" />}
        </FieldRow>
      )}
      <TextAreaField name="reason" rows={2} hint="Nur für Mitarbeitende. Eine ausgestellte Rechnung wird korrigiert." />
    </FormDialog>
  );
}
