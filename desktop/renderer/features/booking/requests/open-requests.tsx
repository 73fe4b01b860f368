import { useQuery } from '@tanstack/react-query';
import { Link } from '@tanstack/react-router';
import { useEffect, useRef, type ReactNode } from 'react';
import type { ListedBooking } from '#common/api/booking/bookings.ts';
import { awaitsDecision } from '#common/domain/booking-state.ts';
import { formatCount, formatPeriod } from '#common/domain/format.ts';
import type { Notice } from '#desktop/bridge.ts';
import { client, platform, usePermissions, useScreen, useTenantId } from '#desktop/renderer/kit.ts';
import { useRequestFilter } from '../bookings/use-request-filter.ts';

const ROUTE = 'GET /api/{tenantId}/bookings';
const NEWEST = 20;

/** Live updates reload it sooner. This covers a stream that a proxy holds back. */
const POLL_MS = 60_000;

/** It names no person: a notification can show on a locked screen. */
function noticeOf(first: ListedBooking, count: number): Notice {
  const path = `/admin/buchungen?tenant=${first.tenantId}&status=requested`;
  if (count > 1) return { title: 'Neue Buchungsanfragen', body: `${count} Anfragen warten auf die Freigabe.`, path };
  const titles = first.bookableItems.map(({ bookable }) => bookable.title).join(', ');
  return {
    title: 'Neue Buchungsanfrage',
    body: `${titles}\n${first.folded?.rhythm ?? formatPeriod(first)}`.trim(),
    path: `${path}&id=${first.id}`,
  };
}

/** The count of open requests in the status bar and on the app's icon, and a notification for each new one. */
export function OpenRequests(): ReactNode {
  const tenantId = useTenantId();
  const { may, mayOpen } = usePermissions();
  const isMainWindow = !useScreen()?.isBare;
  const filter = useRequestFilter();
  const { data } = useQuery({
    queryKey: [ROUTE, { params: { tenantId } }, 'open requests', filter],
    async queryFn({ signal }) {
      const params = { tenantId };
      const [newest, { requests }] = await Promise.all([
        client(ROUTE, {
          params,
          query: { ...filter, foldSeries: true, limit: NEWEST, count: false },
          signal,
        }),
        client('GET /api/{tenantId}/dashboard/requests', { params, signal }),
      ]);
      return { items: newest.filter(awaitsDecision), total: requests };
    },
    enabled: isMainWindow && mayOpen('bookings') && may('manageBookings', 'update'),
    refetchInterval: POLL_MS,
    refetchIntervalInBackground: true,
  });
  const seenUntil = useRef<number>(undefined);

  useEffect(() => {
    if (!data) return;
    const fresh = data.items.filter(({ timeCreated }) => timeCreated > (seenUntil.current ?? Infinity));
    seenUntil.current = Math.max(seenUntil.current ?? 0, ...data.items.map(({ timeCreated }) => timeCreated));
    if (fresh[0]) platform.notify(noticeOf(fresh[0], fresh.length));
    platform.setBadge(data.total);
  }, [data]);

  if (!data?.total) return null;
  return (
    <Link to="/admin/buchungen" search={{ ...filter, status: 'requested' }}>
      {formatCount(data.total, 'offene Anfrage', 'offene Anfragen')}
    </Link>
  );
}
