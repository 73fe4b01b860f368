import { useNavigate } from '@tanstack/react-router';
import { MAX_TITLE_LENGTH, type Bookable } from '#common/api/offers/bookables.ts';
import { timeModeOf } from '#common/domain/time-modes.ts';
import { problemKinds, problemOf } from '#common/errors.ts';
import { offerMessage } from '#desktop/renderer/components/message-action.ts';
import {
  client,
  deletionQuestion,
  openSlotDialog,
  platform,
  refresh,
  toast,
  useApi,
  useApiMutation,
  useConfirm,
  usePermissions,
  useTenantId,
  type Action,
  type Actions,
} from '#desktop/renderer/kit.ts';
import { editHref, portalPathOf } from './kinds.ts';
import { roomCalendarsDialog } from './slots.ts';

const COPY = ' (Kopie)';

const LINKS = ['eventId', 'relatedBookableIds', 'checkoutBookableIds'] as const;
const LACKS_LINKS = 'Ihr fehlen die Verknüpfungen mit Einträgen, die Sie nicht ändern dürfen.';

export const HIDDEN_COPY = 'Die Kopie ist noch nicht öffentlich sichtbar.';

/** The first action of a record: what cannot be changed opens read-only. */
export const labelOpening = (mayChange: boolean): Pick<Action, 'label' | 'icon' | 'shortcut'> => ({
  label: mayChange ? 'Bearbeiten' : 'Ansehen',
  icon: mayChange ? 'edit' : 'eye-open',
  shortcut: 'mod+e',
});

export const QUOTA_REACHED = problemKinds['bookable.limitReached'].detail;

export const titleOfCopy = (title: string, maxLength: number): string => title.slice(0, maxLength - COPY.length) + COPY;

/** A refusal that names bookings stays until it has been read. */
export function showRefusal(title: string, error: unknown): void {
  const { detail, conflicts } = problemOf(error);
  if (conflicts) toast.show({ type: 'error', title, message: detail, timeout: -1 });
  else toast.problem(error, title);
}

export function useIsQuotaReached(of: 'bookables' | 'events'): boolean {
  return useApi(`GET /api/{tenantId}/${of}/count/check`, { params: { tenantId: useTenantId() } }).data === false;
}

export function useBookableActions(): (bookable: Bookable) => Actions {
  const tenantId = useTenantId();
  const rights = usePermissions();
  const { may } = rights;
  const navigate = useNavigate();
  const confirm = useConfirm();
  const deletion = useApiMutation('DELETE /api/{tenantId}/bookables/{id}', {
    success: 'Buchungsobjekt gelöscht',
    failure: false,
    recalls: true,
  });

  /** Without the links that would change a record which the user may not change. */
  async function keepAllowedLinks(original: Bookable): Promise<Pick<Bookable, (typeof LINKS)[number]>> {
    const params = { tenantId };
    const visible = await client('GET /api/{tenantId}/bookables', { params });
    const mayChange = ({ ownerUserId }: Bookable): boolean => may('manageBookables', 'update', ownerUserId);
    return {
      // A ticket has the owner of its event.
      eventId: mayChange(original) ? original.eventId : null,
      relatedBookableIds: original.relatedBookableIds.filter((id) =>
        visible.some((part) => part.id === id && mayChange(part)),
      ),
      checkoutBookableIds: original.checkoutBookableIds.filter(({ bookableId }) =>
        visible.some((addOn) => addOn.id === bookableId && (addOn.isPublic || mayChange(addOn))),
      ),
    };
  }

  async function duplicate(id: string): Promise<void> {
    try {
      const original = await client('GET /api/{tenantId}/bookables/{id}', { params: { tenantId, id } });
      const links = await keepAllowedLinks(original);
      const title = titleOfCopy(original.title, MAX_TITLE_LENGTH);
      const body = { ...original, ...links, id: null, title, isPublic: false };
      const copy = await client('PUT /api/{tenantId}/bookables', { params: { tenantId }, body });
      const lacksLinks = LINKS.some((name) => JSON.stringify(links[name]) !== JSON.stringify(original[name]));
      const message = lacksLinks ? `${HIDDEN_COPY} ${LACKS_LINKS}` : HIDDEN_COPY;
      const action = { label: 'Bearbeiten', run: () => void navigate({ href: editHref(copy) }) };
      toast.show({ type: 'success', title: 'Buchungsobjekt dupliziert', message, action });
      await refresh('/bookables');
    } catch (error) {
      toast.problem(error, 'Das Buchungsobjekt konnte nicht dupliziert werden.');
    }
  }

  async function remove({ id, title, version }: Bookable): Promise<void> {
    const question = deletionQuestion('Buchungsobjekt löschen', `„${title}“`, 'Vergangene Buchungen bleiben erhalten.');
    if (!(await confirm(question))) return;
    await deletion
      .mutateAsync({ params: { tenantId, id }, query: { version } })
      .catch((error: unknown) => showRefusal('Das Buchungsobjekt konnte nicht gelöscht werden.', error));
  }

  return (bookable) => [
    {
      ...labelOpening(may('manageBookables', 'update', bookable.ownerUserId)),
      run: () => navigate({ href: editHref(bookable) }),
    },
    {
      label: 'Duplizieren',
      icon: 'duplicate',
      shortcut: 'mod+d',
      disabled: !may('manageBookables', 'create'),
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
      run: () => openSlotDialog(roomCalendarsDialog, { bookable }),
    },
    timeModeOf(bookable) !== 'stock' &&
      bookable.type !== 'ticket' && {
        ...offerMessage({ bookableIds: [bookable.id] }, rights),
        label: 'Allen Nutzern schreiben',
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
