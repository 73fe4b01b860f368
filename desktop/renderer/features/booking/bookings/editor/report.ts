import type { Booking, BookingInput, SavedBooking } from '#common/api/booking/bookings.ts';
import { stateLabels } from '#common/domain/booking-state.ts';
import { formatCount } from '#common/domain/format.ts';
import { toast } from '#desktop/renderer/kit.ts';

/** Says what was saved. A state of the workflow, or a payment that ends a hold, can overrule the form's switches. */
export function reportSave(saved: SavedBooking, sent: BookingInput, stored: Booking | undefined): void {
  const title = saved.series
    ? `Serie ${saved.recurringBookingId} wurde mit ${formatCount(saved.series.dates.length, 'Termin', 'Terminen')} erstellt.`
    : `Buchung ${saved.id} wurde ${stored ? 'gespeichert' : 'erstellt'}.`;
  const { isCommitted = saved.isCommitted, isRejected = false } = sent;
  const outcomes = [
    (isCommitted !== saved.isCommitted || isRejected !== saved.isRejected) && stateLabels[saved.state],
    !sent.isPayed && saved.paidEur > (stored?.paidEur ?? 0) && 'bezahlt',
  ].filter((outcome) => outcome !== false);
  if (outcomes.length === 0) return toast.success(title);
  toast.warning(title, `Anders als im Formular ist sie jetzt ${outcomes.join(' und ')}.`);
}
