import { skipToken, useQuery } from '@tanstack/react-query';
import { Link, useNavigate, useSearch } from '@tanstack/react-router';
import { useState, type ReactNode } from 'react';
import { WaitingRequest, type WaitingWish } from '#common/api/booking/waiting-list.ts';
import type { Offer } from '#common/api/offers/catalogue.ts';
import { formatPeriod } from '#common/domain/format.ts';
import { intervalOf } from '#common/domain/intervals.ts';
import { fullNameOf } from '#common/domain/names.ts';
import { problemOf } from '#common/errors.ts';
import { checkForm } from '#common/validation/form.ts';
import { api } from '#portal/api.ts';
import { FailedDetailPage, NotFoundPage } from '#portal/components/error-pages.tsx';
import { SelectField, TextField } from '#portal/components/fields.tsx';
import { Form, useForm } from '#portal/components/form.tsx';
import { IconLine } from '#portal/components/icon.tsx';
import { NO_MAIL } from '#portal/components/no-mail.tsx';
import { FormPage, MessagePage } from '#portal/components/page.tsx';
import { Notice, PageSkeleton } from '#portal/components/states.tsx';
import { Stepper } from '#portal/components/stepper.tsx';
import { useSession } from '#portal/session.ts';
import { useLargestAmount } from '../availability/amount-picker.tsx';
import { eventQuery } from '../events/queries.ts';
import { isPlainTicket, shortTitleOf } from '../events/tickets.ts';
import { basketOf, needsPeriod, type Selection } from '../offers/basket.ts';
import { offerQuery, useHasMail } from '../offers/queries.ts';
import { keptContact } from '../orders/kept.ts';
import { useQuote } from '../orders/use-quote.ts';
import { WishCard } from './wish-card.tsx';
import './waiting-list.css';
import { WishedTime } from './wished-time.tsx';

function Joined({ tenantId, wish, mail }: { tenantId: string; wish: WaitingWish; mail: string }): ReactNode {
  const hasMail = useHasMail(tenantId);
  return (
    <>
      <MessagePage icon="check" tone="success" title="Sie stehen auf der Warteliste">
        {!hasMail && <p>{NO_MAIL}. Wird etwas für Sie frei, sieht es die Verwaltung; fragen Sie dort gern nach.</p>}
        {hasMail && (
          <p>
            Wird etwas frei und Sie sind an der Reihe, reservieren wir es für Sie und schreiben an{' '}
            <strong>{mail}</strong>. Dorthin senden wir jetzt auch den Link, mit dem Sie Ihren Platz sehen und sich
            austragen.
          </p>
        )}
      </MessagePage>
      <div className="container narrow stack">
        <WishCard wish={wish} />
        <Link to="/objektanzeige" className="button">
          Zu den Angeboten
        </Link>
      </div>
    </>
  );
}

function JoinForm({ offer: linked }: { offer: Offer }): ReactNode {
  const selection = useSearch({ from: '/warteliste' });
  const navigate = useNavigate({ from: '/warteliste' });
  const select = (change: Selection): void =>
    void navigate({ search: (current: object) => ({ ...current, ...change }), replace: true, resetScroll: false });
  const { eventId } = linked;
  const { data: event } = useQuery({ ...eventQuery(eventId ?? ''), ...(!eventId && { queryFn: skipToken }) });
  const tickets = isPlainTicket(linked) ? (event?.tickets.filter(isPlainTicket) ?? []) : [];
  const [ticketId, setTicketId] = useState(linked.id);
  const offer = tickets.find(({ id }) => id === ticketId) ?? linked;
  const { tenantId } = offer;
  const { amount = 1 } = selection;
  const most = useLargestAmount(offer, null);
  const period = needsPeriod(offer) ? intervalOf(selection) : null;
  const isComplete = period !== null || !needsPeriod(offer);
  const quote = useQuote(tenantId, isComplete ? { bookableItems: basketOf(offer, amount), ...period } : null);
  const problem = quote.error && problemOf(quote.error);

  const user = useSession()?.user;
  const [joined, setJoined] = useState<{ wish: WaitingWish; mail: string }>();
  const typed = keptContact.read();
  const form = useForm({
    initial: {
      name: typed?.name ?? (user ? fullNameOf(user) : ''),
      mail: typed?.mail ?? user?.id ?? '',
      timeBegin: '',
    },
    check({ name, mail }) {
      const checked = checkForm(WaitingRequest, { bookableId: offer.id, amount, name, mail, ...period });
      return isComplete ? checked : { errors: { timeBegin: 'Bitte nennen Sie Tag und Zeit.', ...checked.errors } };
    },
    async send(body) {
      try {
        const wish = await api('POST /api/{tenantId}/waiting-list', { params: { tenantId }, body });
        setJoined({ wish, mail: body.mail });
      } catch (error) {
        if (problemOf(error).code === 'waitingList.available') await quote.refetch();
        throw error;
      }
    },
  });
  if (joined) return <Joined tenantId={tenantId} {...joined} />;

  const isFree = quote.booking !== undefined && !quote.isPlaceholderData;
  const timeFault = period && problem && problem.code !== 'checkout.unavailable' ? problem.detail : undefined;
  return (
    <FormPage
      title="Warteliste"
      intro="Wird etwas frei und Sie sind an der Reihe, reservieren wir es eine Zeit lang für Sie. Der Eintrag kostet nichts und verpflichtet Sie zu nichts."
    >
      <Form form={isFree ? { ...form, failure: null } : form} action="In die Warteliste eintragen">
        <div className="stack-small">
          <h2>{event && tickets.length > 0 ? event.information.name : offer.title}</h2>
          {event && <IconLine icon="calendar">{formatPeriod(event)}</IconLine>}
        </div>
        {event && tickets.length > 1 && (
          <SelectField label="Ticket" value={offer.id} onChange={setTicketId}>
            {tickets.map((ticket) => (
              <option key={ticket.id} value={ticket.id}>
                {shortTitleOf(ticket, event)}
              </option>
            ))}
          </SelectField>
        )}
        {needsPeriod(offer) && (
          <WishedTime
            offer={offer}
            value={period}
            error={timeFault ?? form.errors.timeBegin}
            onChange={(next) => {
              form.field('timeBegin').onChange('');
              select({ timeBegin: next?.timeBegin, timeEnd: next?.timeEnd });
            }}
          />
        )}
        {(most !== 1 || amount > 1) && (
          <div className="row apart">
            <strong>Anzahl</strong>
            <Stepper label="Anzahl" value={amount} most={most} onChange={(next) => select({ amount: next })} />
          </div>
        )}
        <div aria-live="polite" hidden={!isFree}>
          <Notice tone="success" title="Das ist frei">
            <Link to="/checkout" search={{ id: offer.id, tenant: tenantId, amount, ...period }}>
              Gleich buchen
            </Link>
          </Notice>
        </div>
        <TextField label="Name" autoComplete="name" {...form.field('name')} />
        <TextField
          label="E-Mail"
          type="email"
          autoComplete="email"
          hint="Ihren Eintrag löschen wir spätestens nach dem Termin."
          {...form.field('mail')}
        />
      </Form>
    </FormPage>
  );
}

function LoadedJoinPage({ id }: { id: string }): ReactNode {
  const { data: offer, error, refetch } = useQuery(offerQuery(id));
  // The form starts with the signed-in visitor's name.
  const session = useSession();
  if (offer && session !== undefined) return <JoinForm key={id} offer={offer} />;
  return error ? <FailedDetailPage error={error} onRetry={refetch} /> : <PageSkeleton />;
}

export function JoinPage(): ReactNode {
  const { id } = useSearch({ from: '/warteliste' });
  return id ? <LoadedJoinPage id={id} /> : <NotFoundPage text="Bitte wählen Sie zuerst ein Angebot." />;
}
