import type { ReactNode } from 'react';
import { useFormContext, useWatch } from 'react-hook-form';
import type { BookingInput } from '#common/api/bookings.ts';
import { FieldRow, SwitchField, usePermissions } from '../../../kit.ts';
import type { EditorSectionProps } from './section-props.ts';

export function StateSection({ stored }: EditorSectionProps): ReactNode {
  const { control } = useFormContext<BookingInput>();
  const isCommitted = useWatch({ control, name: 'isCommitted' });
  const { may } = usePermissions();
  return (
    <FieldRow>
      <SwitchField name="isCommitted" disabled={!stored && !may('manageBookings', 'update')} />
      <SwitchField name="isPayed" />
      <SwitchField name="isRejected" label={isCommitted ? 'Storniert' : 'Abgelehnt'} />
    </FieldRow>
  );
}
