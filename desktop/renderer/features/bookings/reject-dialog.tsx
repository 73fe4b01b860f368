import type { ReactNode } from 'react';
import { Rejection, type Booking } from '#common/api/bookings.ts';
import { formatCount, formatPeriod } from '#common/domain/format.ts';
import { Facts, FormDialog, TextAreaField, useApiMutation, useSchemaForm, useTenantId } from '../../kit.ts';
import { bookerOf, itemsOf } from './booking-columns.tsx';
import { decisionLabel, rejectionWords, reportBulk } from './bulk.ts';

export function RejectDialog({ bookings, onClose }: { bookings: Booking[]; onClose: () => void }): ReactNode {
  const tenantId = useTenantId();
  const form = useSchemaForm(Rejection, { values: { reason: '' } });
  const { verb, done } = rejectionWords(bookings);
  const label = decisionLabel(verb, bookings);
  const only = bookings.length === 1 ? bookings[0] : undefined;
  const rejectOne = useApiMutation('POST /api/{tenantId}/bookings/{id}/reject', {
    success: ({ id }) => `Buchung ${id} wurde ${done}.`,
    failure: false,
  });
  const rejectAll = useApiMutation('POST /api/{tenantId}/bookings/bulk-reject', { failure: false });

  async function reject({ reason }: { reason?: string }): Promise<unknown> {
    if (only) return rejectOne.mutateAsync({ params: { tenantId, id: only.id }, body: { reason } });
    const body = { ids: bookings.map(({ id }) => id), reason };
    return reportBulk(await rejectAll.mutateAsync({ params: { tenantId }, body }), done);
  }

  const hasMail = bookings.some(({ mail }) => mail);
  return (
    <FormDialog title={label} submitText={label} intent="danger" form={form} onSubmit={reject} onClose={onClose}>
      <Facts
        facts={
          only
            ? [
                ['Buchung', `${only.id}, ${bookerOf(only)}`],
                ['Buchungsobjekte', itemsOf(only)],
                ['Zeitraum', formatPeriod(only)],
              ]
            : [['Auswahl', formatCount(bookings.length, 'Buchung', 'Buchungen')]]
        }
      />
      <TextAreaField
        name="reason"
        hint={hasMail ? `Freiwillig. Sie steht in der E-Mail an ${only?.mail ?? 'die Buchenden'}.` : 'Freiwillig.'}
      />
    </FormDialog>
  );
}
