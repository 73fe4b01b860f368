import { uniqBy } from 'es-toolkit';
import type { Booking } from '#common/api/booking/bookings.ts';
import { formatCount } from '#common/domain/format.ts';
import { client, refresh, toast, useConfirm } from '#desktop/renderer/kit.ts';

/** A group that has grown stays so, so a changed answer on one date is offered to the rest of its series. */
export function useSeriesAnswersOffer(): (before: Booking, after: Booking) => Promise<void> {
  const confirm = useConfirm();
  return async (before, { tenantId, id, version, answers, shownAnswers, recurringBookingId }) => {
    const changed = uniqBy([...shownAnswers, ...before.shownAnswers], ({ questionId }) => questionId).filter(
      ({ questionId }) => answers[questionId] !== before.answers[questionId],
    );
    if (!recurringBookingId || changed.length === 0) return;
    const isConfirmed = await confirm({
      title: 'Auch für die folgenden Termine ändern?',
      message: `Sie haben an einem Termin der Serie ${recurringBookingId} geändert: ${changed.map(({ label }) => label).join(', ')}. Frühere Termine bleiben, wie sie sind.`,
      confirm: 'Auch für die folgenden',
      cancel: 'Nur dieser Termin',
    });
    if (!isConfirmed) return;
    const { bookings } = await client('POST /api/{tenantId}/bookings/{id}/series-answers', {
      params: { tenantId, id },
      body: { questionIds: changed.map(({ questionId }) => questionId), version },
    });
    if (bookings === 0) toast.warning('Kein weiterer Termin wurde geändert.');
    else toast.success(`${formatCount(bookings, 'weiterer Termin wurde', 'weitere Termine wurden')} geändert.`);
    await refresh();
  };
}
