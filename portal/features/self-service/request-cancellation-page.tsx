import { useParams, useSearch } from '@tanstack/react-router';
import { useState, type ReactNode } from 'react';
import * as Type from 'typebox';
import { Rejection } from '#common/api/booking/bookings.ts';
import { checkForm } from '#common/validation/form.ts';
import { api } from '#portal/api.ts';
import { TextArea } from '#portal/components/fields.tsx';
import { Form, useForm } from '#portal/components/form.tsx';
import { NoMailNotice, NoMailPage } from '#portal/components/no-mail.tsx';
import { FormPage, MessagePage } from '#portal/components/page.tsx';
import { useHasMail } from '../offers/queries.ts';
import { TenantContact } from '../offers/tenant-contact.tsx';
import { checkedLastName } from './checked-last-name.ts';
import { Lookup, LookupFields } from './lookup-fields.tsx';

const Request = Type.Object({ ...Lookup.properties, ...Rejection.properties });

export function RequestCancellationPage(): ReactNode {
  const { tenantId } = useParams({ from: '/booking/request-reject/$tenantId' });
  const search = useSearch({ from: '/booking/request-reject/$tenantId' });
  const [isSent, setIsSent] = useState(false);
  const hasMail = useHasMail(tenantId);
  const form = useForm({
    initial: { id: search.id ?? '', lastName: checkedLastName.read() ?? '', reason: '' },
    check: (values) => checkForm(Request, values),
    async send({ id, lastName, reason }) {
      const params = { tenantId, id };
      await api('GET /api/{tenantId}/bookings/{id}/verify-ownership', { params, query: { name: lastName } });
      await api('POST /api/{tenantId}/bookings/{id}/request-reject', { params, body: { reason } });
      setIsSent(true);
    },
  });

  if (isSent && !hasMail)
    return (
      <NoMailPage>Der Link zum Stornieren erreicht Sie deshalb nicht, und die Buchung bleibt bestehen.</NoMailPage>
    );
  if (isSent) {
    return (
      <MessagePage icon="mail" title="Bitte bestätigen Sie die Stornierung">
        <p>
          Wir haben einen Link an die E-Mail-Adresse der Buchung gesendet.{' '}
          <strong>Bis Sie dort bestätigen, bleibt die Buchung bestehen.</strong>
        </p>
      </MessagePage>
    );
  }
  return (
    <FormPage
      title="Buchung stornieren"
      intro={hasMail && 'Zur Sicherheit senden wir Ihnen einen Link, mit dem Sie die Stornierung bestätigen.'}
    >
      {!hasMail && (
        <NoMailNotice>
          Der Link, mit dem Sie die Stornierung bestätigen müssten, erreicht Sie deshalb nicht.
        </NoMailNotice>
      )}
      <Form form={form} action="Stornierung anfordern">
        <LookupFields form={form} />
        <TextArea label="Grund" isOptional {...form.field('reason')} />
      </Form>
      <TenantContact tenantId={tenantId} />
    </FormPage>
  );
}
