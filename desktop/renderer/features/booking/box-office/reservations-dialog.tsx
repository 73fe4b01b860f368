import { Button } from '@blueprintjs/core';
import { useState, type ReactNode } from 'react';
import type { BoxOffice, Reservation, TillSale } from '#common/api/booking/box-office.ts';
import { tillMethodLabels, type TillMethod } from '#common/domain/box-office.ts';
import { formatEuros } from '#common/domain/format.ts';
import { matchesSearch } from '#common/domain/words.ts';
import { Empty, Modal, refresh, SearchBox, useApiMutation, useTenantId } from '#desktop/renderer/kit.ts';

const MOST_SHOWN = 50;

interface ReservationsDialogProps {
  office: BoxOffice;
  onPaid: (sale: TillSale) => void;
  onClose: () => void;
}

export function ReservationsDialog({ office, onPaid, onClose }: ReservationsDialogProps): ReactNode {
  const params = { tenantId: useTenantId(), id: office.event.id };
  const [search, setSearch] = useState('');
  const payment = useApiMutation('POST /api/{tenantId}/events/{id}/box-office/payments', {
    failure: 'Die Zahlung wurde nicht gebucht.',
    awaits: ({ body }) => `Zahlung für ${body.bookingId}`,
  });
  const found = office.reservations.filter(({ name, bookingId }) => matchesSearch(search, name, bookingId));

  function pay({ bookingId, openEur }: Reservation, method: TillMethod): void {
    // After a lost answer the row may go, and a second try would hit the next one. So the list closes, and the till shows what is so.
    payment.mutate(
      { params, body: { bookingId, method, expectedPriceEur: openEur } },
      { onSuccess: onPaid, onError: () => void refresh('/box-office'), onSettled: onClose },
    );
  }

  return (
    <Modal title="Reservierung kassieren" size="large" onClose={onClose}>
      <SearchBox placeholder="Name oder Nummer..." value={search} onChange={setSearch} />
      {found.length === 0 && <Empty icon="search" description="Dazu gibt es keine unbezahlte Reservierung." />}
      <ul className="till-bookings">
        {found.slice(0, MOST_SHOWN).map((reservation) => (
          <li key={reservation.bookingId} className="row">
            <span className="grow">
              <strong>{reservation.name}</strong>
              <div className="muted">
                {reservation.bookingId} · {reservation.text}
              </div>
            </span>
            <strong>{formatEuros(reservation.openEur)}</strong>
            {(['CASH', 'CARD'] as const).map((method) => (
              <Button
                key={method}
                text={tillMethodLabels[method]}
                aria-label={`${tillMethodLabels[method]}: ${reservation.name}`}
                disabled={payment.isPending}
                onClick={() => pay(reservation, method)}
              />
            ))}
          </li>
        ))}
      </ul>
      {found.length > MOST_SHOWN && <p className="muted">Weitere finden Sie über die Suche.</p>}
    </Modal>
  );
}
