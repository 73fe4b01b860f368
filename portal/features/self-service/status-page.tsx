import { Link, useParams, useSearch } from '@tanstack/react-router';
import { useState, type ReactNode } from 'react';
import type { PublicStatus } from '#common/api/booking/self-service.ts';
import type { SeriesStatus } from '#common/api/booking/series-self-service.ts';
import { problemOf } from '#common/errors.ts';
import { checkForm } from '#common/validation/form.ts';
import { api } from '#portal/api.ts';
import { Form, useForm } from '#portal/components/form.tsx';
import { FormPage, MessagePage } from '#portal/components/page.tsx';
import { useTenant } from '../offers/queries.ts';
import { TenantContact } from '../offers/tenant-contact.tsx';
import { BookingCard } from '../orders/booking-card.tsx';
import { CancellationNote } from '../orders/cancellation-note.tsx';
import { SeriesStatusView } from '../series/series-status.tsx';
import { checkedLastName } from './checked-last-name.ts';
import { Lookup, LookupFields } from './lookup-fields.tsx';

function CancelLink({ tenantId, id }: { tenantId: string; id?: string }): ReactNode {
  return (
    <Link to="/booking/request-reject/$tenantId" params={{ tenantId }} search={{ id }} className="button">
      Buchung stornieren
    </Link>
  );
}

function Status({ booking }: { booking: PublicStatus }): ReactNode {
  return (
    <FormPage title="Ihre Buchung">
      <BookingCard booking={booking}>
        <CancellationNote booking={booking} />
        {booking.isCancellable && <CancelLink tenantId={booking.tenantId} id={booking.id} />}
      </BookingCard>
      <TenantContact tenantId={booking.tenantId} />
    </FormPage>
  );
}

/** A number can be that of a booking or of a series. */
async function lookUp(
  tenantId: string,
  { id, lastName }: { id: string; lastName: string },
  isSeriesLikely: boolean,
): Promise<PublicStatus | SeriesStatus> {
  const input = { params: { tenantId, id }, query: { lastname: lastName } };
  const booking = (): Promise<PublicStatus> => api('GET /api/{tenantId}/bookings/{id}/status/public', input);
  const series = (): Promise<SeriesStatus> => api('GET /api/{tenantId}/recurring-bookings/{id}/status/public', input);
  try {
    return await (isSeriesLikely ? series : booking)();
  } catch (error) {
    if (problemOf(error).status !== 404) throw error;
    return (isSeriesLikely ? booking : series)();
  }
}

export function StatusPage(): ReactNode {
  const { tenantId } = useParams({ from: '/booking/status/$tenantId' });
  const { id = '', kind } = useSearch({ from: '/booking/status/$tenantId' });
  const tenant = useTenant(tenantId);
  const [found, setFound] = useState<PublicStatus | SeriesStatus>();
  const form = useForm({
    initial: { id, lastName: '' },
    check: (values) => checkForm(Lookup, values),
    async send(lookup) {
      setFound(await lookUp(tenantId, lookup, kind === 'series'));
      checkedLastName.write(lookup.lastName);
    },
  });

  if (found)
    return 'bookings' in found ? <SeriesStatusView tenantId={tenantId} series={found} /> : <Status booking={found} />;
  if (tenant && !tenant.enablePublicStatusView) {
    return (
      <MessagePage icon="info" title="Keine Statusabfrage">
        <p>
          {tenant.name} {tenant.hasMail ? 'informiert Sie per E-Mail' : 'gibt Ihnen gern Auskunft'}. Mit einem Konto
          sehen Sie Ihre Buchungen auch hier im Portal.
        </p>
        <Link to="/meine-buchungen" className="button primary">
          Meine Buchungen
        </Link>
        <CancelLink tenantId={tenantId} id={id} />
      </MessagePage>
    );
  }
  return (
    <FormPage title="Buchungsstatus" intro="Sehen Sie nach, wie es um Ihre Buchung steht.">
      <Form form={form} action="Buchung anzeigen">
        <LookupFields form={form} />
      </Form>
    </FormPage>
  );
}
