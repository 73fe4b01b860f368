import { expect, test } from 'vitest';
import { period, refusal } from '#test/support/api.ts';
import { basket } from '#test/support/factories.ts';
import { startTestServer } from '#test/support/server.ts';

const { owner, knex, buildTenant, buildUser } = await startTestServer({}, { mailsOnDemand: true });

async function buildOffice() {
  const tenant = await buildTenant();
  const { params } = tenant;
  const hall = await tenant.buildBookable({
    amount: 0,
    priceType: 'per-hour',
    priceCategories: [{ priceEur: 10 }],
    priceValueAddedTax: 19,
  });
  const booking = (id) => owner('GET /api/{tenantId}/bookings/{id}', { params: { ...params, id } });
  return {
    ...tenant,
    hall,
    booking,
    customerOfCheckout: async (more, options) =>
      (await booking((await tenant.checkOut(hall, more, options)).id)).customerId,
    list: (query = {}, as = owner) => as('GET /api/{tenantId}/customers', { params, query }),
    get: (id, as = owner) => as('GET /api/{tenantId}/customers/{id}', { params: { ...params, id } }),
    save: (body, as = owner) => as('PUT /api/{tenantId}/customers', { params, body }),
    remove: (id, as = owner) => as('DELETE /api/{tenantId}/customers/{id}', { params: { ...params, id } }),
    merge: (id, duplicateId, as = owner) =>
      as('POST /api/{tenantId}/customers/{id}/merge', { params: { ...params, id }, body: { duplicateId } }),
  };
}

test('a customer counts its bookings, and owes what is unpaid of the released ones', async () => {
  const { book, hall, get, list, params } = await buildOffice();
  const mail = 'kasse@tsv.example';
  const { customerId } = await book(hall, { mail, company: 'TSV', isCommitted: true });
  await book(hall, { mail, isCommitted: true, ...period('10:00', '11:00') });
  await book(hall, { mail, isCommitted: true, isPayed: true });
  await book(hall, { mail, isCommitted: true, isRejected: true });
  await book(hall, { mail });

  const customer = await get(customerId);
  expect(customer).toMatchObject({ company: 'TSV', bookingCount: 5, openEur: 35.7, bookerMails: [mail] });
  expect(await list()).toEqual([customer]);
  const query = { customerId, status: ['confirmed'], isPayed: false };
  expect(await owner('GET /api/{tenantId}/bookings', { params, query })).toHaveLength(2);
});

test('the list is sorted, paged, and searched whatever the spelling', async () => {
  const { save, list, params } = await buildOffice();
  await save({ name: 'Zoe Müller', street: 'Hauptstraße 1' });
  const club = await save({ name: 'Zacharias Mueller', company: 'Angelverein 100%' });
  await save({ name: 'Berta Bauer' });
  const names = async (search) => (await list({ search })).map(({ name }) => name.split(' ')[0]);

  expect(await names('')).toEqual(['Zacharias', 'Berta', 'Zoe']);
  expect(await names('mueller')).toEqual(['Zacharias', 'Zoe']);
  expect(await names('MÜLLER hauptstrasse')).toEqual(['Zoe']);
  expect(await names('bauer')).toEqual(['Berta']);
  expect(await names(club.id.toLowerCase())).toEqual(['Zacharias']);
  expect(await names('%')).toEqual(['Zacharias']);

  const first = await owner.page('GET /api/{tenantId}/customers', { params, query: { limit: 2 } });
  expect(first.total).toBe(3);
  expect(await list({ limit: 2, after: first.next })).toMatchObject([{ name: 'Zoe Müller' }]);
});

test('three coaches book for one club, until one is taken off its list', async () => {
  const { save, get, customerOfCheckout } = await buildOffice();
  const coach = await buildUser();
  const club = await save({ company: 'TSV', mail: 'kasse@tsv.example', bookerMails: [coach.mail, 'B@tsv.example'] });

  expect(await customerOfCheckout({ mail: 'b@tsv.example', name: 'Fremd', street: 'Irrweg 1' })).toBe(club.id);
  expect(await customerOfCheckout({ mail: 'kasse@tsv.example' })).toBe(club.id);
  expect(await customerOfCheckout({}, { as: coach.api })).toBe(club.id);
  expect(await get(club.id)).toMatchObject({ name: '', street: '', bookingCount: 3, version: club.version });

  await save({ id: club.id, bookerMails: ['kasse@tsv.example'] });
  expect(await customerOfCheckout({}, { as: coach.api })).not.toBe(club.id);
  // The coach now has a customer of her own, and can book for the club as well.
  await save({ id: club.id, bookerMails: [coach.mail] });
  expect(await customerOfCheckout({}, { as: coach.api })).not.toBe(club.id);
  expect(await customerOfCheckout({ company: 'tsv e.V.' }, { as: coach.api })).toBe(club.id);
});

test('a save needs a name, refuses an old version, and leaves a history', async () => {
  const { save, params } = await buildOffice();
  expect((await refusal(save({ phone: '1' }))).errors).toHaveProperty('name');
  const customer = await save({ name: 'Ina Igel' });
  await save({ ...customer, billing: 'collective' });
  expect((await refusal(save({ ...customer, name: 'Ina Iltis' }))).code).toBe('entity.stale');
  expect(
    await owner('GET /api/{tenantId}/customers/{id}/history', { params: { ...params, id: customer.id } }),
  ).toMatchObject([
    { action: 'customer.created' },
    { changes: [{ label: 'Abrechnung', from: 'Rechnung bei Freigabe', to: 'Sammelrechnung' }] },
  ]);
});

test('a merge moves bookings and addresses, fills gaps, and is not undone by an open form', async () => {
  const { book, hall, merge, get, booking, customerOfCheckout, remove, save, params } = await buildOffice();
  const kept = await book(hall, { name: 'TSV', mail: 'a@tsv.example', location: 'Musterstadt', isCommitted: true });
  const moved = await book(hall, {
    name: 'T.S.V.',
    mail: 'b@tsv.example',
    phone: '0123',
    street: 'Altweg 1',
    isCommitted: true,
  });

  expect((await refusal(merge(kept.customerId, kept.customerId))).errors).toHaveProperty('duplicateId');
  expect(await merge(kept.customerId, moved.customerId)).toMatchObject({
    name: 'TSV',
    phone: '0123',
    street: '',
    bookerMails: ['a@tsv.example', 'b@tsv.example'],
    bookingCount: 2,
    openEur: 47.6,
  });
  expect(await booking(moved.id)).toMatchObject({ customerId: kept.customerId, name: 'T.S.V.' });
  const history = await owner('GET /api/{tenantId}/bookings/{id}/history', { params: { ...params, id: moved.id } });
  expect(history.at(-1).changes).toEqual([{ label: 'Kunde', from: moved.customerId, to: kept.customerId }]);
  const query = { search: 'altweg', customerId: kept.customerId };
  expect(await owner('GET /api/{tenantId}/bookings', { params, query })).toMatchObject([{ id: moved.id }]);
  expect((await refusal(get(moved.customerId))).status).toBe(404);
  expect((await refusal(owner('PUT /api/{tenantId}/bookings', { params, body: moved }))).code).toBe('entity.stale');
  expect(await customerOfCheckout({ mail: 'b@tsv.example' })).toBe(kept.customerId);

  expect((await refusal(remove(kept.customerId))).code).toBe('customer.hasBookings');
  const unused = await save({ name: 'Niemand' });
  await remove(unused.id);
  expect((await refusal(get(unused.id))).status).toBe(404);
});

test('checkouts that meet a merge all end with the remaining customer', async () => {
  const { save, merge, checkOut, buildBookable, list } = await buildOffice();
  const rooms = await Promise.all([1, 2, 3, 4].map(() => buildBookable({ amount: 0 })));
  const [kept, duplicate] = [await save({ name: 'A' }), await save({ name: 'B', mail: 'b@tsv.example' })];
  const rush = () => rooms.map((room) => checkOut(room, { mail: 'b@tsv.example' }));
  await Promise.all([...rush(), merge(kept.id, duplicate.id), ...rush(), ...rush()]);
  expect(await list()).toMatchObject([{ id: kept.id, bookingCount: 12 }]);
});

/** Holds back the removal of a customer until `call`, which still sees it, waits to write a row that names it. */
async function whileRemoving({ id }, call) {
  const removal = await knex.transaction();
  await removal('customers')
    .where({ pk: Number(id.slice(2)) })
    .delete();
  const outcome = call();
  const isWaiting = async () => {
    const [processes] = await knex.raw(
      "SELECT 1 FROM information_schema.processlist WHERE db = DATABASE() AND info LIKE 'insert into %'",
    );
    return processes.length > 0;
  };
  try {
    await expect.poll(isWaiting, { timeout: 30_000 }).toBe(true);
  } finally {
    await removal.commit();
  }
  return outcome;
}

test('a customer that is removed in the same moment is unknown to a save, a feed and a checkout', async () => {
  const { save, book, hall, params, customerOfCheckout } = await buildOffice();
  const { id } = await book(hall);
  for (const [route, body] of [
    ['PUT /api/{tenantId}/bookings', { id }],
    ['POST /api/{tenantId}/calendar-feeds', { label: 'Verein' }],
  ]) {
    const club = await save({ company: 'TSV' });
    const call = () => refusal(owner(route, { params, body: { ...body, customerId: club.id } }));
    expect((await whileRemoving(club, call)).status).toBe(404);
  }

  const coach = await buildUser();
  const club = await save({ company: 'TSV', mail: coach.mail });
  expect(await whileRemoving(club, () => customerOfCheckout({}, { as: coach.api }))).toMatch(/^K-/);
});

test('a picked customer fills a new booking, for those who may read all bookings only', async () => {
  const { save, list, get, merge, remove, hall, params, buildMember } = await buildOffice();
  const club = await save({ company: 'TSV', street: 'Am Sportplatz 1' });
  const body = { bookableItems: basket(hall), ...period('18:00', '20:00'), customerId: club.id };
  expect(await owner('PUT /api/{tenantId}/bookings', { params, body })).toMatchObject({
    customerId: club.id,
    street: 'Am Sportplatz 1',
    mail: '',
  });

  const { api } = await buildMember({ manageBookings: ['create', 'updateOwn', 'deleteOwn'] });
  const attempts = [
    list({}, api),
    get(club.id, api),
    save({ id: club.id, name: 'X' }, api),
    merge(club.id, club.id, api),
    remove(club.id, api),
    api('PUT /api/{tenantId}/bookings', { params, body, query: { simulate: true } }),
  ];
  for (const { status } of await Promise.all(attempts.map(refusal))) expect(status).toBe(403);

  const other = await buildOffice();
  const own = await other.save({ name: 'Nachbar' });
  expect((await refusal(other.get(club.id))).status).toBe(404);
  expect((await refusal(other.merge(own.id, club.id))).status).toBe(404);
});

test('booking for someone else makes neither a citizen nor a clerk one customer with them', async () => {
  const office = await buildTenant();
  const { params } = office;
  const hall = await office.buildBookable({ amount: 0 });
  const customerOf = async ({ id }) => {
    const { customerId } = await owner('GET /api/{tenantId}/bookings/{id}', { params: { ...params, id } });
    return owner('GET /api/{tenantId}/customers/{id}', { params: { ...params, id: customerId } });
  };
  const { api, mail } = await buildUser({ firstName: 'Anna', lastName: 'Alt' });
  const favour = await office.checkOut(hall, { name: 'Nora Nachbarin', street: 'Nebenan 2' }, { as: api });
  expect(await customerOf(favour)).toMatchObject({ name: 'Anna Alt', mail, street: '' });

  const coach = await buildUser({ firstName: 'Anna Maria', lastName: 'Neu' });
  const own = await office.checkOut(hall, { name: 'Anna Neu', company: 'SV' }, { as: coach.api });
  expect(await customerOf(own)).toMatchObject({ company: 'SV', mail: own.mail });

  const clerk = await office.buildMember({ manageBookings: ['create', 'readOwn'] });
  await knex('users').where({ mail: clerk.mail }).update({ firstName: 'Eva', lastName: 'Mann' });
  for (const name of ['TSV', 'Eva Hoffmann', 'Otto Mann']) {
    const booking = await office.book(hall, { name, assignedUserId: clerk.mail }, { as: clerk.api });
    expect(await customerOf(booking)).toMatchObject({ name, mail: booking.mail });
  }
});

test('a merge keeps both notes, and neither it nor a deletion acts on a customer that has changed since', async () => {
  const { save, params } = await buildOffice();
  const kept = await save({ name: 'A', internalNote: 'zahlt spät' });
  const seen = await save({ name: 'B' });
  const changed = await save({ id: seen.id, internalNote: 'Schlüssel 7' });
  const merge = (duplicateVersion) =>
    owner('POST /api/{tenantId}/customers/{id}/merge', {
      params: { ...params, id: kept.id },
      body: { duplicateId: seen.id, version: kept.version, duplicateVersion },
    });
  const query = { version: seen.version };
  const removal = owner('DELETE /api/{tenantId}/customers/{id}', { params: { ...params, id: seen.id }, query });
  expect((await refusal(removal)).code).toBe('entity.stale');
  expect((await refusal(merge(seen.version))).code).toBe('entity.stale');
  expect((await merge(changed.version)).internalNote).toBe('zahlt spät\n\nSchlüssel 7');
});

test('a clerk with rights on her own bookings keeps one that she enters, and the note reaches no booker', async () => {
  const { book, hall, params, buildMember } = await buildOffice();
  const [clerk, colleague] = await Promise.all(
    [1, 2].map(() => buildMember({ manageBookings: ['create', 'readOwn', 'updateOwn'] })),
  );
  const citizen = await buildUser();
  const fields = { assignedUserId: citizen.mail, mail: citizen.mail, internalNote: 'Vertraulich' };
  const { id } = await book(hall, fields, { as: clerk.api });
  const assigned = await book(hall, { assignedUserId: clerk.mail });
  const list = async ({ api }) => (await api('GET /api/{tenantId}/bookings', { params })).map((booking) => booking.id);
  expect(await list(clerk)).toEqual([assigned.id, id]);
  expect(await list(colleague)).toEqual([]);
  const release = ({ api }) => api('POST /api/{tenantId}/bookings/{id}/commit', { params: { ...params, id } });
  expect((await refusal(release(colleague))).status).toBe(403);
  expect(await release(clerk)).toMatchObject({ state: 'confirmed', internalNote: 'Vertraulich' });

  const own = await citizen.api('GET /api/mybookings');
  const mails = await knex('outbox').where('payload', 'like', `%${citizen.mail}%`).pluck('payload');
  expect([own.length, mails.length]).toEqual([1, 2]);
  expect(JSON.stringify([own, mails])).not.toContain('Vertraulich');
});

test('a member who reads only her own bookings does not read or wipe the note about herself', async () => {
  const { checkOut, hall, params, buildMember, booking } = await buildOffice();
  const { api, mail } = await buildMember({ manageBookings: ['readOwn', 'updateOwn'] });
  const { id } = await checkOut(hall, { mail }, { as: api });
  await owner('PUT /api/{tenantId}/bookings', { params, body: { id, internalNote: 'zahlt nie' } });
  const saved = await api('PUT /api/{tenantId}/bookings', { params, body: { id, phone: '1', internalNote: '' } });
  const history = await api('GET /api/{tenantId}/bookings/{id}/history', { params: { ...params, id } });
  expect(JSON.stringify([saved, history])).not.toContain('zahlt nie');
  expect(await booking(id)).toMatchObject({ phone: '1', internalNote: 'zahlt nie' });
});

test('a merge keeps the billing address that staff have set over one that a guest typed', async () => {
  const { save, merge, customerOfCheckout } = await buildOffice();
  const typed = await customerOfCheckout({ street: 'Trainerweg 1' });
  const address = { street: 'Kassenweg 9', zipCode: '01234', location: 'Musterstadt' };
  const club = await save({ company: 'TSV', ...address });
  expect(await merge(typed, club.id)).toMatchObject({ ...address, hasBillingAddress: true });
});

test("an account's booking under a short form of its name and another address is its holder's data", async () => {
  const { checkOut, hall, params } = await buildOffice();
  const { api, mail } = await buildUser({ firstName: 'Katharina' });
  await checkOut(hall, { name: 'Kathi Konto' }, { as: api });
  const { tenants } = await owner('GET /api/{tenantId}/privacy', { params, query: { person: mail } });
  expect(tenants).toMatchObject([{ bookings: 1 }]);
});
