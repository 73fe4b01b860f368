import { useLocation, useNavigate } from '@tanstack/react-router';
import { pick } from 'es-toolkit';
import { MOST_IN_BULK } from '#common/api/booking/booking-desk.ts';
import type { Booking, ListedBooking } from '#common/api/booking/bookings.ts';
import { billingAddressColumns } from '#common/api/people/customers.ts';
import { canCommit, canReject, isDeletionMailed } from '#common/domain/booking-state.ts';
import { isDocument } from '#common/domain/documents.ts';
import { formatNumber } from '#common/domain/format.ts';
import { openBookingDetails } from '#desktop/renderer/components/booking-link.tsx';
import { offerMessage } from '#desktop/renderer/components/message-action.ts';
import {
  deletionQuestion,
  NO_RIGHT,
  openSlotDialog,
  platform,
  toast,
  useApiMutation,
  useConfirm,
  usePermissions,
  useTenantId,
  type Action,
  type Actions,
} from '#desktop/renderer/kit.ts';
import { bookerOf } from './booking-columns.tsx';
import { decideInBulk, decisionLabel, rejectionWords } from './bulk.ts';
import { openBookingEditor, openRejection } from './dialogs.tsx';
import { questionBeforeRelease } from './release-question.tsx';
import { seriesPathOf } from './series-link.tsx';
import { printDialog } from './slots.ts';

const openInWindow = ({ id, tenantId }: Booking): void =>
  platform.openWindow(`/admin/buchungen/${id}?tenant=${tenantId}`);

interface Options {
  /** Shows a booking's details in the screen's own way. Left out, they open in a dialog. */
  onShow?: (id: string) => void;
  onDeleted?: (id: string) => void;
}

export interface BookingActions {
  /** All that can be done with a booking, for a menu. Given a selection of several, what can be done with all. */
  actionsOf: (booking: ListedBooking, selection?: ListedBooking[]) => Actions;
  /** Release and reject, for buttons. */
  decisionsOf: (bookings: ListedBooking[]) => Actions;
  /** Edit, and the rarer ones after it. */
  othersOf: (booking: Booking) => Actions;
}

function whyNot(bookings: Booking[]): string | false {
  if (bookings.length > MOST_IN_BULK) return `Bitte wählen Sie höchstens ${formatNumber(MOST_IN_BULK)} Buchungen aus.`;
  return !bookings.every(({ can }) => can.update) && NO_RIGHT;
}

function whyNotDeletable({ can, paidEur, attachments }: Booking): string | false {
  if (!can.delete) return NO_RIGHT;
  if (paidEur > 0) return 'Die Buchung wurde bereits bezahlt.';
  return attachments.some(isDocument) && 'Für die Buchung wurde ein Beleg ausgestellt.';
}

/** Only a requested series is decided as a whole. The dates of another may be past or billed, and are chosen one by one. */
const isDecidable = ({ folded, state }: ListedBooking): boolean => !folded || state === 'requested';

/** Among released bookings only the requests are meant: choosing a whole series must not revive a cancelled date. */
const releasableOf = (bookings: Booking[]): Booking[] =>
  bookings.every(({ state }) => canCommit(state)) ? bookings : bookings.filter(({ state }) => state === 'requested');

/** What can be done with bookings, wherever they are shown: in a row, a calendar's popup or on a card. */
export function useBookingActions({ onShow = openBookingDetails, onDeleted }: Options = {}): BookingActions {
  const tenantId = useTenantId();
  const confirm = useConfirm();
  const navigate = useNavigate();
  const pathname = useLocation({ select: (location) => location.pathname });
  const rights = usePermissions();
  const { may } = rights;
  const commitOne = useApiMutation('POST /api/{tenantId}/bookings/{id}/commit', {
    success: ({ id }) => `Buchung ${id} wurde freigegeben.`,
  });
  const commitAll = useApiMutation('POST /api/{tenantId}/bookings/bulk-commit', { failure: false });
  const remove = useApiMutation('DELETE /api/{tenantId}/bookings/{id}', {
    success: 'Die Buchung wurde gelöscht.',
    failure: 'Die Buchung konnte nicht gelöscht werden.',
  });

  async function commit(bookings: ListedBooking[]): Promise<void> {
    const question = questionBeforeRelease(bookings);
    if (question && !(await confirm(question))) return;
    const onlyRequests = bookings.every(({ state }) => state === 'requested');
    const [only, ...others] = bookings;
    if (only && !only.folded && others.length === 0)
      return commitOne.mutate({ params: { tenantId, id: only.id }, query: { onlyRequests, version: only.version } });
    await decideInBulk(bookings, 'freigegeben', (selection) =>
      commitAll.mutateAsync({ params: { tenantId }, body: { ...selection, onlyRequests } }),
    ).catch((error: unknown) => toast.problem(error));
  }

  async function askAndDelete(booking: Booking): Promise<void> {
    const { id, version } = booking;
    const news = isDeletionMailed(booking, Date.now())
      ? `An ${booking.mail} geht eine Absage, die den Termin aus dem Kalender nimmt.`
      : 'Es wird keine E-Mail verschickt.';
    const question = deletionQuestion(
      'Buchung löschen',
      `die Buchung ${id} von ${bookerOf(booking)}`,
      `Das lässt sich nicht rückgängig machen. ${news}`,
    );
    if (!(await confirm(question))) return;
    remove.mutate({ params: { tenantId, id }, query: { version } }, { onSuccess: () => onDeleted?.(id) });
  }

  /** A decision passes over the bookings of a selection that it does not apply to. */
  function decisionsOf(bookings: ListedBooking[]): Actions {
    const releasable = releasableOf(bookings).filter(isDecidable);
    const rejectable = bookings.filter(isDecidable).filter(({ state }) => canReject(state));
    const isUnderWay = commitOne.isPending && releasable.some(({ id }) => id === commitOne.variables.params.id);
    return [
      releasable.length > 0 && {
        label: decisionLabel('freigeben', releasable, bookings),
        icon: 'tick',
        intent: 'primary',
        shortcut: 'mod+enter',
        disabled: whyNot(releasable) || isUnderWay || commitAll.isPending,
        run: () => commit(releasable),
      },
      rejectable.length > 0 && {
        label: decisionLabel(rejectionWords(rejectable).verb, rejectable, bookings),
        icon: 'cross',
        intent: 'danger',
        shortcut: 'delete',
        disabled: whyNot(rejectable),
        run: () => openRejection(rejectable),
      },
    ];
  }

  const showSeries = (id: string | null): Action | false =>
    id !== null &&
    pathname !== seriesPathOf(id) && {
      label: 'Wiederkehrende Buchung anzeigen',
      icon: 'repeat',
      run: () => navigate({ href: seriesPathOf(id) }),
    };

  const othersOf = (booking: Booking): Actions => [
    showSeries(booking.recurringBookingId),
    {
      label: 'Buchung bearbeiten',
      icon: 'edit',
      shortcut: 'mod+e',
      disabled: !booking.can.update && NO_RIGHT,
      run: () => openBookingEditor({ booking }),
    },
    may('manageBookings', 'create') && {
      label: 'Erneut buchen',
      icon: 'duplicate',
      shortcut: 'mod+d',
      run: () => {
        const bookableItems = booking.bookableItems.map((item) => pick(item, ['bookableId', 'amount']));
        const customerId = may('manageBookings', 'read') ? booking.customerId : null;
        openBookingEditor({
          preset: { ...pick(booking, [...billingAddressColumns, 'assignedUserId']), customerId, bookableItems },
        });
      },
    },
    offerMessage({ bookingIds: [booking.id] }, rights),
    {
      label: 'Buchung drucken',
      icon: 'print',
      run: () => openSlotDialog(printDialog, { bookingId: booking.id }),
    },
    { label: 'In eigenem Fenster öffnen', icon: 'application', shortcut: 'mod+o', run: () => openInWindow(booking) },
    {
      label: 'Buchung löschen',
      icon: 'trash',
      intent: 'danger',
      shortcut: 'shift+delete',
      disabled: whyNotDeletable(booking),
      run: () => askAndDelete(booking),
    },
  ];

  function actionsOf(booking: ListedBooking, selection = [booking]): Actions {
    const write = offerMessage({ bookingIds: selection.map(({ id }) => id) }, rights);
    if (selection.length > 1) return [...decisionsOf(selection), write];
    const show: Action = { label: 'Details anzeigen', icon: 'eye-open', run: () => onShow(booking.id) };
    const others = booking.folded ? [showSeries(booking.recurringBookingId), write] : othersOf(booking);
    return [show, ...decisionsOf([booking]), ...others];
  }

  return { actionsOf, decisionsOf, othersOf };
}
