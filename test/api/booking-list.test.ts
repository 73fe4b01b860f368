import { describe, expect, test } from 'vitest';
import { period, refusal } from '#test/support/api.ts';
import { basket } from '#test/support/factories.ts';
import { startTestServer } from '#test/support/server.ts';

const { owner, visitor, buildTenant, buildUser, knex } = await startTestServer();

const LIST = 'GET /api/{tenantId}/bookings';
const NO_TIMES = { timeBegin: undefined, timeEnd: undefined };
const idsOf = (bookings) => bookings.map(({ id }) => id);

/** Also holds the total against the rows, since the two are read in different ways. */
async function namesIn({ params }, query, as = owner) {
  const { items, total } = await as.page(LIST, { params, query });
  expect(total).toBe(items.length);
  return items.map(({ name }) => name).toSorted();
}

describe('filters and order', async () => {
  const office = await buildTenant();
  const { params, book } = office;
  const hall = await office.buildBookable({ title: 'Halle', tags: ['Sport'], autoCommitBooking: true });
  const chairs = await office.buildBookable({ title: 'Stühle', type: 'resource', isScheduleRelated: false, amount: 0 });
  const coach = await office.buildMember({ manageBookings: ['readOwn'] });
  await knex('user_groups').insert({
    id: 'clubs',
    tenantId: office.id,
    name: 'Vereine',
    allowAssignmentToTenantUsers: 1,
    version: 1,
  });
  await knex('group_members').insert({ groupId: 'clubs', userPk: coach.pk, tenantId: office.id });

  const bookings = [
    await book(hall, { name: 'Dora', priceEur: 30, isPayed: true, ...period('10:00', '12:00', 1) }),
    await book(chairs, { name: 'Anna', priceEur: 5, ...NO_TIMES }),
    await book(basket(hall, chairs), {
      name: 'Ömer',
      priceEur: 5,
      assignedUserId: coach.mail,
      ...period('08:00', '20:00', 2, 30),
    }),
    await book(chairs, { name: 'Carl', priceEur: 100, isRejected: true, ...NO_TIMES }),
    await book(hall, { name: 'Bert', priceEur: 20, ...period('18:00', '20:00') }),
  ];

  test.each([
    [{ status: ['ausstehend'] }, ['Anna', 'Ömer']],
    [{ status: ['confirmed', 'declined'], isPayed: false }, ['Bert', 'Carl']],
    [{ isPayed: true }, ['Dora']],
    [{ bookable: [chairs.id] }, ['Anna', 'Carl', 'Ömer']],
    [{ bookable: [chairs.id, hall.id], status: ['requested'] }, ['Anna', 'Ömer']],
    [{ bookableType: ['room'] }, ['Bert', 'Dora', 'Ömer']],
    [{ bookableType: ['ticket'] }, []],
    [{ users: [coach.mail] }, ['Ömer']],
    [{ users: ['niemand@post.example'] }, []],
    [{ userGroup: ['clubs'] }, ['Ömer']],
    [{ customerId: bookings[0].customerId }, ['Dora']],
    [{ tags: ['Sport'], autoCommitBooking: true }, ['Bert', 'Dora', 'Ömer']],
    [{ isPublic: false }, []],
    [period('20:00', '10:00', 0, 1), []],
    [period('19:59', '10:01', 0, 1), ['Bert', 'Dora']],
    [period('12:00', '13:00', 10), ['Ömer']],
    [{ timeBegin: period('11:00', '12:00', 1).timeBegin }, ['Dora', 'Ömer']],
  ])('filter %#', async (query, names) => {
    expect(await namesIn(office, query)).toEqual(names);
    // This order reads a period through another index.
    expect(await namesIn(office, { ...query, sort: 'timeBegin' })).toEqual(names);
  });

  test.each([
    ['timeCreated', ['Dora', 'Anna', 'Ömer', 'Carl', 'Bert']],
    ['timeBegin', ['Anna', 'Carl', 'Bert', 'Dora', 'Ömer']],
    ['timeEnd', ['Anna', 'Carl', 'Bert', 'Dora', 'Ömer']],
    ['name', ['Anna', 'Bert', 'Carl', 'Dora', 'Ömer']],
    ['priceEur', ['Anna', 'Ömer', 'Bert', 'Dora', 'Carl']],
  ])('the cursor walks the order by %s both ways, past ties and bookings without a time', async (sort, ascending) => {
    async function walk(query) {
      const names = [];
      let after = '';
      while (after !== null) {
        const page = await owner.page(LIST, { params, query: { ...query, sort, after, limit: 1, count: false } });
        names.push(...page.items.map(({ name }) => name));
        after = page.next;
      }
      return names;
    }
    // An offset past the middle is counted from the end.
    for (const offset of [2, 3, 4, 5, 6]) {
      for (const [order, names] of [
        ['asc', ascending],
        ['desc', ascending.toReversed()],
      ]) {
        const page = await owner(LIST, { params, query: { sort, order, offset, limit: 2 } });
        expect(page.map(({ name }) => name)).toEqual(names.slice(offset, offset + 2));
      }
    }
    // A filter by bookables is sorted from their items.
    for (const filter of [{}, { bookable: [hall.id, chairs.id] }]) {
      expect(await walk({ ...filter, order: 'asc' })).toEqual(ascending);
      expect(await walk({ ...filter, order: 'desc' })).toEqual(ascending.toReversed());
    }
  });

  test("a room's bookings are sorted by what they say now", async () => {
    const other = await buildTenant();
    const room = await other.buildBookable();
    const first = await other.book(room, { name: 'Anna', priceEur: 1, ...period('08:00', '09:00') });
    const second = await other.book(room, { name: 'Bert', priceEur: 2, ...period('10:00', '11:00') });
    let body = first;
    for (const [sort, change] of [
      ['name', { name: 'Zora' }],
      ['timeEnd', period('12:00', '13:00')],
      ['priceEur', { priceEur: 3 }],
    ]) {
      const query = { bookable: [room.id], sort };
      body = await owner('PUT /api/{tenantId}/bookings', { params: other.params, body: { ...body, ...change } });
      expect(idsOf(await owner(LIST, { params: other.params, query }))).toEqual([second.id, first.id]);
    }
  });

  test('a clerk who may read only their own bookings finds no other, and their groups are named', async () => {
    expect(await coach.api(LIST, { params })).toMatchObject([{ name: 'Ömer', assignedUserGroupIds: ['clubs'] }]);
    expect(await namesIn(office, { search: 'Dora' }, coach.api)).toEqual([]);
  });

  test('the total of all bookings follows every kind of change', async () => {
    const other = await buildTenant();
    const [room, annex] = [await other.buildBookable(), await other.buildBookable()];
    const booking = await other.book(room, { name: 'Anna' });
    const own = { ...other.params, id: booking.id };
    await other.book(basket(annex, room), { name: 'Bert', isCommitted: true, ...period('08:00', '09:00') });
    await owner('PUT /api/{tenantId}/bookings', {
      params: other.params,
      body: { ...booking, bookableItems: basket(annex) },
    });
    await owner('POST /api/{tenantId}/bookings/{id}/reject', { params: own, body: {} });
    expect(await namesIn(other, {})).toEqual(['Anna', 'Bert']);
    await owner('DELETE /api/{tenantId}/bookings/{id}', { params: own });
    expect(await namesIn(other, {})).toEqual(['Bert']);
  });

  test("another tenant's bookable finds nothing", async () => {
    expect(await namesIn(await buildTenant(), { bookable: [hall.id] })).toEqual([]);
  });

  test('an unknown order is refused', async () => {
    expect(await refusal(owner(LIST, { params, query: { sort: 'mail' } }))).toMatchObject({ status: 400 });
  });
});

describe('search', async () => {
  const office = await buildTenant();
  const barn = await office.buildBookable({ title: 'Zehntscheune', amount: 0 });
  const room = await office.buildBookable({ title: 'Linde', amount: 0 });
  const mueller = await office.book(barn, {
    name: 'Jörg Müller',
    mail: 'j.mueller@chor.example',
    company: 'Liederkranz e. V.',
    street: 'Hauptstraße 12',
    zipCode: '01234',
    location: 'Musterstadt',
    phone: '0171 / 5550-99',
    comment: 'Generalprobe 🎶',
  });
  await office.book(room, {
    name: 'Eva Schmidt',
    mail: 'eva@verein.example',
    location: 'Musterstadt',
    zipCode: '01243',
  });

  test.each([
    'mueller',
    'MÜLLER jörg',
    'müll',
    'muller',
    'Mülelr',
    'Müllerr',
    'Mülker',
    'j.mueller@chor.example',
    'liederkranz musterstadt',
    'hauptstrasse',
    '01234',
    '0171555099',
    'generalprobe',
    'zehntsch',
    'zehntshceune müller',
  ])('%s finds Jörg Müller alone', async (search) => {
    expect(await namesIn(office, { search })).toEqual(['Jörg Müller']);
  });

  test.each(['müller schmidt', 'müller linde', 'Mölker', '01235', 'evx', '%', "' OR 1=1 --"])(
    '%s finds nothing',
    async (search) => {
      expect(await namesIn(office, { search })).toEqual([]);
    },
  );

  test('a number is found as printed, without its hyphen, and by its second half', async () => {
    for (const search of [mueller.id, mueller.id.replace('-', '').toLowerCase(), mueller.id.slice(5)]) {
      expect(await namesIn(office, { search })).toEqual(['Jörg Müller']);
    }
  });

  test('a change is found at once, and the old text no longer', async () => {
    const booking = await office.book(room, { name: 'Ida Vorher' });
    await owner('PUT /api/{tenantId}/bookings', { params: office.params, body: { ...booking, name: 'Ida Danach' } });
    expect(await namesIn(office, { search: 'danach', status: ['requested'] })).toEqual(['Ida Danach']);
    expect(await namesIn(office, { search: 'vorher' })).toEqual([]);
  });
});

describe('bulk actions', async () => {
  const office = await buildTenant();
  const { params, book } = office;

  test('release reports each booking that failed and releases the others', async () => {
    const room = await office.buildBookable();
    const overtaken = await book(room, { isRejected: true });
    const [first, second] = [await book(room), await book(room, period('08:00', '09:00'))];
    const released = await book(room, { isCommitted: true, ...period('09:00', '10:00') });

    const ids = [...idsOf([first, overtaken, released, second]), 'XXXX-XXXX'];
    const result = await owner('POST /api/{tenantId}/bookings/bulk-commit', { params, body: { ids } });
    expect(result.succeeded).toEqual(idsOf([first, second]));
    expect(result.failed).toEqual([
      { id: overtaken.id, code: 'booking.conflict', detail: expect.stringContaining(first.id) },
      expect.objectContaining({ id: released.id, code: 'booking.wrongState' }),
      expect.objectContaining({ id: 'XXXX-XXXX', code: 'request.notFound' }),
    ]);
  });

  test('release of requests only leaves a declined booking declined', async () => {
    const room = await office.buildBookable({ amount: 0 });
    const [request, declined] = [await book(room), await book(room, { isRejected: true })];
    const body = { ids: idsOf([request, declined]), onlyRequests: true };
    expect(await owner('POST /api/{tenantId}/bookings/bulk-commit', { params, body })).toMatchObject({
      succeeded: [request.id],
      failed: [{ id: declined.id, code: 'booking.wrongState' }],
    });
  });

  test('rejecting declines a request, cancels a released booking, and leaves what is not ones own', async () => {
    const room = await office.buildBookable({ amount: 0 });
    const clerk = await office.buildMember({ manageBookings: ['updateOwn'] });
    const own = { assignedUserId: clerk.mail };
    const all = [await book(room, own), await book(room, { ...own, isCommitted: true }), await book(room)];

    const body = { ids: idsOf(all), reason: 'Wasserschaden' };
    const { failed } = await clerk.api('POST /api/{tenantId}/bookings/bulk-reject', { params, body });
    expect(failed).toMatchObject([{ id: all[2].id, code: 'auth.forbidden' }]);
    expect(await owner(LIST, { params, query: { bookable: [room.id], order: 'asc' } })).toMatchObject([
      { state: 'declined', rejectionReason: 'Wasserschaden' },
      { state: 'cancelled', rejectionReason: 'Wasserschaden' },
      { state: 'requested' },
    ]);
  });
});

describe('around one booking', async () => {
  const office = await buildTenant();
  const third = await office.buildBookable({ title: 'Drittel' });
  const hall = await office.buildBookable({ relatedBookableIds: [third.id] });
  const booker = await buildUser();
  const ofThird = await office.checkOut(third, period('08:00', '09:00'), { as: booker.api });
  const ofHall = await office.book(hall);
  const paramsOf = ({ id }) => ({ ...office.params, id });

  test("a bookable's bookings take in parts and wholes on request, and a visitor gets times only", async () => {
    const route = 'GET /api/{tenantId}/bookables/{id}/bookings';
    const ask = async (offer, query) => idsOf(await owner(route, { params: paramsOf(offer), query }));
    expect(await ask(hall, {})).toEqual([ofHall.id]);
    expect(await ask(hall, { related: true })).toEqual([ofHall.id, ofThird.id]);
    expect(await ask(third, { parent: true })).toEqual([ofHall.id, ofThird.id]);
    expect(await visitor(route, { params: paramsOf(third), query: { public: true } })).toEqual([
      { bookableId: third.id, ...period('08:00', '09:00') },
    ]);
    expect(await refusal(visitor(route, { params: paramsOf(third) }))).toMatchObject({ status: 401 });
  });

  test('the status is told to the booker and to staff only', async () => {
    const route = 'GET /api/{tenantId}/bookings/{id}/status';
    const status = { id: ofThird.id, state: 'requested', isCommitted: false, isRejected: false, isPayed: true };
    expect(await booker.api(route, { params: paramsOf(ofThird) })).toEqual(status);
    expect(await owner(route, { params: paramsOf(ofThird) })).toEqual(status);
    expect(await refusal(booker.api(route, { params: paramsOf(ofHall) }))).toMatchObject({ status: 404 });
  });

  test('its mails are listed once they are sent', async () => {
    await expect
      .poll(() => owner('GET /api/{tenantId}/bookings/{id}/mails', { params: paramsOf(ofHall) }), { timeout: 20_000 })
      .toMatchObject([{ to: ofHall.mail, subject: `Ihre Buchung ${ofHall.id} ist eingegangen`, state: 'done' }]);
  });
});
