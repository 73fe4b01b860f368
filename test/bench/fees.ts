import assert from 'node:assert/strict';
import { localDateOf } from '#common/domain/time.ts';
import { call, timed } from './load.ts';

const BOOKINGS = 200_000;

/** A draft for every offer, with rates by season, weekday and time of day. A smaller size runs over all that it has. */
export async function feeTrial({ tenantUrl, headers, staff, offers, size, record }) {
  const send = (method, path, body) =>
    call(`${tenantUrl}/fee-schedules${path}`, {
      method,
      body,
      headers: { ...headers, 'content-type': 'application/json' },
    });
  const rates = [
    { weekdays: [0, 6], eur: 18 },
    { season: { from: '10-01', until: '04-30' }, startTime: '18:00', eur: 16 },
    { startTime: '18:00', eur: 14 },
    { eur: 10 },
  ];
  const components = [
    { name: 'Miete', per: 'time', countsHallUnits: true, rates },
    { name: 'Reinigung', per: 'booking', taxRate: 19, priceIsGross: false, rates: [{ eur: 15 }] },
  ];
  const draft = {
    name: 'Entwurf',
    validFrom: '2020-01-01',
    isDraft: true,
    bookableIds: offers.map(({ id }) => id),
    components,
  };
  const { id } = (await send('PUT', '', draft)).json();

  const wanted = Math.min(BOOKINGS, size * 0.8);
  const page = { status: 'confirmed', sort: 'timeBegin', offset: wanted - 1, limit: 1, count: false };
  const [{ timeBegin }] = (await staff('/bookings', page)).json();
  const period = { startDate: '1970-01-02', endDate: localDateOf(timeBegin) };
  const { ms, result } = await timed(() => staff(`/fee-schedules/${id}/trial`, period));
  await send('DELETE', `/${id}`);
  const { bookings, newEur } = result.json();
  assert(bookings >= wanted && newEur > bookings * 17.85);
  record('trial of a fee schedule', ms / 1000, 's', { atMost: (20 * wanted) / BOOKINGS, note: `${bookings} bookings` });
}
