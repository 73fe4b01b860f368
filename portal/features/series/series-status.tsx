import { useState, type ReactNode } from 'react';
import { DatesCancellation, type SeriesStatus } from '#common/api/booking/series-self-service.ts';
import { formatDate } from '#common/domain/format.ts';
import { describeRecurrence } from '#common/domain/recurrence.ts';
import { localDateOf } from '#common/domain/time.ts';
import { checkForm } from '#common/validation/form.ts';
import { api } from '#portal/api.ts';
import { Choice, TextArea } from '#portal/components/fields.tsx';
import { useForm } from '#portal/components/form.tsx';
import { IconLine } from '#portal/components/icon.tsx';
import { NoMailPage } from '#portal/components/no-mail.tsx';
import { FormPage, MessagePage } from '#portal/components/page.tsx';
import { ErrorNotice } from '#portal/components/states.tsx';
import { useHasMail } from '../offers/queries.ts';
import { TenantContact } from '../offers/tenant-contact.tsx';
import { countDates, StoredDate } from './dates.tsx';
import { SeriesCard } from './series-card.tsx';

export function SeriesStatusView({ tenantId, series }: { tenantId: string; series: SeriesStatus }): ReactNode {
  const { recurringBookingDetails: details, bookings } = series;
  const [ids, setIds] = useState<string[]>([]);
  const [isSent, setIsSent] = useState(false);
  const cancellableIds = bookings.filter(({ isCancellable }) => isCancellable).map(({ id }) => id);
  const areAllChosen = ids.length === cancellableIds.length;
  const hasMail = useHasMail(tenantId);
  const form = useForm({
    initial: { reason: '' },
    check: (values) => checkForm(DatesCancellation, { ...values, ids }),
    async send(body) {
      await api('POST /api/{tenantId}/recurring-bookings/{id}/request-reject', {
        params: { tenantId, id: details.id },
        body,
      });
      setIsSent(true);
    },
  });

  if (isSent && !hasMail)
    return (
      <NoMailPage>Der Link zum Stornieren erreicht Sie deshalb nicht, und alle Termine bleiben bestehen.</NoMailPage>
    );
  if (isSent) {
    return (
      <MessagePage icon="mail" title="Bitte bestätigen Sie die Stornierung">
        <p>
          Wir haben einen Link an die E-Mail-Adresse der Buchung gesendet.{' '}
          <strong>Bis Sie dort bestätigen, bleiben alle Termine bestehen.</strong>
        </p>
      </MessagePage>
    );
  }
  return (
    <FormPage title="Ihre Serienbuchung">
      <SeriesCard id={details.id}>
        <IconLine icon="calendar">
          {describeRecurrence(details, localDateOf(details.firstTimeBegin))}, bis {formatDate(details.repeatUntil)}
        </IconLine>
        {cancellableIds.length > 0 && (
          <div className="row apart">
            <p className="muted small">Wählen Sie die Termine, die Sie stornieren möchten.</p>
            <button type="button" className="link-button" onClick={() => setIds(areAllChosen ? [] : cancellableIds)}>
              {areAllChosen ? 'Keinen wählen' : 'Alle wählen'}
            </button>
          </div>
        )}
        <ul className="series-dates" aria-label="Termine">
          {bookings.map((date) => (
            <li key={date.id}>
              <Choice
                type="checkbox"
                disabled={!date.isCancellable}
                checked={ids.includes(date.id)}
                onChange={(isOn) => setIds(isOn ? [...ids, date.id] : ids.filter((id) => id !== date.id))}
              >
                <StoredDate date={date} />
              </Choice>
            </li>
          ))}
        </ul>
        {ids.length > 0 && (
          <form className="stack" noValidate onSubmit={form.submit}>
            <TextArea label="Grund" isOptional {...form.field('reason')} />
            {form.failure != null && <ErrorNotice error={form.failure} />}
            <button className="button large primary" aria-busy={form.isSending}>
              Stornierung für {countDates(ids)} anfordern
            </button>
          </form>
        )}
      </SeriesCard>
      <TenantContact tenantId={tenantId} />
    </FormPage>
  );
}
