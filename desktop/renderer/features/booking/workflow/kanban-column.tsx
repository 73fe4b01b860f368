import { Button } from '@blueprintjs/core';
import { useRef, useState, type ReactNode } from 'react';
import { useDrop, type DropTargetMonitor } from 'react-dnd';
import type { BookingFilter } from '#common/api/booking/bookings.ts';
import type { Card } from '#common/api/booking/workflow.ts';
import { formatNumber } from '#common/domain/format.ts';
import { Chip, Loaded, useApiList, useTenantId } from '#desktop/renderer/kit.ts';
import { CARD, describeActions, withPending, type Board, type BoardColumn } from './board.ts';
import { KanbanCard } from './kanban-card.tsx';

export function KanbanColumn({
  board,
  column,
  filter,
}: {
  board: Board;
  column: BoardColumn;
  filter: BookingFilter;
}): ReactNode {
  const list = useApiList('GET /api/{tenantId}/workflow/columns/{id}', {
    params: { tenantId: useTenantId(), id: column.id },
    query: { ...filter, foldSeries: true },
  });
  const cards = withPending(list.data ?? [], column.id, board.pending);
  const body = useRef<HTMLDivElement>(null);
  const [dropIndex, setDropIndex] = useState(0);

  /** How many cards have their middle above the pointer. */
  const indexAt = (monitor: DropTargetMonitor): number =>
    [...(body.current?.querySelectorAll('[data-card]') ?? [])].filter((element) => {
      const { top, height } = element.getBoundingClientRect();
      return top + height / 2 < (monitor.getClientOffset()?.y ?? 0);
    }).length;

  const [{ isOver }, drop] = useDrop<Card, void, { isOver: boolean }>(
    {
      accept: CARD,
      hover: (_card, monitor) => setDropIndex(indexAt(monitor)),
      drop(card, monitor) {
        const index = indexAt(monitor);
        const isInPlace = cards[index]?.id === card.id || cards[index - 1]?.id === card.id;
        if (!isInPlace) board.move({ card, to: column, afterTaskId: cards[index - 1]?.id });
      },
      collect: (monitor) => ({ isOver: monitor.isOver() }),
    },
    [cards, column, board],
  );

  return (
    <section
      ref={(element) => void drop(element)}
      className="kanban-column"
      aria-label={column.name}
      data-over={isOver}
    >
      <header>
        <h2 className="ellipsis" title={column.name}>
          {column.name}
        </h2>
        {list.total !== undefined && <Chip>{formatNumber(list.total)}</Chip>}
        <div className="muted ellipsis">{describeActions(column)}</div>
      </header>
      <div ref={body} className="kanban-cards" data-marked={isOver && dropIndex >= cards.length}>
        <Loaded source={list}>
          {() =>
            cards.length === 0 ? (
              <p className="muted">Keine Buchungen</p>
            ) : (
              <ul>
                {cards.map((card, index) => (
                  <KanbanCard
                    key={card.id}
                    {...{ board, column, cards, card }}
                    isMarked={isOver && index === dropIndex}
                  />
                ))}
              </ul>
            )
          }
        </Loaded>
        {list.loadMore && <Button fill variant="minimal" text="Weitere laden" onClick={list.loadMore} />}
      </div>
    </section>
  );
}
