import { Button, ButtonGroup, Switch } from '@blueprintjs/core';
import { useRef, type ReactNode } from 'react';
import { ARCHIVE, BACKLOG, fixedColumnNames } from '#common/domain/workflow.ts';
import { DragArea } from '#desktop/renderer/components/drag-area.tsx';
import { useStored } from '#desktop/renderer/kit.ts';
import { useBookingActions } from '../bookings/booking-actions.tsx';
import type { BookingViewProps } from '../bookings/slots.ts';
import { useActiveWorkflow } from '../bookings/use-workflow.ts';
import type { Board, BoardColumn } from './board.ts';
import { KanbanColumn } from './kanban-column.tsx';
import { useCardMoves } from './use-card-moves.tsx';
import './kanban.css';

const SCROLL_STEP_PX = 200;

const fixedColumn = (id: string): BoardColumn => ({ id, name: fixedColumnNames[id] ?? id, actions: [] });

export function KanbanView({ filter, onSelect }: BookingViewProps): ReactNode {
  const workflow = useActiveWorkflow();
  const { actionsOf } = useBookingActions({ onShow: onSelect });
  const [hasBacklog, setBacklog] = useStored('kanban.backlog', false);
  const [hasArchive, setArchive] = useStored('kanban.archive', false);
  const { pending, move, announcement } = useCardMoves();
  const scroller = useRef<HTMLDivElement>(null);
  const scroll = (steps: number) => (): void =>
    scroller.current?.scrollBy({ left: steps * SCROLL_STEP_PX, behavior: 'smooth' });

  if (!workflow) return null;

  const [backlog, archive] = [fixedColumn(BACKLOG), fixedColumn(ARCHIVE)];
  const columns = [...(hasBacklog ? [backlog] : []), ...workflow.states, ...(hasArchive ? [archive] : [])];
  const board: Board = {
    columns,
    destinations: [...workflow.states, backlog, archive],
    pending,
    move,
    actionsOf,
    onOpen: ({ id }) => onSelect(id),
  };

  return (
    <div className="kanban fill">
      <div className="kanban-bar">
        <Switch label="Backlog anzeigen" checked={hasBacklog} onChange={() => setBacklog(!hasBacklog)} />
        <Switch label="Archiv anzeigen" checked={hasArchive} onChange={() => setArchive(!hasArchive)} />
        <span id="kanban-keys" className="grow muted">
          Karten ziehen oder mit <kbd>Umschalt</kbd> und den Pfeiltasten verschieben
        </span>
        <ButtonGroup>
          <Button icon="chevron-left" aria-label="Nach links blättern" onClick={scroll(-1)} />
          <Button icon="chevron-right" aria-label="Nach rechts blättern" onClick={scroll(1)} />
        </ButtonGroup>
      </div>
      {workflow.description && (
        <div className="kanban-bar muted">{[workflow.name, workflow.description].filter(Boolean).join(': ')}</div>
      )}
      <DragArea>
        <div
          ref={scroller}
          className="kanban-columns"
          role="group"
          aria-label={workflow.name || 'Workflow'}
          tabIndex={0}
        >
          {columns.map((column) => (
            <KanbanColumn key={column.id} {...{ board, column, filter }} />
          ))}
        </div>
      </DragArea>
      {announcement}
    </div>
  );
}
