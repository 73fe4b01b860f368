import { Icon, type IconName } from '@blueprintjs/core';
import { Link } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import * as Type from 'typebox';
import type { Booking, BookingFilter, BookingOrder } from '#common/api/booking/bookings.ts';
import { Dashboard } from '#common/api/office/dashboard.ts';
import { awaitsDecision, occupyingStates } from '#common/domain/booking-state.ts';
import { formatDate, formatEuros, formatNumber } from '#common/domain/format.ts';
import type { OpenItemStatus } from '#common/domain/open-items.ts';
import { wholeDays } from '#common/domain/time.ts';
import { stringifySearch } from '#desktop/renderer/app/navigation.ts';
import { BookingLink } from '#desktop/renderer/components/booking-link.tsx';
import { BookingList } from '#desktop/renderer/features/booking/bookings/booking-list.tsx';
import { bookingListPath } from '#desktop/renderer/features/booking/bookings/list-path.ts';
import { useRequestFilter } from '#desktop/renderer/features/booking/bookings/use-request-filter.ts';
import {
  Empty,
  Loaded,
  useApi,
  usePermissions,
  useSession,
  useTenant,
  useTenantId,
  useToday,
  useUrlState,
} from '#desktop/renderer/kit.ts';
import { IncomeChart, UseChart } from './charts.tsx';

const View = Type.Object({ month: Dashboard.properties.month });

const SHOWN_BOOKINGS = 5;

type ListQuery = BookingFilter & BookingOrder;

export function BookingOverview(): ReactNode {
  const { user, permissions } = useSession();
  const tenant = useTenant();
  const { may, mayOpen } = usePermissions();
  const today = useToday();
  if (tenant && mayOpen('bookings') && may('manageBookings', 'read', user.id))
    return <Figures key={today} today={today} />;
  // The checklist greets those who can create the first tenant.
  if (!tenant && permissions.allowCreateTenant) return null;
  return (
    <Empty
      icon="home"
      title={`Willkommen, ${user.firstName || user.id}`}
      description={
        tenant
          ? 'Ihre Bereiche finden Sie im Menü. Mit Strg+K springen Sie überallhin.'
          : 'Sie arbeiten noch in keinem Mandanten.'
      }
    />
  );
}

function Figures({ today }: { today: string }): ReactNode {
  const [{ month = today.slice(0, 7) }, setView] = useUrlState(View);
  const figures = useApi(
    'GET /api/{tenantId}/dashboard',
    { params: { tenantId: useTenantId() }, query: { month } },
    { keepPrevious: true },
  );
  const ofToday: ListQuery = { ...wholeDays(today), status: [...occupyingStates], sort: 'timeBegin' };
  const waiting: ListQuery = { ...useRequestFilter(), sort: 'timeCreated', order: 'asc' };
  const readsBooks = usePermissions().may('manageFinances', 'read');
  const leadToClaims = (status?: OpenItemStatus): string =>
    readsBooks
      ? `/admin/offene-posten${stringifySearch({ status })}`
      : bookingListPath({ status: ['confirmed'], isPayed: false });

  return (
    <Loaded source={figures}>
      {(data) => (
        <>
          <div className="dashboard-figures">
            <Figure
              icon="calendar"
              label="Buchungen heute"
              value={formatNumber(data.today)}
              to={bookingListPath(ofToday)}
            />
            <Figure
              icon="inbox"
              label="Offene Anfragen"
              value={formatNumber(data.requests)}
              to={bookingListPath(waiting)}
            />
            <Figure icon="euro" label="Offene Zahlungen" value={formatEuros(data.openEur)} to={leadToClaims()} />
            {readsBooks && data.overdueEur > 0 && (
              <Figure
                icon="warning-sign"
                label="Davon überfällig"
                value={formatEuros(data.overdueEur)}
                to={leadToClaims('overdue')}
              />
            )}
            {readsBooks && data.refundEur > 0 && (
              <Figure
                icon="undo"
                label="Zu erstatten"
                value={formatEuros(data.refundEur)}
                to={leadToClaims('refund')}
              />
            )}
            {data.unbilledEur > 0 && (
              <Figure
                icon="time"
                label="Noch nicht berechnet"
                value={formatEuros(data.unbilledEur)}
                to={leadToClaims('unbilled')}
              />
            )}
          </div>
          {data.depositsToSettle.length > 0 && <DepositsToSettle deposits={data.depositsToSettle} />}
          <div className="dashboard-panels">
            <Bookings title="Heute" empty="Heute ist nichts gebucht." total={data.today} query={ofToday} />
            <Bookings
              title="Warten auf Freigabe"
              empty="Keine Anfrage wartet."
              total={data.requests}
              query={waiting}
              isFolded
              shows={awaitsDecision}
            />
            <UseChart figures={data} onMonth={(next) => setView({ month: next })} />
            <IncomeChart figures={data} />
          </div>
        </>
      )}
    </Loaded>
  );
}

function Figure(props: { icon: IconName; label: string; value: string; to: string }): ReactNode {
  return (
    <Link className="panel dashboard-figure" to={props.to}>
      <Icon icon={props.icon} size={20} />
      <span>
        <strong>{props.value}</strong> {props.label}
      </span>
    </Link>
  );
}

/** Nobody asks for a deposit until it is long forgotten, so those of past bookings stand here. */
function DepositsToSettle({ deposits }: { deposits: Dashboard['depositsToSettle'] }): ReactNode {
  return (
    <section className="panel row dashboard-deposits" aria-label="Kaution abrechnen">
      <h2>Kaution abrechnen</h2>
      {deposits.map(({ bookingId, name, timeEnd, heldEur }) => (
        <BookingLink key={bookingId} id={bookingId}>
          {name}, {formatDate(timeEnd)}: {formatEuros(heldEur)}
        </BookingLink>
      ))}
    </section>
  );
}

function Bookings(props: {
  title: string;
  empty: string;
  total: number;
  query: ListQuery;
  isFolded?: boolean;
  shows?: (booking: Booking) => boolean;
}): ReactNode {
  const { title, empty, total, query, shows = () => true } = props;
  const bookings = useApi('GET /api/{tenantId}/bookings', {
    params: { tenantId: useTenantId() },
    query: { ...query, foldSeries: props.isFolded, limit: SHOWN_BOOKINGS, count: false },
  });
  return (
    <section className="panel stack" aria-label={title}>
      <div className="row">
        <h2 className="grow">{title}</h2>
        {total > SHOWN_BOOKINGS && <Link to={bookingListPath(query)}>Alle {formatNumber(total)} anzeigen</Link>}
      </div>
      <Loaded source={bookings}>
        {(rows) =>
          rows.some(shows) ? <BookingList bookings={rows.filter(shows)} /> : <Empty icon="tick-circle" title={empty} />
        }
      </Loaded>
    </section>
  );
}
