import { useEffect, useRef, useState, type ReactNode } from 'react';
import { occupyingStates } from '#common/domain/booking-state.ts';
import { BACKLOG, releasesOrPays } from '#common/domain/workflow.ts';
import { client, refresh, toast, useConfirm, useTenantId } from '../../kit.ts';
import { cardElement, type CardMove } from './board.ts';

const SERIES_TOAST_MS = 10_000;

const cancels = ({ to }: CardMove): boolean => to.actions.some(({ bookingStatus }) => bookingStatus.includes('reject'));

/** Draws a move at once and sends it. A refused one springs back and says why. */
export function useCardMoves(): { pending: CardMove[]; move: (move: CardMove) => void; announcement: ReactNode } {
  const params = { tenantId: useTenantId() };
  const confirm = useConfirm();
  const [pending, setPending] = useState<CardMove[]>([]);
  const [announced, announce] = useState('');
  const queue = useRef(Promise.resolve());

  // A card that changes its column is drawn anew, and would lose the focus.
  const followed = useRef('');
  useEffect(() => {
    if (document.activeElement === document.body) cardElement(followed.current)?.focus();
  }, [pending]);

  /** The next date of the series in the column that the card came from takes the rest along. */
  async function offerSeries({ card: { booking }, to }: CardMove): Promise<void> {
    const { recurringBookingId, workflowStateId } = booking;
    if (!recurringBookingId) return;
    const [next] = await client('GET /api/{tenantId}/workflow/columns/{id}', {
      params: { ...params, id: workflowStateId ?? BACKLOG },
      query: {
        recurringBookingId,
        status: releasesOrPays(to) ? [...occupyingStates] : undefined,
        limit: 1,
        count: false,
      },
    });
    if (!next) return;
    const run = (): void => {
      toast.dismiss(recurringBookingId);
      void move({ card: next, to, withSeries: true });
    };
    toast.show(
      {
        type: 'info',
        title: 'Termin einer Serie verschoben',
        message: 'In der bisherigen Spalte stehen weitere Termine.',
        action: { label: 'Alle verschieben', run },
        timeout: SERIES_TOAST_MS,
      },
      recurringBookingId,
    );
  }

  async function send(wanted: CardMove, changesColumn: boolean): Promise<void> {
    const { card, to, afterTaskId, withSeries } = wanted;
    try {
      await client('PUT /api/{tenantId}/workflow/task', {
        params,
        body: { taskId: card.id, operation: 'move', destination: to.id, afterTaskId, withSeries },
      });
      announce(`${card.id} steht in „${to.name}“ ${afterTaskId ? `unter ${afterTaskId}` : 'ganz oben'}.`);
      await refresh();
      if (changesColumn && !withSeries) await offerSeries(wanted);
    } catch (error) {
      toast.problem(error);
    } finally {
      setPending((moves) => moves.filter((other) => other !== wanted));
    }
  }

  async function move(wanted: CardMove): Promise<void> {
    const { card, to, withSeries } = wanted;
    const changesColumn = (card.booking.workflowStateId ?? BACKLOG) !== to.id;
    if (changesColumn && cancels(wanted) && !card.booking.isRejected) {
      const isConfirmed = await confirm({
        title: withSeries ? 'Termine stornieren?' : 'Buchung stornieren?',
        message: `Der Status „${to.name}“ storniert ${withSeries ? 'alle diese Termine' : `die Buchung ${card.id}`} und benachrichtigt die buchende Person.`,
        confirm: 'Stornieren',
        intent: 'danger',
      });
      if (!isConfirmed) return;
    }
    followed.current = card.id;
    setPending((moves) => [...moves, wanted]);
    // Quick key presses reach the server in their order.
    queue.current = queue.current.then(() => send(wanted, changesColumn));
  }

  return {
    pending,
    move: (wanted) => void move(wanted),
    announcement: <output className="visually-hidden">{announced}</output>,
  };
}
