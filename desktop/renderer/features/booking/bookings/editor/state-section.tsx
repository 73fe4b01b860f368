import { Switch } from '@blueprintjs/core';
import type { ReactNode } from 'react';
import { useFormContext, useWatch } from 'react-hook-form';
import type { BookingInput } from '#common/api/booking/bookings.ts';
import { formatCents, toCents } from '#common/domain/money.ts';
import { Field, FieldRow, SwitchField, usePermissions } from '#desktop/renderer/kit.ts';
import type { EditorSectionProps } from '../slots.ts';

/** Where the price alone decides whether the booking is paid, the switch shows that and cannot be turned. */
function SettledSwitch({ isPayed, reason }: { isPayed: boolean; reason: string }): ReactNode {
  return (
    <Field name="isPayed" hasOwnLabel disabled hint={reason}>
      {({ control, label }) => <Switch {...control} readOnly label={label} checked={isPayed} />}
    </Field>
  );
}

/** Turning the switch records a payment of what is open, or reverses what was paid. Leaving it does neither. */
function PaidSwitch({ stored, priceEur }: EditorSectionProps): ReactNode {
  const isOn = useWatch<BookingInput, 'isPayed'>({ name: 'isPayed' }) ?? false;
  if (priceEur === undefined) return <SwitchField name="isPayed" />;
  const paid = toCents(stored?.paidEur ?? 0);
  const open = toCents(priceEur) - paid;
  if (priceEur === 0 && paid === 0) return <SettledSwitch isPayed reason="Die Buchung ist kostenfrei." />;
  if (isOn !== (stored?.isPayed ?? false)) {
    const reversal = !isOn && paid > 0 && `Beim Speichern wird die Zahlung über ${formatCents(paid)} zurückgenommen.`;
    const payment = isOn && open > 0 && 'Beim Speichern wird der offene Betrag als Zahlung erfasst.';
    return <SwitchField name="isPayed" hint={reversal || payment} />;
  }
  if (isOn && open > 0) {
    const reason = `Mit dem neuen Preis sind ${formatCents(open)} offen. Eine Zahlung erfassen Sie nach dem Speichern.`;
    return <SettledSwitch isPayed={false} reason={reason} />;
  }
  if (!isOn && open <= 0) return <SettledSwitch isPayed reason="Das Gezahlte deckt den neuen Preis." />;
  return <SwitchField name="isPayed" />;
}

export function StateSection(props: EditorSectionProps): ReactNode {
  const { stored } = props;
  const { control } = useFormContext<BookingInput>();
  const isCommitted = useWatch({ control, name: 'isCommitted' });
  const { may } = usePermissions();
  return (
    <FieldRow>
      <SwitchField
        name="isCommitted"
        disabled={!stored && !may('manageBookings', 'update')}
        hint={stored?.isUnproved && 'Die Adresse ist unbestätigt. Mit der Freigabe zahlt der Kunde, dem sie gehört.'}
      />
      <PaidSwitch {...props} />
      <SwitchField name="isRejected" label={isCommitted ? 'Storniert' : 'Abgelehnt'} />
    </FieldRow>
  );
}
