import { Button } from '@blueprintjs/core';
import type { ReactNode } from 'react';
import type { Booking } from '#common/api/booking/bookings.ts';
import { formatPeriod } from '#common/domain/format.ts';
import { problemOf } from '#common/errors.ts';
import {
  ActionButtons,
  ActionMenuButton,
  Chip,
  Details,
  Empty,
  Loaded,
  useApi,
  useTenantId,
} from '#desktop/renderer/kit.ts';
import { useBookingActions } from './booking-actions.tsx';
import { itemsOf, StateChip } from './booking-columns.tsx';
import { detailsSections } from './details/sections.ts';
import { openBookingEditor } from './dialogs.tsx';
import { UnprovedNotice } from './unproved.tsx';
import './bookings.css';

interface BookingDetailsProps {
  id: string;
  onClose?: () => void;
  onDeleted?: () => void;
}

export function BookingDetails({ id, onClose, onDeleted = onClose }: BookingDetailsProps): ReactNode {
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
          {detailsSections.map((Section, index) => (
            <Section key={`${booking.id} ${index}`} booking={booking} />
          ))}
        </Details>
      )}
    </Loaded>
  );
}

function Head({ booking, onDeleted }: { booking: Booking; onDeleted?: () => void }): ReactNode {
  const { decisionsOf, othersOf } = useBookingActions({ onDeleted });
  return (
    <>
      <div>{formatPeriod(booking)}</div>
      <div className="row">
        <StateChip booking={booking} />
        <span className="code muted grow">{booking.id}</span>
        {booking.can.update ? (
          <Button variant="minimal" icon="edit" text="Bearbeiten" onClick={() => openBookingEditor({ booking })} />
        ) : (
          <Chip>nur lesen</Chip>
        )}
        <ActionMenuButton actions={othersOf(booking)} />
      </div>
      <UnprovedNotice booking={booking} />
      <div className="row">
        <ActionButtons actions={decisionsOf([booking])} />
      </div>
    </>
  );
}
