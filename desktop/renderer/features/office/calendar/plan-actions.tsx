import { lazy } from 'react';
import type { PlanView } from '#common/api/office/plan-views.ts';
import {
  NO_RIGHT,
  openDialog,
  useApiMutation,
  useConfirm,
  usePermissions,
  useTenantId,
  type Actions,
} from '#desktop/renderer/kit.ts';
import type { CalendarPage } from './use-calendar-page.ts';

const PlanViewDialog = lazy(async () => ({ default: (await import('./plan-view-dialog.tsx')).PlanViewDialog }));
const PublicPlanDialog = lazy(async () => ({ default: (await import('./public-plan-dialog.tsx')).PublicPlanDialog }));

export function usePlanActions({ planView, isRoomy, query, choose }: CalendarPage): Actions {
  const tenantId = useTenantId();
  const confirm = useConfirm();
  const disabled = !usePermissions().may('manageBookings', 'update') && NO_RIGHT;
  const removal = useApiMutation('DELETE /api/{tenantId}/plan-views/{id}', {
    success: 'Ansicht gelöscht',
    refreshes: ['/plan-views'],
  });

  const edit = (stored?: PlanView): void =>
    openDialog((onClose) => (
      <PlanViewDialog
        {...{ stored, onClose }}
        filteredIds={query.bookable ?? []}
        onSaved={({ id }) => choose({ planViewId: id })}
      />
    ));

  async function remove({ id, name, version }: PlanView): Promise<void> {
    const message = `„${name}“ verschwindet für alle im Amt. Öffentliche Links zu dieser Ansicht führen danach ins Leere.`;
    if (await confirm({ title: 'Ansicht löschen', message, confirm: 'Löschen', intent: 'danger' }))
      removal.mutate({ params: { tenantId, id }, query: { version } });
  }

  return [
    {
      label: isRoomy ? 'Plan einpassen' : 'Plan vergrößern',
      icon: isRoomy ? 'zoom-out' : 'zoom-in',
      shortcut: 'z',
      run: () => choose({ isRoomy: !isRoomy }),
    },
    { label: 'Neue Ansicht mit Hallengruppen', icon: 'add', disabled, run: () => edit() },
    planView && { label: 'Ansicht bearbeiten', icon: 'edit', disabled, run: () => edit(planView) },
    planView && { label: 'Ansicht löschen', icon: 'trash', intent: 'danger', disabled, run: () => remove(planView) },
    {
      label: 'Öffentlicher Belegungsplan',
      icon: 'globe',
      run: () => openDialog((onClose) => <PublicPlanDialog {...{ planView, onClose }} />),
    },
  ];
}
