import type { PlanChange, PlanRecord } from '#common/api/office/season-plan.ts';
import type { Season } from '#common/api/office/seasons.ts';
import { isUnreachable } from '#common/errors.ts';
import { refresh, toast, useApiMutation } from '#desktop/renderer/kit.ts';
import { useSeasonParams } from './season-page.tsx';

interface Undoing {
  undo: (record: PlanRecord) => void;
  /** The change whose undoing got no answer. Trying again must not reach for the one before it. */
  unansweredId: string | undefined;
}

export function useUndo(season: Season): Undoing {
  const params = useSeasonParams(season);
  const { mutate, error, variables } = useApiMutation('POST /api/{tenantId}/seasons/{id}/changes/{changeId}/undo', {
    failure: 'Nicht zurückgenommen',
    refreshes: ['/seasons'],
  });
  const undo: Undoing['undo'] = ({ id }) =>
    mutate(
      { params: { ...params, changeId: id } },
      { onSuccess: ({ text }) => toast.show({ type: 'success', title: 'Plan geändert', message: text }) },
    );
  return { undo, unansweredId: isUnreachable(error) ? variables?.params.changeId : undefined };
}

/** What it throws is for the caller to show. */
export function useChange(season: Season): (change: PlanChange) => Promise<void> {
  const params = useSeasonParams(season);
  const { undo } = useUndo(season);
  const { mutateAsync } = useApiMutation('POST /api/{tenantId}/seasons/{id}/changes', {
    failure: false,
    refreshes: ['/seasons'],
  });
  return async (body) => {
    const record = await mutateAsync({ params, body }).catch((error: unknown) => {
      // A colleague has usually been quicker.
      void refresh('/seasons');
      throw error;
    });
    const action = record.canUndo ? { label: 'Rückgängig', run: () => undo(record) } : undefined;
    toast.show({ type: 'success', title: 'Plan geändert', message: record.text, action });
  };
}
