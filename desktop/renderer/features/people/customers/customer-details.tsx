import { Link } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import type { Customer } from '#common/api/people/customers.ts';
import { billingLabels } from '#common/domain/billing.ts';
import { formatCount, formatDate, formatEuros } from '#common/domain/format.ts';
import { bookerNameOf } from '#common/domain/names.ts';
import { addressOf } from '#desktop/renderer/features/booking/bookings/booking-columns.tsx';
import { BookingList } from '#desktop/renderer/features/booking/bookings/booking-list.tsx';
import { bookingListPath } from '#desktop/renderer/features/booking/bookings/list-path.ts';
import { FeedList } from '#desktop/renderer/features/office/calendar-feeds/feed-list.tsx';
import {
  ActionButtons,
  ActionMenuButton,
  Details,
  DetailsSection,
  Facts,
  History,
  Loaded,
  useApi,
  useTenantId,
  type Actions,
} from '#desktop/renderer/kit.ts';

const SHOWN_BOOKINGS = 8;
const SHOWN_ACTIONS = 2;

interface Props {
  id: string;
  actionsOf: (customer: Customer) => Actions;
  onClose: () => void;
}

export function CustomerDetails({ id, actionsOf, onClose }: Props): ReactNode {
  const tenantId = useTenantId();
  const params = { tenantId, id };
  const loaded = useApi('GET /api/{tenantId}/customers/{id}', { params });
  const history = useApi('GET /api/{tenantId}/customers/{id}/history', { params });
  const bookings = useApi('GET /api/{tenantId}/bookings', {
    params: { tenantId },
    query: { customerId: id, limit: SHOWN_BOOKINGS, count: false },
  });

  const headOf = (customer: Customer): ReactNode => (
    <>
      <div className="muted">
        <span className="code">{customer.id}</span> · Kunde seit {formatDate(customer.timeCreated)}
      </div>
      <div className="row">
        <ActionButtons actions={actionsOf(customer).slice(0, SHOWN_ACTIONS)} />
        <ActionMenuButton actions={actionsOf(customer).slice(SHOWN_ACTIONS)} />
      </div>
    </>
  );

  return (
    <Loaded source={loaded}>
      {(customer) => (
        <Details title={bookerNameOf(customer)} head={headOf(customer)} onClose={onClose}>
          <DetailsSection title={customer.hasBillingAddress ? 'Rechnungsanschrift' : 'Kontakt'}>
            <Facts
              facts={[
                ['Name', customer.name],
                ['Firma oder Verein', customer.company],
                ['Anschrift', addressOf(customer)],
                ['E-Mail', customer.mail],
                ['Telefon', customer.phone],
                ['Abrechnung', billingLabels[customer.billing]],
                ['Bucht auch als', customer.bookerMails.filter((mail) => mail !== customer.mail).join('\n')],
                ['Interne Notiz', customer.internalNote],
              ]}
            />
          </DetailsSection>
          <DetailsSection title="Buchungen">
            <div className="stack">
              <div className="row">
                <Link className="grow" to={bookingListPath({ customerId: id })}>
                  {formatCount(customer.bookingCount, 'Buchung', 'Buchungen')}
                </Link>
                <Link to={bookingListPath({ customerId: id, status: ['confirmed'], isPayed: false })}>
                  {formatEuros(customer.openEur)} offen
                </Link>
              </div>
              <Loaded source={bookings}>{(rows) => <BookingList bookings={rows} />}</Loaded>
            </div>
          </DetailsSection>
          <DetailsSection title="Kalender-Abos">
            <FeedList subject={{ customerId: id }} />
          </DetailsSection>
          {history.data?.length !== 0 && (
            <DetailsSection title="Verlauf">
              <History source={history} />
            </DetailsSection>
          )}
        </Details>
      )}
    </Loaded>
  );
}
