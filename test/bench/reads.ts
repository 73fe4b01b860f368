import assert from 'node:assert/strict';
import { gunzipSync } from 'node:zlib';
import { distance } from 'fastest-levenshtein';
import { addDays, DAY_MS, instantAt, localDateOf, mondayOf, wholeDays } from '#common/domain/time.ts';
import { OFFERS } from './generator.ts';
import { call, p95, p95Apart, throughput } from './load.ts';

const PAGE = 100;
const today = localDateOf(Date.now());

export async function catalogue({ url, tenantUrl, record }) {
  // Compressed, as browsers ask for it.
  const headers = { 'accept-encoding': 'gzip' };
  const { content } = await call(`${url}/api/catalogue`, { headers });
  assert.equal(JSON.parse(gunzipSync(content).toString()).length, OFFERS);
  const rate = await throughput(32, 6, async () =>
    assert((await call(`${tenantUrl}/bookables/public`, { headers })).content.equals(content)),
  );
  record('public catalogue, 200 offers', rate, '/s', { atLeast: 1000, ofFloor: ['floor: indexed read', 1 / 5] });
}

export async function availability({ tenantUrl, offers, record }) {
  const hall = offers.find(({ title }) => title === 'Dreifeldhalle');
  const rangeOf = (run) => [addDays(today, 1 + (run % 40)), addDays(today, 31 + (run % 40))];
  const ask = (run) =>
    call(`${tenantUrl}/bookables/${hall.id}/availability?startDate=${rangeOf(run)[0]}&endDate=${rangeOf(run)[1]}`);
  const ms = await p95(300, ask, ({ json }, run) => {
    const slots = json();
    assert.deepEqual({ timeBegin: slots[0].timeBegin, timeEnd: slots.at(-1).timeEnd }, wholeDays(...rangeOf(run)));
    assert(slots.length > 120 && slots.slice(1).every((slot, index) => slot.timeBegin === slots[index].timeEnd));
  });
  record('a month of a three-part hall', ms, 'ms', { atMost: 15, growth: 2 });
}

export async function freeTimes({ tenantUrl, record }) {
  const period = `startDate=${addDays(today, 1)}&endDate=${addDays(today, 182)}`;
  const ask = (run) => call(`${tenantUrl}/free-times?weekdays=${run % 7}&startTime=18:00&endTime=20:00&${period}`);
  const ms = await p95(50, ask, ({ json }) => {
    const rooms = json();
    assert(rooms.length > 0 && rooms.every(({ freeDates, takenDates }) => freeDates.length + takenDates.length === 26));
  });
  record('free times over half a year', ms, 'ms', { atMost: 200 });
}

const nextOf = ({ headers }) => /after=([\w-]+)/.exec(headers.link ?? '')?.[1];

function filtersOf(offers) {
  const month = wholeDays(addDays(today, -30), today);
  const room = offers[50];
  const ofItems = (isMatch) => (booking) => booking.bookableItems.some(isMatch);
  return [
    { filter: {}, isMatch: () => true },
    { filter: { status: 'requested' }, isMatch: ({ state }) => state === 'requested' },
    { filter: { status: 'declined,cancelled' }, isMatch: ({ isRejected }) => isRejected },
    { filter: { isPayed: false }, isMatch: ({ isPayed }) => !isPayed },
    {
      filter: { status: 'confirmed', isPayed: false },
      isMatch: ({ isPayed, state }) => !isPayed && state === 'confirmed',
    },
    { filter: { bookable: room.id }, isMatch: ofItems(({ bookableId }) => bookableId === room.id) },
    { filter: { bookableType: 'resource' }, isMatch: ofItems(({ bookable }) => bookable.type === 'resource') },
    { filter: month, isMatch: ({ timeBegin, timeEnd }) => timeEnd > month.timeBegin && timeBegin < month.timeEnd },
    { filter: { customerId: 'K-00250' }, isMatch: ({ customerId }) => customerId === 'K-00250' },
  ];
}

/** Times one filter in each order, followed from its start and, where its total is given, from halfway down. */
async function timePages(staff, { filter, isMatch }, total) {
  const pages = [];
  for (const sort of ['timeCreated', 'timeBegin', 'timeEnd', 'name', 'priceEur']) {
    const query = { ...filter, sort, limit: PAGE, count: false };
    const cursors = total
      ? [undefined, nextOf(await staff('/bookings', { ...query, offset: Math.floor(total / 2) }))]
      : [];
    const ms = await p95(
      total ? 20 : 4,
      (run) => staff('/bookings', { ...query, after: cursors[run % 2] }),
      (answer, run) => {
        const page = answer.json();
        assert(page.length > 0 && page.every(isMatch));
        cursors[run % 2] = nextOf(answer);
      },
    );
    pages.push([ms, `${Object.keys(filter).join('+') || 'all'} by ${sort}`]);
  }
  return pages;
}

/** Reports the slowest combination of filter and order. */
export async function list({ staff, offers, size, record }) {
  const [pages, folded, totals] = [[], [], []];
  for (const { filter, isMatch } of filtersOf(offers)) {
    const counted = await staff('/bookings', { ...filter, limit: 1 });
    const total = Number(counted.headers['x-total-count']);
    assert(total > 0 && (Object.keys(filter).length > 0 || total >= size));
    const recount = ({ headers }) => assert.equal(Number(headers['x-total-count']), total);
    totals.push([
      await p95(4, () => staff('/bookings', { ...filter, limit: 1 }), recount),
      Object.keys(filter).join('+'),
    ]);
    pages.push(...(await timePages(staff, { filter, isMatch }, total)));
    folded.push(...(await timePages(staff, { filter: { ...filter, foldSeries: true }, isMatch })));
  }
  const filter = { bookable: offers.slice(50, 53).map(({ id }) => id), isPayed: true };
  const combined = await timePages(staff, { filter, isMatch: ({ isPayed }) => isPayed });

  const slowest = (all) => all.toSorted(([a], [b]) => b - a);
  const noteOf = (all) =>
    slowest(all)
      .slice(0, 4)
      .map(([ms, name]) => `${name || 'all'} ${ms.toFixed(0)}`)
      .join(', ');
  record('list page by cursor, unfiltered', pages[0][0], 'ms', { atMost: 50, growth: 2 });
  record(`list page by cursor, slowest of ${pages.length} filters and orders`, slowest(pages)[0][0], 'ms', {
    atMost: 50,
    note: `${pages.filter(([ms]) => ms > 50).length} over; ${noteOf(pages)}`,
  });
  record('list page, three rooms and a further filter', slowest(combined)[0][0], 'ms', { note: noteOf(combined) });
  record('list page with its series folded, slowest', slowest(folded)[0][0], 'ms', { note: noteOf(folded) });
  record('exact total, slowest filter', slowest(totals)[0][0], 'ms', { atMost: 500, note: noteOf(totals) });

  const byOffset = await p95(
    10,
    (run) => staff('/bookings', { limit: PAGE, count: false, offset: Math.floor((size / 12) * run) }),
    ({ json }) => assert.equal(json().length, PAGE),
  );
  record('list page by offset', byOffset, 'ms', { atMost: 500 });
}

export async function calendar({ tenantUrl, headers, staff, offers, record }) {
  const shown = offers
    .slice(0, 10)
    .map(({ id }) => id)
    .join();
  const weekOf = (run) => {
    const timeBegin = instantAt(addDays(mondayOf(today), 7 * ((run % 12) - 6)));
    return { timeBegin, timeEnd: timeBegin + 7 * DAY_MS };
  };
  const isWeekWith =
    (atLeast) =>
    ({ json }, run) => {
      const { entries } = json();
      assert(entries.length > atLeast && entries.every(({ timeEnd }) => timeEnd > weekOf(run).timeBegin));
    };
  const ms = await p95(
    40,
    (run) => staff('/calendar', { ...weekOf(run), bookable: shown, plan: true }),
    isWeekWith(100),
  );
  record("the plan's week for ten rooms", ms, 'ms', { atMost: 50 });
  const locate = (query) => `${tenantUrl}/calendar?${new URLSearchParams(query).toString()}`;
  const askAll = (more) => p95Apart(20, (run) => locate({ ...weekOf(run), ...more }), headers, isWeekWith(1000));
  record("the calendar's week for 200 rooms, 2,000 entries", await askAll(), 'ms', { atMost: 50 });
  record("the plan's week for 200 rooms, with their closed and taken times", await askAll({ plan: true }), 'ms', {
    atMost: 50,
  });
  record(
    'dashboard',
    await p95(
      40,
      () => staff('/dashboard'),
      ({ json }) => assert(json().today > 300 && json().requests > 0),
    ),
    'ms',
    { atMost: 50 },
  );
}

/** Nobody has both first names, but among a million random numbers some half is one typo away from one of them. */
const isFoundByNumber = ({ id, name }) =>
  /^(Greta|Lukas) /.test(name) &&
  id.split('-').some((half) => distance(half, name.startsWith('Greta') ? 'LUKAS' : 'GRETA') === 1);

export async function search({ staff, size, record }) {
  const [{ id }] = (await staff('/bookings', { limit: 1, count: false, offset: 5000 })).json();
  const searches = [
    ['mueller', /Müller/],
    ['schmeidmann', /Schmiedmann/],
    ['anna web', /Anna.*Web|Web.*Anna/],
    ['greta lukas', null],
    ['turnverein probedorf', /Turnverein/],
    ['jugendturnier', /Jugendturnier/],
    ['dreifeldhalle klein', /Dreifeldhalle/],
    ['post', /post/],
    ['400250', /400250/],
    [id, new RegExp(id)],
  ];
  const times = [];
  for (const [text, pattern] of searches) {
    const ms = await p95(
      8,
      () => staff('/bookings', { search: text, limit: PAGE, count: false }),
      ({ json }) =>
        assert(
          pattern ? json().some((booking) => pattern.test(JSON.stringify(booking))) : json().every(isFoundByNumber),
          text,
        ),
    );
    times.push([ms, text]);
  }
  const [[ms, text]] = times.toSorted(([a], [b]) => b - a);
  record(`search, slowest of ${searches.length}`, ms, 'ms', { atMost: size > 100_000 ? 500 : 150, note: text });
}
