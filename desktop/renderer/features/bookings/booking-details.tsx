import type { ReactNode } from 'react';
import type { Booking } from '#common/api/bookings.ts';
import { formatDateTime, formatEuros, formatPeriod } from '#common/domain/format.ts';
import {
  ActionButtons,
  Details,
  DetailsSection,
  Facts,
  History,
  Loaded,
  useApi,
  useTenantId,
  type Actions,
} from '../../kit.ts';
import { itemsOf, paymentMethodOf, paymentOf, StateChip } from './booking-columns.tsx';

interface BookingDetailsProps {
  id: string;
  /** The row of the list, shown until the booking itself has loaded. */
  preview?: Booking;
  actionsOf: (booking: Booking) => Actions;
  onClose?: () => void;
}

export function BookingDetails({ id, preview, actionsOf, onClose }: BookingDetailsProps): ReactNode {
  const params = { tenantId: useTenantId(), id };
  const loaded = useApi('GET /api/{tenantId}/bookings/{id}', { params });
  const history = useApi('GET /api/{tenantId}/bookings/{id}/history', { params });

  return (
    <Loaded source={{ ...loaded, data: loaded.data ?? preview }}>
      {(booking) => (
        <Details
          title={itemsOf(booking)}
          onClose={onClose}
          head={
            <>
              <div>{formatPeriod(booking)}</div>
              <div className="row">
                <StateChip state={booking.state} />
                <span className="code muted">{booking.id}</span>
              </div>
              <div className="row no-print">
                <ActionButtons actions={actionsOf(booking)} />
              </div>
            </>
          }
        >
          <DetailsSection title="Kundendaten">
            <Facts
              facts={[
                ['Name', booking.name],
                ['Firma oder Verein', booking.company],
                [
                  'E-Mail',
                  booking.mail && (
                    <a key="mail" href={`mailto:${booking.mail}`}>
                      {booking.mail}
                    </a>
                  ),
                ],
                ['Telefon', booking.phone],
                ['Anschrift', `${booking.street}\n${booking.zipCode} ${booking.location}`.trim()],
                ['Kommentar', booking.comment],
                ['Begründung', booking.rejectionReason],
              ]}
            />
          </DetailsSection>
          <DetailsSection title="Preis und Zahlung">
            <Facts
              facts={[
                ...booking.bookableItems.map(({ amount, bookable, totalEur }): [string, string] => [
                  `${amount} × ${bookable.title}`,
                  formatEuros(totalEur),
                ]),
                ['Gesamt', <strong key="total">{formatEuros(booking.priceEur)}</strong>],
                ['darin MwSt.', formatEuros(booking.vatIncludedEur)],
                ['Zahlung', paymentOf(booking)],
                ['Zahlungsart', paymentMethodOf(booking)],
                ['Erstellt am', formatDateTime(booking.timeCreated)],
              ]}
            />
          </DetailsSection>
          <DetailsSection title="Verlauf">
            <History source={history} />
          </DetailsSection>
        </Details>
      )}
    </Loaded>
  );
}
