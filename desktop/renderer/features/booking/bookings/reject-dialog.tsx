import { useState, type ReactNode } from 'react';
import { Rejection, type Booking } from '#common/api/booking/bookings.ts';
import { formatCount, formatPeriod } from '#common/domain/format.ts';
import { problemOf } from '#common/errors.ts';
import {
  client,
  Facts,
  FormDialog,
  TextAreaField,
  useApiMutation,
  useSchemaForm,
  useTenantId,
} from '#desktop/renderer/kit.ts';
import { bookerOf, itemsOf } from './booking-columns.tsx';
import { decisionLabel, listVersions, rejectionWords, reportBulk } from './bulk.ts';

export function RejectDialog({ bookings: chosen, onClose }: { bookings: Booking[]; onClose: () => void }): ReactNode {
  const [bookings, setBookings] = useState(chosen);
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

  /** After a refusal the dialog follows a change of the booking, but not of its state: a second click must not cancel. */
  async function rejectOnly({ id, version, state }: Booking, reason: string | undefined): Promise<void> {
    const params = { tenantId, id };
    try {
      await rejectOne.mutateAsync({ params, body: { reason, version } });
    } catch (error) {
      if (problemOf(error).code === 'entity.stale') {
        const current = await client('GET /api/{tenantId}/bookings/{id}', { params });
        if (current.state === state) setBookings([current]);
      }
      throw error;
    }
  }

  async function reject({ reason }: { reason?: string }): Promise<unknown> {
    if (only) return rejectOnly(only, reason);
    const body = { ids: bookings.map(({ id }) => id), reason, versions: listVersions(bookings) };
    return reportBulk(await rejectAll.mutateAsync({ params: { tenantId }, body }), done);
  }

  const hasMail = bookings.some(({ mail, isUnproved, holdUntil }) => mail && !(isUnproved && holdUntil !== null));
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
