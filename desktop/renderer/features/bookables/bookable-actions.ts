import { useNavigate } from '@tanstack/react-router';
import { MAX_TITLE_LENGTH, type Bookable } from '#common/api/bookables.ts';
import { timeModeOf } from '#common/domain/time-modes.ts';
import { problemKinds, problemOf } from '#common/errors.ts';
import {
  client,
  deletionQuestion,
  platform,
  refresh,
  toast,
  useApi,
  useApiMutation,
  useConfirm,
  usePermissions,
  useTenantId,
  type Actions,
} from '../../kit.ts';
import { editHref, portalPathOf } from './kinds.ts';

const COPY = ' (Kopie)';

export const QUOTA_REACHED = problemKinds['bookable.limitReached'].detail;

export const titleOfCopy = (title: string, maxLength: number): string => title.slice(0, maxLength - COPY.length) + COPY;

/** A refusal that names bookings stays until it has been read. */
export function showRefusal(title: string, error: unknown): void {
  const { detail, conflicts } = problemOf(error);
  toast.show({ type: 'error', title, message: detail, timeout: conflicts ? -1 : undefined });
}

export function useIsQuotaReached(of: 'bookables' | 'events'): boolean {
  return useApi(`GET /api/{tenantId}/${of}/count/check`, { params: { tenantId: useTenantId() } }).data === false;
}

export function useBookableActions(onShareCalendar: (bookable: Bookable) => void): (bookable: Bookable) => Actions {
  const tenantId = useTenantId();
  const { may } = usePermissions();
  const navigate = useNavigate();
  const confirm = useConfirm();
  const isQuotaReached = useIsQuotaReached('bookables');
  const deletion = useApiMutation('DELETE /api/{tenantId}/bookables/{id}', {
    success: 'Buchungsobjekt gelöscht',
    failure: false,
  });

  async function duplicate(id: string): Promise<void> {
    try {
      const original = await client('GET /api/{tenantId}/bookables/{id}', { params: { tenantId, id } });
      const body = { ...original, id: null, title: titleOfCopy(original.title, MAX_TITLE_LENGTH) };
      const copy = await client('PUT /api/{tenantId}/bookables', { params: { tenantId }, body });
      const action = { label: 'Bearbeiten', run: () => void navigate({ href: editHref(copy) }) };
      toast.show({ type: 'success', title: 'Buchungsobjekt dupliziert', action });
      await refresh('/bookables');
    } catch (error) {
      toast.problem(error, 'Das Buchungsobjekt konnte nicht dupliziert werden.');
    }
  }

  async function remove({ id, title }: Bookable): Promise<void> {
    const question = deletionQuestion('Buchungsobjekt löschen', `„${title}“`, 'Vergangene Buchungen bleiben erhalten.');
    if (!(await confirm(question))) return;
    await deletion
      .mutateAsync({ params: { tenantId, id } })
      .catch((error: unknown) => showRefusal('Das Buchungsobjekt konnte nicht gelöscht werden.', error));
  }

  return (bookable) => [
    {
      label: 'Bearbeiten',
      icon: 'edit',
      shortcut: 'mod+e',
      disabled: !may('manageBookables', 'update', bookable.ownerUserId),
      run: () => navigate({ href: editHref(bookable) }),
    },
    {
      label: 'Duplizieren',
      icon: 'duplicate',
      shortcut: 'mod+d',
      disabled: !may('manageBookables', 'create') || (bookable.isPublic && isQuotaReached && QUOTA_REACHED),
      run: () => duplicate(bookable.id),
    },
    {
      label: 'Im Portal ansehen',
      icon: 'share',
      run: () => platform.openOutside(platform.portalUrl(portalPathOf(bookable))),
    },
    timeModeOf(bookable) !== 'stock' && {
      label: 'Kalender teilen',
      icon: 'calendar',
      run: () => onShareCalendar(bookable),
    },
    may('manageBookables', 'delete', bookable.ownerUserId) && {
      label: 'Löschen',
      icon: 'trash',
      shortcut: 'delete',
      intent: 'danger',
      run: () => remove(bookable),
    },
  ];
}
