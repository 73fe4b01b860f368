import { Button } from '@blueprintjs/core';
import type { ComponentType, ReactNode } from 'react';
import type { Booking } from '#common/api/booking/bookings.ts';
import { problemOf } from '#common/errors.ts';
import { present } from '#desktop/renderer/app/actions.ts';
import {
  ActionButtons,
  ActionMenuButton,
  Chip,
  Details,
  Empty,
  Loaded,
  Modal,
  useApi,
  useSlot,
  useTenantId,
  type Placed,
} from '#desktop/renderer/kit.ts';
import { LockersSection } from '../lockers/lockers-section.tsx';
import { OnlinePaymentsSection } from '../online-payments/online-payments-section.tsx';
import { useBookingActions } from './booking-actions.tsx';
import { describeTime, itemsOf, StateChip } from './booking-columns.tsx';
import { AttachmentsSection } from './details/attachments-section.tsx';
import { ContactSection } from './details/contact-section.tsx';
import { DocumentsSection } from './details/documents-section.tsx';
import { HistorySection } from './details/history-section.tsx';
import { ItemsSection } from './details/items-section.tsx';
import { MailsSection } from './details/mails-section.tsx';
import { PaymentsSection } from './details/payments-section.tsx';
import { openBookingEditor } from './dialogs.tsx';
import { bookingSections } from './slots.ts';
import { UnprovedNotice } from './unproved.tsx';
import { useRequestedSeries } from './use-requested-series.ts';
import './bookings.css';

const ownSections: Placed<ComponentType<{ booking: Booking }>>[] = [
  [10, ContactSection],
  [20, ItemsSection],
  [30, PaymentsSection],
  [40, OnlinePaymentsSection],
  [50, DocumentsSection],
  [60, LockersSection],
  [90, AttachmentsSection],
  [100, MailsSection],
  [110, HistorySection],
];

interface BookingDetailsProps {
  id: string;
  onClose?: () => void;
  onDeleted?: () => void;
}

export function BookingDetails({ id, onClose, onDeleted = onClose }: BookingDetailsProps): ReactNode {
  const sections = useSlot(bookingSections, ownSections);
  const loaded = useApi(
    'GET /api/{tenantId}/bookings/{id}',
    { params: { tenantId: useTenantId(), id } },
    { keepPrevious: true },
  );
  if (loaded.error && problemOf(loaded.error).code === 'request.notFound') {
    return (
      <Empty icon="search" title="Nicht gefunden" description={`Die Buchung ${id} gibt es nicht oder nicht mehr.`}>
        {onClose && <Button text="Details schließen" onClick={onClose} />}
      </Empty>
    );
  }
  return (
    <Loaded source={loaded}>
      {(booking) => (
        <Details
          title={itemsOf(booking)}
          isOutgoing={loaded.isPlaceholderData}
          onClose={onClose}
          head={<Head booking={booking} onDeleted={onDeleted} />}
        >
          {sections.map((Section, index) => (
            <Section key={`${booking.id} ${index}`} booking={booking} />
          ))}
        </Details>
      )}
    </Loaded>
  );
}

function Head({ booking, onDeleted }: { booking: Booking; onDeleted?: () => void }): ReactNode {
  const { decisionsOf, othersOf } = useBookingActions({ onDeleted });
  const { state, recurringBookingId } = booking;
  const series = useRequestedSeries(state === 'requested' && recurringBookingId ? [recurringBookingId] : []).find(
    ({ folded }) => folded,
  );
  // A requested series is one decision, and that on a single date is the exception.
  const decisions = present(decisionsOf([series ?? booking])).map((action) =>
    series ? { ...action, shortcut: undefined } : action,
  );
  const exceptions = present(series ? decisionsOf([booking]) : []).map((action) => ({
    ...action,
    label: action.label.replace('Buchung', 'Nur diesen Termin'),
    shortcut: undefined,
  }));
  return (
    <>
      <div>{describeTime(booking)}</div>
      {series && <div className="muted">Angefragt: {describeTime(series)}</div>}
      <div className="row">
        <StateChip booking={booking} />
        <span className="code muted grow">{booking.id}</span>
        {booking.can.update ? (
          <Button variant="minimal" icon="edit" text="Bearbeiten" onClick={() => openBookingEditor({ booking })} />
        ) : (
          <Chip>nur lesen</Chip>
        )}
        <ActionMenuButton actions={[...exceptions, ...othersOf(booking)]} />
      </div>
      <UnprovedNotice booking={booking} />
      <div className="row">
        <ActionButtons actions={decisions} />
      </div>
    </>
  );
}

export function DetailsDialog({ id, onClose }: { id: string; onClose: () => void }): ReactNode {
  return (
    <Modal title={`Buchung ${id}`} className="booking-details-dialog" onClose={onClose}>
      <BookingDetails id={id} onDeleted={onClose} />
    </Modal>
  );
}
