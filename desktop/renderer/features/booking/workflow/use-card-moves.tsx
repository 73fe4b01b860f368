import { useEffect, useRef, useState, type ReactNode } from 'react';
import type { Effects } from '#common/api/booking/booking-desk.ts';
import type { Card } from '#common/api/booking/workflow.ts';
import { formatNumber } from '#common/domain/format.ts';
import { bookerNameOf } from '#common/domain/names.ts';
import { BACKLOG } from '#common/domain/workflow.ts';
import type { Question } from '#desktop/renderer/components/confirm.tsx';
import { client, refresh, toast, useConfirm, useTenantId } from '#desktop/renderer/kit.ts';
import { EffectList, needsConsent } from '../bookings/effects.tsx';
import { cardElement, type CardMove } from './board.ts';

interface SeenCard {
  version: number;
  columnId: string;
}

function questionBeforeMove({ card: { booking }, to }: CardMove, effects: Effects): Question {
  const { length: count } = effects.versions;
  const what =
    count > 1 ? `${formatNumber(count)} Termine der Serie ${booking.recurringBookingId}` : `Buchung ${booking.id}`;
  const endsBookings = effects.declined + effects.cancelled > 0;
  return {
    title: `Nach „${to.name}“ verschieben?`,
    message: (
      <>
        {what} von {bookerNameOf(booking)}:
        <EffectList effects={effects} />
      </>
    ),
    confirm: 'Verschieben',
    intent: endsBookings ? 'danger' : 'primary',
  };
}

/** Draws a move at once, asks where much follows from it, and sends it. A refused one springs back and says why. */
export function useCardMoves(): { pending: CardMove[]; move: (move: CardMove) => void; announcement: ReactNode } {
  const params = { tenantId: useTenantId() };
  const confirm = useConfirm();
  const [pending, setPending] = useState<CardMove[]>([]);
  const [announced, announce] = useState('');
  const queue = useRef(Promise.resolve());
  const ownMoves = useRef(new Map<string, SeenCard>());

  // A card that changes its column is drawn anew, and would lose the focus.
  const followed = useRef('');
  useEffect(() => {
    if (document.activeElement === document.body) cardElement(followed.current)?.focus();
  }, [pending]);

  /** The card as the clerk has it before her, which may be ahead of its column's last answer. */
  function recallCard({ id, booking }: Card): SeenCard {
    const own = ownMoves.current.get(id);
    return own && own.version > booking.version
      ? own
      : { version: booking.version, columnId: booking.workflowStateId ?? BACKLOG };
  }

  async function send(wanted: CardMove): Promise<void> {
    const { card, to, afterTaskId } = wanted;
    const { version, columnId } = recallCard(card);
    const changesColumn = columnId !== to.id;
    const { dates = [card.booking] } = card.booking.folded ?? {};
    // Each of her own moves has raised the versions of all the card's dates alike.
    const versions = dates.map((date) => ({ id: date.id, version: date.version + version - card.booking.version }));
    const withDates = card.booking.folded && dates.map(({ id }) => id);
    const body = { taskId: card.id, operation: 'move', destination: to.id, afterTaskId, withDates, versions } as const;
    try {
      if (changesColumn) {
        const effects = await client('POST /api/{tenantId}/workflow/task-preview', { params, body });
        if (needsConsent(effects) && !(await confirm(questionBeforeMove(wanted, effects)))) return;
      }
      await client('PUT /api/{tenantId}/workflow/task', { params, body });
      if (changesColumn) ownMoves.current.set(card.id, { version: version + 1, columnId: to.id });
      announce(`${card.id} steht in „${to.name}“ ${afterTaskId ? `unter ${afterTaskId}` : 'ganz oben'}.`);
      await refresh();
    } catch (error) {
      toast.problem(error);
      void refresh('/workflow');
    } finally {
      setPending((moves) => moves.filter((other) => other !== wanted));
    }
  }

  function move(wanted: CardMove): void {
    followed.current = wanted.card.id;
    setPending((moves) => [...moves, wanted]);
    // Quick key presses reach the server in their order.
    queue.current = queue.current.then(() => send(wanted));
  }

  return {
    pending,
    move,
    announcement: <output className="visually-hidden">{announced}</output>,
  };
}
