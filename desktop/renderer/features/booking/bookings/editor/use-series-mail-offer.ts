import type { Booking } from '#common/api/booking/bookings.ts';
import { formatCount } from '#common/domain/format.ts';
import { client, refresh, toast, useConfirm } from '#desktop/renderer/kit.ts';

/** A mail address that was wrong on one date is mostly wrong on all of its series, so a correction offers to mend them. */
export function useSeriesMailOffer(): (before: Booking, after: Booking) => Promise<void> {
  const confirm = useConfirm();
  return async (before, { tenantId, id, version, mail, customerId, recurringBookingId }) => {
    if (!recurringBookingId || !mail || mail === before.mail || customerId !== before.customerId) return;
    const isConfirmed = await confirm({
      title: 'Adresse für die ganze Serie ändern?',
      message: `Auch die anderen Termine der Serie ${recurringBookingId} erhalten dann ${mail}. Bestätigung und Belege gehen noch einmal dorthin.`,
      confirm: 'Für alle Termine ändern',
      cancel: 'Nur dieser Termin',
    });
    if (!isConfirmed) return;
    const { bookings } = await client('POST /api/{tenantId}/bookings/{id}/series-mail', {
      params: { tenantId, id },
      body: { formerMail: before.mail, version },
    });
    if (bookings === 0) toast.warning('Kein weiterer Termin wurde geändert.');
    else toast.success(`${formatCount(bookings, 'weiterer Termin hat', 'weitere Termine haben')} die neue Adresse.`);
    await refresh();
  };
}
