import { useNavigate } from '@tanstack/react-router';
import type { FeeSchedule } from '#common/api/offers/fees.ts';
import { NO_RIGHT, openDialog, usePermissions, type Action } from '#desktop/renderer/kit.ts';
import { NEW_SCHEDULE_PATH, opensFeeChanges, repricingPath, trialPath } from './paths.ts';
import { SchedulePrint } from './schedule-print.tsx';

/** What can be done with a stored schedule, in its list and in its editor. */
export function useScheduleActions(): (schedule: FeeSchedule) => Action[] {
  const navigate = useNavigate();
  const { may, mayOpen } = usePermissions();
  const mayEdit = may('manageBookables', 'update');
  return (schedule) => [
    {
      label: 'Drucken',
      icon: 'print',
      shortcut: 'mod+p',
      run: () => openDialog((onClose) => <SchedulePrint {...{ schedule, onClose }} />),
    },
    {
      label: 'Neue Fassung',
      icon: 'duplicate',
      disabled: !mayEdit && NO_RIGHT,
      run: () => navigate({ href: `${NEW_SCHEDULE_PATH}?copy=${schedule.id}` }),
    },
    {
      label: 'Durchrechnen',
      icon: 'comparison',
      disabled: !mayOpen(opensFeeChanges('read')) && NO_RIGHT,
      run: () => navigate({ href: trialPath(schedule.id) }),
    },
    {
      label: schedule.isDraft ? 'In Kraft setzen' : 'Auf Buchungen anwenden',
      icon: 'endorsed',
      disabled: !mayOpen(opensFeeChanges('update')) && NO_RIGHT,
      run: () => navigate({ href: repricingPath(schedule.id) }),
    },
  ];
}
