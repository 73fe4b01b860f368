import { useNavigate } from '@tanstack/react-router';
import { MAX_EVENT_NAME_LENGTH, type StaffEvent } from '#common/api/offers/events.ts';
import { pathOf } from '#common/client.ts';
import { attendeeFileName } from '#common/domain/events.ts';
import { problemKinds } from '#common/errors.ts';
import {
  client,
  deletionQuestion,
  download,
  platform,
  refresh,
  toast,
  useApiMutation,
  useConfirm,
  usePermissions,
  useSession,
  useSlot,
  useTenantId,
  type Actions,
} from '#desktop/renderer/kit.ts';
import {
  HIDDEN_COPY,
  labelOpening,
  showRefusal,
  titleOfCopy,
  useIsQuotaReached,
} from '../bookables/bookable-actions.ts';
import { editEventHref } from './paths.ts';
import { eventActions } from './slots.ts';

export const EVENT_QUOTA_REACHED = problemKinds['event.limitReached'].detail;

const CANCELS_NO_BOOKINGS = 'Eine Absage storniert die Tickets. Dafür fehlt Ihnen das Recht, Buchungen zu bearbeiten.';

export const openEventOnPortal = ({ id }: StaffEvent): void =>
  platform.openOutside(platform.portalUrl(`/event-detail/${id}`));

export const downloadAttendees = ({ tenantId, id, information }: StaffEvent): Promise<void> =>
  download(
    pathOf('GET /csv/{tenantId}/events/{id}/bookings', { params: { tenantId, id } }),
    attendeeFileName(information.name),
  );

export interface ChangeOfPlan {
  kind: 'callOff' | 'postpone';
  event: StaffEvent;
}

export function useEventActions(onChangeOfPlan: (change: ChangeOfPlan) => void): (event: StaffEvent) => Actions {
  const tenantId = useTenantId();
  const rights = usePermissions();
  const { may } = rights;
  const cancelsBookings = may('manageBookings', 'update', useSession().user.id);
  const navigate = useNavigate();
  const confirm = useConfirm();
  const isQuotaReached = useIsQuotaReached('events');
  const further = useSlot(eventActions);
  const publishing = useApiMutation('PUT /api/{tenantId}/events', {
    success: ({ isPublic }) => (isPublic ? 'Veranstaltung veröffentlicht' : 'Veranstaltung verborgen'),
    failure: 'Die Veranstaltung konnte nicht gespeichert werden.',
  });
  const deletion = useApiMutation('DELETE /api/{tenantId}/events/{id}', {
    success: 'Veranstaltung gelöscht',
    failure: false,
    recalls: true,
  });

  async function duplicate(id: string): Promise<void> {
    try {
      const original = await client('GET /api/{tenantId}/events/{id}', { params: { tenantId, id } });
      const name = titleOfCopy(original.information.name, MAX_EVENT_NAME_LENGTH);
      // The original occupies its room at that time.
      const eventLocation = { ...original.eventLocation, select: null };
      const copy = await client('PUT /api/{tenantId}/events', {
        params: { tenantId },
        query: { copyOf: id },
        body: { ...original, id: null, eventLocation, information: { ...original.information, name } },
      });
      const action = { label: 'Bearbeiten', run: () => void navigate({ href: editEventHref(copy) }) };
      const message = original.eventLocation.select ? `${HIDDEN_COPY} Sie belegt noch keinen Raum.` : HIDDEN_COPY;
      toast.show({ type: 'success', title: 'Veranstaltung dupliziert', message, action });
      await refresh('/events', '/bookables');
    } catch (error) {
      toast.problem(error, 'Die Veranstaltung konnte nicht dupliziert werden.');
    }
  }

  async function remove({ id, information, ticketIds, version }: StaffEvent): Promise<void> {
    const tickets = ticketIds.length > 0 ? 'Die Tickets dazu werden ebenfalls gelöscht.' : '';
    const question = deletionQuestion('Veranstaltung löschen', `„${information.name}“`, tickets);
    if (!(await confirm(question))) return;
    await deletion
      .mutateAsync({ params: { tenantId, id }, query: { version } })
      .catch((error: unknown) => showRefusal('Die Veranstaltung konnte nicht gelöscht werden.', error));
  }

  return (event) => {
    const { id, version, isPublic, ownerUserId } = event;
    const isReadOnly = !may('manageBookables', 'update', ownerUserId);
    const isCalledOff = event.status === 'calledOff';
    const isOver = event.timeEnd <= Date.now();
    return [
      {
        ...labelOpening(!isReadOnly),
        run: () => navigate({ href: editEventHref(event) }),
      },
      {
        label: isPublic ? 'Verbergen' : 'Veröffentlichen',
        icon: isPublic ? 'eye-off' : 'eye-open',
        disabled: isReadOnly || (!isPublic && isQuotaReached && EVENT_QUOTA_REACHED),
        run: () => publishing.mutate({ params: { tenantId }, body: { id, version, isPublic: !isPublic } }),
      },
      {
        label: 'Duplizieren',
        icon: 'duplicate',
        shortcut: 'mod+d',
        disabled: !may('manageBookables', 'create'),
        run: () => duplicate(id),
      },
      ...further.map((offer) => offer(event, rights)),
      {
        label: 'Teilnehmerliste (CSV)',
        icon: 'download',
        shortcut: 'mod+shift+e',
        disabled: isReadOnly,
        run: () => downloadAttendees(event),
      },
      { label: 'Im Portal ansehen', icon: 'share', run: () => openEventOnPortal(event) },
      {
        label: isCalledOff ? 'Neu ansetzen' : 'Verschieben',
        icon: 'calendar',
        disabled: isReadOnly || (isOver && !isCalledOff),
        run: () => onChangeOfPlan({ kind: 'postpone', event }),
      },
      !isCalledOff && {
        label: 'Absagen',
        icon: 'disable',
        intent: 'danger',
        disabled: isReadOnly || isOver || (event.seatsTaken > 0 && !cancelsBookings && CANCELS_NO_BOOKINGS),
        run: () => onChangeOfPlan({ kind: 'callOff', event }),
      },
      {
        label: 'Löschen',
        icon: 'trash',
        shortcut: 'delete',
        intent: 'danger',
        disabled: !may('manageBookables', 'delete', ownerUserId),
        run: () => remove(event),
      },
    ];
  };
}
