import type { ReactNode } from 'react';
import * as Type from 'typebox';
import type { Booking } from '#common/api/booking/bookings.ts';
import { PriceLineChange } from '#common/api/booking/fees.ts';
import { formatEuros } from '#common/domain/format.ts';
import {
  FormDialog,
  TextAreaField,
  useApiMutation,
  useSchemaForm,
  useSeen,
  useTenantId,
} from '#desktop/renderer/kit.ts';

const Waiver = Type.Pick(PriceLineChange, ['reason']);

export function WaiverDialog({ booking, onClose }: { booking: Booking; onClose: () => void }): ReactNode {
  const params = { tenantId: useTenantId(), id: booking.id };
  const form = useSchemaForm(Waiver, { values: { reason: '' } });
  const waive = useApiMutation('POST /api/{tenantId}/bookings/{id}/waive-cancellation-fee', {
    success: 'Die Stornogebühr wurde erlassen.',
    failure: false,
  });
  const seen = useSeen(booking, waive.error);
  return (
    <FormDialog
      title="Stornogebühr erlassen"
      size="small"
      submitText={`${formatEuros(seen.cancellationFeeEur)} erlassen`}
      {...{ form, onClose }}
      onSubmit={({ reason }) => waive.mutateAsync({ params, body: { reason, version: seen.version } })}
    >
      <TextAreaField name="reason" rows={2} hint="Nur für Mitarbeitende." />
    </FormDialog>
  );
}
