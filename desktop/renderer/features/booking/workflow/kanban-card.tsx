import { Icon } from '@blueprintjs/core';
import type { KeyboardEvent, ReactNode } from 'react';
import { useDrag } from 'react-dnd';
import type { Card } from '#common/api/booking/workflow.ts';
import { formatEuros } from '#common/domain/format.ts';
import { bookerNameOf } from '#common/domain/names.ts';
import { ARCHIVE, BACKLOG } from '#common/domain/workflow.ts';
import { ActionMenuButton, type Action, type Actions } from '#desktop/renderer/kit.ts';
import { describeTime, StateChip } from '../bookings/booking-columns.tsx';
import { AgeDots } from './age-dots.tsx';
import { CARD, cardElement, type Board, type BoardColumn } from './board.ts';

interface Props {
  board: Board;
  column: BoardColumn;
  cards: Card[];
  card: Card;
  /** A dragged card would land above this one. */
  isMarked: boolean;
}

function moveAction({ id, name }: BoardColumn, run: () => void): Action {
  if (id === ARCHIVE) return { label: 'Archivieren', icon: 'archive', run };
  if (id === BACKLOG) return { label: 'Ins Backlog verschieben', icon: 'inbox', run };
  return { label: `Nach „${name}“`, icon: 'arrow-right', run };
}

export function KanbanCard({ board, column, cards, card, isMarked }: Props): ReactNode {
  const { booking } = card;
  const [{ isDragging }, drag] = useDrag(
    {
      type: CARD,
      item: card,
      canDrag: booking.can.update,
      collect: (monitor) => ({ isDragging: monitor.isDragging() }),
    },
    [card],
  );
  const index = cards.indexOf(card);

  const moveBy = (steps: -1 | 1): void => {
    if (cards[index + steps])
      board.move({ card, to: column, afterTaskId: cards[steps < 0 ? index - 2 : index + 1]?.id });
  };

  function moveSideways(steps: -1 | 1): void {
    const to = board.columns[board.columns.findIndex(({ id }) => id === column.id) + steps];
    if (to) board.move({ card, to });
  }

  function onKeyDown(event: KeyboardEvent): void {
    const steps = ({ ArrowUp: -1, ArrowLeft: -1, ArrowDown: 1, ArrowRight: 1 } as const)[event.key];
    if (!steps) return;
    event.preventDefault();
    const isVertical = event.key === 'ArrowUp' || event.key === 'ArrowDown';
    if (event.shiftKey && booking.can.update) (isVertical ? moveBy : moveSideways)(steps);
    else if (isVertical) cardElement(cards[index + steps]?.id ?? '')?.focus();
    else {
      const tops = [...document.querySelectorAll<HTMLElement>('[data-card]:first-child .card-face')];
      tops[tops.findIndex((top) => top === cardElement(cards[0]?.id ?? '')) + steps]?.focus();
    }
  }

  const moves: Actions = [
    ...board.destinations
      .filter(({ id }) => id !== column.id)
      .map((to) => moveAction(to, () => board.move({ card, to }))),
    index > 0 && { label: 'Nach oben', icon: 'arrow-up', run: () => moveBy(-1) },
    index < cards.length - 1 && { label: 'Nach unten', icon: 'arrow-down', run: () => moveBy(1) },
  ];

  return (
    <li
      ref={(element) => void drag(element)}
      className="kanban-card"
      data-card={card.id}
      data-marked={isMarked}
      data-dragging={isDragging}
    >
      <div
        className="card-face"
        role="button"
        tabIndex={0}
        aria-describedby="kanban-keys"
        onClick={() => board.onOpen(booking)}
        onKeyDown={(event) =>
          ['Enter', ' '].includes(event.key) ? (event.preventDefault(), board.onOpen(booking)) : onKeyDown(event)
        }
      >
        <strong>{[bookerNameOf(booking), booking.folded?.team].filter(Boolean).join(' · ')}</strong>
        <span>{booking.bookableItems.map(({ bookable }) => bookable.title).join(', ')}</span>
        <span className="muted">
          {describeTime(booking).replace(/ Uhr(?=$|, \d+ Termine)/, '')}{' '}
          {booking.recurringBookingId && <Icon icon="repeat" size={10} title="Serie" />}
        </span>
        <span className="card-foot">
          <StateChip booking={booking} />
          <span className="muted grow ellipsis">{formatEuros(booking.folded?.priceEur ?? booking.priceEur)}</span>
          <AgeDots since={card.added} />
        </span>
      </div>
      <ActionMenuButton
        label={`Aktionen für ${card.id}`}
        actions={[...(booking.can.update ? moves : []), ...board.actionsOf(booking)]}
      />
    </li>
  );
}
