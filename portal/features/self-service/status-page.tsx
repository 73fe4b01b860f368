import { Link, useParams, useSearch } from '@tanstack/react-router';
import { useState, type ReactNode } from 'react';
import type { PublicStatus } from '#common/api/self-service.ts';
import { checkForm } from '#common/validation/form.ts';
import { api } from '#portal/api.ts';
import { Form, useForm } from '#portal/components/form.tsx';
import { FormPage, MessagePage } from '#portal/components/page.tsx';
import { useTenant } from '../catalogue/queries.ts';
import { TenantContact } from '../catalogue/tenant-contact.tsx';
import { BookingCard } from '../checkout/booking-card.tsx';
import { CancellationNote } from './cancellation-note.tsx';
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

export function StatusPage(): ReactNode {
  const { tenantId } = useParams({ from: '/booking/status/$tenantId' });
  const { id = '' } = useSearch({ from: '/booking/status/$tenantId' });
  const tenant = useTenant(tenantId);
  const [booking, setBooking] = useState<PublicStatus>();
  const form = useForm({
    initial: { id, lastName: '' },
    check: (values) => checkForm(Lookup, values),
    async send(lookup) {
      setBooking(
        await api('GET /api/{tenantId}/bookings/{id}/status/public', {
          params: { tenantId, id: lookup.id },
          query: { lastname: lookup.lastName },
        }),
      );
      checkedLastName.write(lookup.lastName);
    },
  });

  if (booking) return <Status booking={booking} />;
  if (tenant && !tenant.enablePublicStatusView) {
    return (
      <MessagePage icon="info" title="Keine Statusabfrage">
        <p>{tenant.name} informiert Sie per E-Mail. Mit einem Konto sehen Sie Ihre Buchungen auch hier im Portal.</p>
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
