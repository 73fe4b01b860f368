import { useParams, useSearch } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { Acceptance, type Contract, type Papers, type Statement } from '#common/api/booking/lettings.ts';
import { pathOf } from '#common/client.ts';
import { occupies } from '#common/domain/booking-state.ts';
import { formatDate, formatEuros } from '#common/domain/format.ts';
import { describeRest, listStatementRows } from '#common/domain/lettings.ts';
import { problemOf } from '#common/errors.ts';
import { checkForm } from '#common/validation/form.ts';
import { api, queryClient } from '#portal/api.ts';
import { FailedPage } from '#portal/components/error-pages.tsx';
import { TextField } from '#portal/components/fields.tsx';
import { Form, useForm } from '#portal/components/form.tsx';
import { IconLine } from '#portal/components/icon.tsx';
import { FormPage, MessagePage } from '#portal/components/page.tsx';
import { Notice, PageSkeleton } from '#portal/components/states.tsx';
import { showToast } from '#portal/components/toasts.tsx';
import { BookingCard } from '../orders/booking-card.tsx';
import { usePapers } from './papers-link.tsx';

interface Props {
  booking: Papers['booking'];
  token: string | undefined;
}

function FileLink({ booking: { tenantId, id }, token, file }: Props & { file: Papers['files'][number] }): ReactNode {
  const params = { tenantId, id, fileId: file.id };
  return (
    <IconLine icon="file">
      <a href={pathOf('GET /api/{tenantId}/bookings/{id}/files/{fileId}', { params, query: { token } })} download>
        {file.name}
      </a>
    </IconLine>
  );
}

function AcceptanceForm({ booking, token, contract }: Props & { contract: Contract }): ReactNode {
  const { title, fileId, depositEur } = contract;
  const form = useForm({
    initial: { name: '' },
    check: (values) => checkForm(Acceptance, { ...values, fileId, token }),
    async send(body) {
      const params = { tenantId: booking.tenantId, id: booking.id };
      try {
        await api('POST /api/{tenantId}/bookings/{id}/papers/accept', { params, body });
        showToast(`${title} angenommen`);
      } finally {
        await queryClient.invalidateQueries();
      }
    },
  });
  return (
    <Form form={form} action={booking.priceEur > 0 ? 'Zahlungspflichtig annehmen' : 'Verbindlich annehmen'}>
      <h2>{title}</h2>
      <FileLink {...{ booking, token }} file={{ id: fileId, name: `${title} lesen (PDF)` }} />
      <dl className="facts">
        <div>
          <dt>Preis</dt>
          <dd>{formatEuros(booking.priceEur)}</dd>
        </div>
        {depositEur > 0 && (
          <div>
            <dt>Zusätzlich als Kaution</dt>
            <dd>{formatEuros(depositEur)}</dd>
          </div>
        )}
      </dl>
      <TextField
        label="Vor- und Nachname"
        autoComplete="name"
        hint="Mit Ihrem Namen bestätigen Sie, dass Sie das Dokument gelesen haben und annehmen."
        {...form.field('name')}
      />
    </Form>
  );
}

function ContractStanding({ contract, ...props }: Props & { contract: Contract }): ReactNode {
  const { title, timeAccepted, isOutdated } = contract;
  if (timeAccepted !== null)
    return (
      <Notice tone="success" title={`${title} angenommen`}>
        <p>Am {formatDate(timeAccepted)}. Sie finden das Dokument unten bei den Dateien.</p>
      </Notice>
    );
  if (!isOutdated) return <AcceptanceForm contract={contract} {...props} />;
  return (
    <Notice tone="warning" title="Die Buchung wurde geändert">
      <p>
        Das Dokument „{title}“ nennt noch die früheren Angaben. Bitte fragen Sie den Anbieter nach einer neuen Fassung.
      </p>
    </Notice>
  );
}

function StatementCard({ statement }: { statement: Statement }): ReactNode {
  return (
    <section className="card stack">
      <h2>Endabrechnung</h2>
      <dl className="facts">
        {listStatementRows(statement).map(([label, amount], index) => (
          <div key={index}>
            <dt>{label}</dt>
            <dd>{amount}</dd>
          </div>
        ))}
      </dl>
      <p>{describeRest(statement)}</p>
    </section>
  );
}

/** Opening the link changes nothing, because mail scanners open links too. */
export function PapersPage(): ReactNode {
  const { tenantId } = useParams({ from: '/booking/papers/$tenantId' });
  const { id = '-', token } = useSearch({ from: '/booking/papers/$tenantId' });
  const { data: papers, error, refetch } = usePapers({ tenantId, id }, token);
  if (error && problemOf(error).code === 'link.invalid') {
    return (
      <MessagePage icon="alert" tone="warning" title={problemOf(error).title}>
        <p>Bitte lassen Sie sich vom Anbieter einen neuen Link senden, oder melden Sie sich mit Ihrem Konto an.</p>
      </MessagePage>
    );
  }
  if (!papers) return error ? <FailedPage error={error} onRetry={refetch} /> : <PageSkeleton />;

  const { booking, optionUntil, contract, statement, files } = papers;
  return (
    <FormPage title="Ihre Unterlagen">
      {optionUntil && (
        <Notice>
          <p>Wir halten Ihnen den Termin bis einschließlich {formatDate(optionUntil)} frei.</p>
        </Notice>
      )}
      {statement && <StatementCard statement={statement} />}
      <BookingCard booking={booking} />
      {contract && occupies(booking.state) && <ContractStanding {...{ booking, token, contract }} />}
      {files.some((file) => file.id !== contract?.fileId || contract.timeAccepted !== null) && (
        <section className="card stack">
          <h2>Dateien</h2>
          {files.map((file) => (
            <FileLink key={file.id} {...{ booking, token, file }} />
          ))}
        </section>
      )}
    </FormPage>
  );
}
