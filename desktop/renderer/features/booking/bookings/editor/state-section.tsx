import { Switch } from '@blueprintjs/core';
import type { ReactNode } from 'react';
import { useFormContext, useWatch } from 'react-hook-form';
import type { BookingInput } from '#common/api/booking/bookings.ts';
import { formatCents, toCents, type Cents } from '#common/domain/money.ts';
import { Field, FieldRow, SwitchField, useConfirm, usePermissions, useSession } from '#desktop/renderer/kit.ts';
import type { EditorSectionProps } from '../slots.ts';

/** Where the clerk cannot decide whether the booking is paid, the switch shows that and cannot be turned. */
function SettledSwitch({ isPayed, reason }: { isPayed: boolean; reason: string }): ReactNode {
  return (
    <Field name="isPayed" hasOwnLabel disabled hint={reason}>
      {({ control, label }) => <Switch {...control} readOnly label={label} checked={isPayed} />}
    </Field>
  );
}

/** Turning it off takes money out of the books, so it asks first. */
function ReversingSwitch({ paid }: { paid: Cents }): ReactNode {
  const confirm = useConfirm();
  const question = {
    title: 'Zahlung zurücknehmen?',
    message: `Beim Speichern wird die Zahlung über ${formatCents(paid)} als irrtümlich erfasst zurückgenommen, und ihr Zahlungsbeleg wird storniert. Geld geht dabei nicht zurück. Online gezahltes Geld lässt sich nur erstatten.`,
    confirm: 'Zurücknehmen',
    intent: 'danger',
  } as const;
  const isOn = useWatch<BookingInput, 'isPayed'>({ name: 'isPayed' });
  return (
    <Field<boolean>
      name="isPayed"
      hasOwnLabel
      hint={!isOn && `Beim Speichern wird die Zahlung über ${formatCents(paid)} zurückgenommen.`}
    >
      {({ onChange, control, label }) => (
        <Switch
          {...control}
          label={label}
          checked={isOn}
          onChange={() => (isOn ? void confirm(question).then((isSure) => onChange(!isSure)) : onChange(true))}
        />
      )}
    </Field>
  );
}

/** Turning the switch records a payment of what is open, or reverses what was paid. Leaving it does neither. */
function PaidSwitch({ stored, priceEur }: EditorSectionProps): ReactNode {
  const isOn = useWatch<BookingInput, 'isPayed'>({ name: 'isPayed' }) ?? false;
  const { user } = useSession();
  const { may } = usePermissions();
  const wasOn = stored?.isPayed ?? false;
  const paid = toCents(stored?.paidEur ?? 0);
  const open = priceEur === undefined ? undefined : toCents(priceEur) - paid - toCents(stored?.forgivenEur ?? 0);
  if (priceEur === 0 && paid === 0) return <SettledSwitch isPayed reason="Die Buchung ist kostenfrei." />;
  if (open !== undefined && isOn === wasOn) {
    if (isOn && open > 0) {
      const reason = `Mit dem neuen Preis sind ${formatCents(open)} offen. Eine Zahlung erfassen Sie nach dem Speichern.`;
      return <SettledSwitch isPayed={false} reason={reason} />;
    }
    if (!isOn && open <= 0) return <SettledSwitch isPayed reason="Das Gezahlte deckt den neuen Preis." />;
  }
  if (!(stored?.can.manageMoney ?? may('manageFinances', 'update', user.id)))
    return <SettledSwitch isPayed={isOn} reason="Dafür brauchen Sie das Recht „Finanzen verwalten“." />;
  if (wasOn && paid > 0) return <ReversingSwitch paid={paid} />;
  if (wasOn && stored?.forgivenEur) return <SettledSwitch isPayed reason="Die Forderung wurde ausgebucht." />;
  const isPaying = isOn && !wasOn && open !== undefined && open > 0;
  return <SwitchField name="isPayed" hint={isPaying && 'Beim Speichern wird der offene Betrag als Zahlung erfasst.'} />;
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
