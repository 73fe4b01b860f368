import { describe, expect, test } from 'vitest';
import { period, refusal } from '#test/support/api.ts';
import { invoicing, pricedHall } from '#test/support/billing.ts';
import { basket } from '#test/support/factories.ts';
import { startTestServer } from '#test/support/server.ts';

const { owner, visitor, buildTenant, buildUser, knex } = await startTestServer({}, { mailsOnDemand: true });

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

describe('search for a title', async () => {
  const office = await buildTenant();
  const description = 'Ein Drittel der Halle am Anger, neben Hallendrittel A, mit Parkett.';
  const titles = {
    Ute: 'Hallendrittel A',
    Anna: 'Hallendrittel B',
    Olaf: 'Hallendrittel C (Anbau)',
    Eva: 'Platz 1',
    Ida: 'Platz 10',
  };
  for (const [name, title] of Object.entries(titles)) {
    const offer = await office.buildBookable({ title, description, location: 'Am Anger 1' });
    await office.book(offer, { name, mail: '' });
  }

  test.each([
    ['Hallendrittel A', ['Ute']],
    ['hallendr b', ['Anna']],
    ['Hallendrittel', ['Anna', 'Olaf', 'Ute']],
    ['Platz 1', ['Eva']],
    ['Platz Parkett', ['Eva', 'Ida']],
    ['Anger Drittel Platz', ['Eva', 'Ida']],
  ])('%s finds the same bookings and offers', async (search, names) => {
    expect(await namesIn(office, { search })).toEqual(names);
    const offers = await visitor('GET /api/catalogue', { query: { search, tenantId: office.id } });
    expect(offers.map(({ title }) => title)).toEqual(
      Object.values(titles).filter((title) => names.some((name) => titles[name] === title)),
    );
  });

  test('a name still narrows it', async () => {
    expect(await namesIn(office, { search: 'Hallendrittel Anna' })).toEqual(['Anna']);
  });

  test('a name that begins a word of another title does not hide its booker', async () => {
    const town = await buildTenant();
    await town.book(await town.buildBookable({ title: 'Sporthalle Am Markt' }), { name: 'Kai', mail: '' });
    await town.book(await town.buildBookable({ title: 'Sporthalle Süd' }), { name: 'Mark Meier', mail: '' });
    for (const search of ['Mark Meier Sporthalle', 'Sporthalle M. Meier'])
      expect(await namesIn(town, { search })).toEqual(['Mark Meier']);
  });
});

describe('search for a phone number', async () => {
  const office = await buildTenant();
  const room = await office.buildBookable({ amount: 0 });
  const spellings = [
    '0171 5550123',
    '01715550123',
    '+49 171 5550123',
    '+49 (0)171 555 01-23',
    '0049171/5550123',
    '(0171) 55 50 123',
  ];
  const names = spellings.map((_, index) => `Gast${index}`);
  for (const [index, phone] of spellings.entries()) await office.book(room, { name: names[index], phone, mail: '' });
  await office.book(room, { name: 'Nachbar', phone: '0171 5550124', mail: '', comment: 'Rückruf am 01.03.2027' });
  await office.book(room, { name: 'Wiener', phone: '0043 171 5550199', mail: '' });
  const customersFor = async (search) =>
    (await owner('GET /api/{tenantId}/customers', { params: office.params, query: { search } })).map(
      ({ name }) => name,
    );

  test.each([
    ...spellings.map((search) => [search, names]),
    ['gast2 0171 5550123', ['Gast2']],
    ['+43 171 5550199', ['Wiener']],
  ])('%s finds its bookings and customers', async (search, expected) => {
    expect(await namesIn(office, { search })).toEqual(expected);
    expect(await customersFor(search)).toEqual(expected);
  });

  test('digits that only look like one are still found', async () => {
    expect(await namesIn(office, { search: '01.03.2027' })).toEqual(['Nachbar']);
  });
});

describe('billed bookings', async () => {
  const office = await buildTenant(invoicing);
  const { params } = office;
  const hall = await office.buildBookable(pricedHall);
  const bill = (name) => office.book(hall, { name, mail: '', isCommitted: true, paymentProvider: 'invoice' });
  await bill('Jörg Müller');
  const cancelled = await bill('Renate Stark');
  await owner('POST /api/{tenantId}/bookings/{id}/reject', { params: { ...params, id: cancelled.id }, body: {} });
  const documents = await owner('GET /api/{tenantId}/documents', { params });
  const numberFor = (kind) =>
    documents.map(({ number }) => number).find((number) => new RegExp(`^${kind}.*00001$`).test(number));
  const invoice = numberFor('RE');

  test('are found by the number of a document, however it is written', async () => {
    for (const search of [
      invoice,
      invoice.replaceAll('-', '').toLowerCase(),
      invoice.replace('-0000', '/'),
      `Müller ${invoice}`,
    ])
      expect(await namesIn(office, { search }), search).toEqual(['Jörg Müller']);
    expect(await namesIn(office, { search: numberFor('S') })).toEqual(['Renate Stark']);
    expect(await namesIn(await buildTenant(), { search: invoice })).toEqual([]);
    const { api } = await office.buildMember({ manageBookings: ['readOwn'] });
    expect(await namesIn(office, { search: invoice }, api)).toEqual([]);
  });

  test('have documents and open items that are found with umlauts spelt out', async () => {
    for (const route of ['GET /api/{tenantId}/documents', 'GET /api/{tenantId}/open-items'])
      expect(await owner(route, { params, query: { search: 'mueller joerg' } })).toHaveLength(1);
  });

  test('are not unpaid once they are cancelled, in the list and in its export', async () => {
    expect(await namesIn(office, { isPayed: false })).toEqual(['Jörg Müller']);
    expect(await namesIn(office, { isPayed: false, status: ['cancelled'] })).toEqual(['Renate Stark']);
    const csv = await (await owner.fetch(`/csv/${office.id}/bookings`)).text();
    expect(csv).toContain(';freigegeben;ausstehend;Rechnung;');
    expect(csv).toContain(';storniert;;Rechnung;');
  });

  test("are filtered by the board's columns", async () => {
    expect(await namesIn(office, { workflowColumn: ['archive'] })).toEqual([]);
    expect(await namesIn(office, { workflowColumn: ['backlog', 'archive'] })).toHaveLength(2);
  });

  test.each([
    ['timeEnd=31.06.2027', 400, undefined],
    ['isPayed=vielleicht', 400, undefined],
    ['status[0]=stornirt', 400, undefined],
    ['status[0]=cancelled&status[1]=declined', 200, '1'],
  ])('are never listed without the filter %s', async (query, status, total) => {
    const answer = await owner.fetch(`/api/${office.id}/bookings?${query}`);
    expect([answer.status, answer.headers.get('x-total-count') ?? undefined]).toEqual([status, total]);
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
