import { useState, type ReactNode } from 'react';
import { Rejection } from '#common/api/booking/bookings.ts';
import type { MyBooking } from '#common/api/booking/self-service.ts';
import { documentKindLabels, isDocument, type DocumentKind } from '#common/domain/documents.ts';
import { formatDate, formatPeriod } from '#common/domain/format.ts';
import { isUnreachable, problemOf } from '#common/errors.ts';
import { checkForm } from '#common/validation/form.ts';
import { api, queryClient } from '#portal/api.ts';
import { TextArea } from '#portal/components/fields.tsx';
import { useForm } from '#portal/components/form.tsx';
import { IconLine } from '#portal/components/icon.tsx';
import { ErrorNotice } from '#portal/components/states.tsx';
import { showToast } from '#portal/components/toasts.tsx';
import { PapersLink } from '../lettings/papers-link.tsx';
import { BookingCard } from '../orders/booking-card.tsx';
import { CancellationNote, describeShown, FeeWarning, RefundNote } from '../orders/cancellation-note.tsx';
import { TicketsLink } from '../tickets/tickets-link.tsx';
import { ListEntry } from './list-entry.tsx';

const reloadList = (): Promise<void> => queryClient.invalidateQueries({ queryKey: ['my-bookings'] });

function Cancellation({ booking }: { booking: MyBooking }): ReactNode {
  const [isAsking, setIsAsking] = useState(false);
  const form = useForm({
    initial: { reason: '' },
    check: (values) => checkForm(Rejection, values),
    async send(body) {
      try {
        await api('POST /api/{tenantId}/mybookings/{id}/reject', {
          params: { tenantId: booking.tenantId, id: booking.id },
          body: { ...body, ...describeShown([booking]) },
        });
        showToast('Ihre Buchung ist storniert');
      } catch (error) {
        const { code, detail } = problemOf(error);
        // After a refusal the list shows the booking as it is now. Without an answer the form stays, for a second try.
        if (!isUnreachable(error)) await reloadList();
        // The booking leaves the list, and takes the form's notice with it.
        if (code === 'booking.wrongState') showToast(detail);
        throw error;
      }
      await reloadList();
    },
  });
  return (
    <>
      <div>
        <button type="button" className="button" aria-expanded={isAsking} onClick={() => setIsAsking(!isAsking)}>
          {isAsking ? 'Buchung behalten' : 'Buchung stornieren'}
        </button>
      </div>
      {isAsking && (
        <form className="stack" noValidate onSubmit={form.submit}>
          <FeeWarning bookings={[booking]} />
          <RefundNote booking={booking} />
          <TextArea label="Grund" isOptional {...form.field('reason')} />
          {form.failure != null && <ErrorNotice error={form.failure} />}
          <button className="button danger" aria-busy={form.isSending}>
            Jetzt stornieren
          </button>
        </form>
      )}
    </>
  );
}

export function DocumentLinks({ attachments }: Pick<MyBooking, 'attachments'>): ReactNode {
  return attachments.filter(isDocument).map(({ type, title, url }) => (
    <IconLine key={title} icon="file">
      <a href={url} download>
        {documentKindLabels[type as DocumentKind]} {title}
      </a>
    </IconLine>
  ));
}

export function MyBookingItem({ booking }: { booking: MyBooking }): ReactNode {
  const period = formatPeriod(booking) || `Gebucht am ${formatDate(booking.timeCreated)}`;
  return (
    <ListEntry title={booking.bookableItems[0]?.bookable.title ?? ''} {...{ period, booking }}>
      {(isOpen) => (
        <BookingCard booking={booking}>
          <TicketsLink booking={booking} />
          <DocumentLinks attachments={booking.attachments} />
          {isOpen && <PapersLink tenantId={booking.tenantId} id={booking.id} />}
          <CancellationNote booking={booking} />
          {booking.isCancellable && <Cancellation booking={booking} />}
        </BookingCard>
      )}
    </ListEntry>
  );
}
