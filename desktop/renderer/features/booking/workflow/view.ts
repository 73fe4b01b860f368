import { lazy } from 'react';
import type { BookingFilter } from '#common/api/booking/bookings.ts';
import { ARCHIVE, BACKLOG } from '#common/domain/workflow.ts';
import { useStored } from '#desktop/renderer/kit.ts';
import type { BookingView } from '../bookings/slots.ts';
import { useActiveWorkflow } from '../bookings/use-workflow.ts';

function useKanbanFilter(filter: BookingFilter): BookingFilter | undefined {
  const stateIds = useActiveWorkflow()?.states.map(({ id }) => id);
  const [hasBacklog] = useStored('kanban.backlog', false);
  const [hasArchive] = useStored('kanban.archive', false);
  if (!stateIds) return undefined;
  return {
    ...filter,
    workflowColumn: [...(hasBacklog ? [BACKLOG] : []), ...stateIds, ...(hasArchive ? [ARCHIVE] : [])],
  };
}

export const kanbanView: BookingView = {
  id: 'kanban',
  label: 'Kanban',
  icon: 'column-layout',
  View: lazy(async () => ({ default: (await import('./kanban-view.tsx')).KanbanView })),
  useShownFilter: useKanbanFilter,
};
