import { Button } from '@blueprintjs/core';
import { useState, type ReactNode } from 'react';
import type { BoxOffice, DueRefund, TillSale } from '#common/api/booking/box-office.ts';
import { tillMethodLabels, type TillMethod } from '#common/domain/box-office.ts';
import { formatEuros } from '#common/domain/format.ts';
import { matchesSearch } from '#common/domain/words.ts';
import {
  Empty,
  Loaded,
  Modal,
  refresh,
  SearchBox,
  useApi,
  useApiMutation,
  useTenantId,
} from '#desktop/renderer/kit.ts';
import { TicketsSection } from '../tickets/tickets-section.tsx';

const MOST_SHOWN = 50;

interface RefundProps {
  office: BoxOffice;
  onPaid: (refund: TillSale) => void;
  onClose: () => void;
}

function RefundList({ office, refunds, onPaid, onClose }: RefundProps & { refunds: DueRefund[] }): ReactNode {
  const params = { tenantId: useTenantId(), id: office.event.id };
  const payout = useApiMutation('POST /api/{tenantId}/events/{id}/box-office/refunds', {
    failure: 'Die Erstattung ist nicht bestätigt.',
    awaits: ({ body }) => `Erstattung für ${body.bookingId}`,
  });

  function pay({ bookingId, refundEur }: DueRefund, method: TillMethod): void {
    // After a lost answer the row may go, and a second try would hit the next one. So the list closes, and the till shows what is so.
    payout.mutate(
      { params, body: { bookingId, method, expectedPriceEur: refundEur } },
      { onSuccess: onPaid, onError: () => void refresh('/box-office'), onSettled: onClose },
    );
  }

  return (
    <ul className="till-bookings">
      {refunds.map((due) => (
        <li key={due.bookingId} className="row">
          <span className="grow">
            <strong>{due.bookingId}</strong> {due.name}
            <div className="muted">
              {due.text} · {due.method === 'CASH' ? 'bar' : 'mit Karte'} bezahlt
            </div>
          </span>
          <strong>{formatEuros(due.refundEur)} zurück</strong>
          {(['CASH', 'CARD'] as const).map((method) => (
            <Button
              key={method}
              text={tillMethodLabels[method]}
              aria-label={`${tillMethodLabels[method]} erstatten: ${due.bookingId}`}
              intent={method === due.method ? 'primary' : 'none'}
              disabled={payout.isPending}
              onClick={() => pay(due, method)}
            />
          ))}
        </li>
      ))}
    </ul>
  );
}

export function RefundsDialog(props: RefundProps): ReactNode {
  const [search, setSearch] = useState('');
  const found = props.office.refunds.filter(({ name, bookingId }) => matchesSearch(search, name, bookingId));
  return (
    <Modal title="Erstattung auszahlen" size="large" onClose={props.onClose}>
      <SearchBox placeholder="Name oder Nummer..." value={search} onChange={setSearch} />
      {found.length === 0 && <Empty icon="search" description="Dazu ist nichts zu erstatten." />}
      <RefundList {...props} refunds={found.slice(0, MOST_SHOWN)} />
      {found.length > MOST_SHOWN && <p className="muted">Weitere finden Sie über die Suche.</p>}
    </Modal>
  );
}

/** Cancels single tickets of one sale, and pays them out. */
export function ReturnDialog({ bookingId, ...props }: RefundProps & { bookingId: string }): ReactNode {
  const booking = useApi('GET /api/{tenantId}/bookings/{id}', { params: { tenantId: useTenantId(), id: bookingId } });
  const refunds = props.office.refunds.filter((due) => due.bookingId === bookingId);
  return (
    <Modal title="Einzelne Tickets erstatten" onClose={props.onClose}>
      <p className="muted">
        Stornieren Sie jedes Ticket, das zurückkommt, in seinem Menü. Zahlen Sie dann den Betrag aus.
      </p>
      <div className="till-return">
        <Loaded source={booking}>{(loaded) => <TicketsSection booking={loaded} />}</Loaded>
      </div>
      <RefundList {...props} refunds={refunds} />
    </Modal>
  );
}
