import { useEffect, useRef, useState, type ReactNode } from 'react';
import type { Effects } from '#common/api/booking/booking-desk.ts';
import type { Card } from '#common/api/booking/workflow.ts';
import { occupyingStates } from '#common/domain/booking-state.ts';
import { formatNumber } from '#common/domain/format.ts';
import { bookerNameOf } from '#common/domain/names.ts';
import { BACKLOG, releasesOrPays } from '#common/domain/workflow.ts';
import type { Question } from '#desktop/renderer/components/confirm.tsx';
import { client, refresh, toast, useConfirm, useTenantId } from '#desktop/renderer/kit.ts';
import { EffectList, needsConsent } from '../bookings/effects.tsx';
import { cardElement, type CardMove } from './board.ts';

const SERIES_TOAST_MS = 10_000;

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
      move({ card: next, to, withSeries: true });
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

  /** The card as the clerk has it before her, which may be ahead of its column's last answer. */
  function recallCard({ id, booking }: Card): SeenCard {
    const own = ownMoves.current.get(id);
    return own && own.version > booking.version
      ? own
      : { version: booking.version, columnId: booking.workflowStateId ?? BACKLOG };
  }

  async function send(wanted: CardMove): Promise<void> {
    const { card, to, afterTaskId, withSeries } = wanted;
    const { version, columnId } = recallCard(card);
    const changesColumn = columnId !== to.id;
    const body = { taskId: card.id, operation: 'move', destination: to.id, afterTaskId, withSeries } as const;
    const versions = [{ id: card.id, version }];
    try {
      if (changesColumn) {
        const effects = await client('POST /api/{tenantId}/workflow/task-preview', {
          params,
          body: { ...body, versions: withSeries ? undefined : versions },
        });
        if (needsConsent(effects) && !(await confirm(questionBeforeMove(wanted, effects)))) return;
        versions.push(...effects.versions.filter(({ id }) => id !== card.id));
      }
      await client('PUT /api/{tenantId}/workflow/task', { params, body: { ...body, versions } });
      if (changesColumn) ownMoves.current.set(card.id, { version: version + 1, columnId: to.id });
      announce(`${card.id} steht in „${to.name}“ ${afterTaskId ? `unter ${afterTaskId}` : 'ganz oben'}.`);
      await refresh();
      if (changesColumn && !withSeries) await offerSeries(wanted);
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
