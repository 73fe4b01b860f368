import { useState, type ReactNode } from 'react';
import { Rejection, type Booking } from '#common/api/bookings.ts';
import { canCommit, canReject } from '#common/domain/booking-state.ts';
import { formatPeriod } from '#common/domain/format.ts';
import { Facts, FormDialog, platform, TextAreaField, useApiMutation, useSchemaForm, type Actions } from '../../kit.ts';
import { itemsOf } from './booking-columns.tsx';

const NO_RIGHT = 'Dafür fehlt Ihnen die Berechtigung.';

const rejectLabel = ({ isCommitted }: Booking): string => (isCommitted ? 'Buchung stornieren' : 'Buchung ablehnen');

const paramsOf = ({ tenantId, id }: Booking): { tenantId: string; id: string } => ({ tenantId, id });

export const openInWindow = ({ id, tenantId }: Booking): void =>
  platform.openWindow(`/admin/buchungen/${id}?tenant=${tenantId}`);

/** What can be done with a booking, wherever it is shown. Render `dialog` once. */
export function useBookingActions(): { actionsOf: (booking: Booking) => Actions; dialog: ReactNode } {
  const [rejecting, setRejecting] = useState<Booking>();
  const commit = useApiMutation('POST /api/{tenantId}/bookings/{id}/commit', {
    success: ({ id }) => `Buchung ${id} wurde freigegeben.`,
  });

  const actionsOf = (booking: Booking): Actions => [
    canCommit(booking.state) && {
      label: 'Buchung freigeben',
      icon: 'tick',
      intent: 'primary',
      shortcut: 'mod+enter',
      disabled: booking.can.update ? commit.isPending : NO_RIGHT,
      run: () => commit.mutate({ params: paramsOf(booking) }),
    },
    canReject(booking.state) && {
      label: rejectLabel(booking),
      icon: 'cross',
      intent: 'danger',
      shortcut: 'delete',
      disabled: !booking.can.update && NO_RIGHT,
      run: () => setRejecting(booking),
    },
  ];

  return {
    actionsOf,
    dialog: rejecting && <RejectDialog booking={rejecting} onClose={() => setRejecting(undefined)} />,
  };
}

function RejectDialog({ booking, onClose }: { booking: Booking; onClose: () => void }): ReactNode {
  const form = useSchemaForm(Rejection, { values: { reason: '' } });
  const reject = useApiMutation('POST /api/{tenantId}/bookings/{id}/reject', {
    success: ({ id, state }) => `Buchung ${id} wurde ${state === 'cancelled' ? 'storniert' : 'abgelehnt'}.`,
    failure: false,
  });
  return (
    <FormDialog
      title={rejectLabel(booking)}
      submitText={rejectLabel(booking)}
      intent="danger"
      form={form}
      onSubmit={(body) => reject.mutateAsync({ params: paramsOf(booking), body })}
      onClose={onClose}
    >
      <Facts
        facts={[
          ['Buchung', `${booking.id}, ${booking.name}`],
          ['Buchungsobjekte', itemsOf(booking)],
          ['Zeitraum', formatPeriod(booking)],
        ]}
      />
      <TextAreaField
        name="reason"
        hint={booking.mail ? `Freiwillig. Sie steht in der E-Mail an ${booking.mail}.` : 'Freiwillig.'}
      />
    </FormDialog>
  );
}
