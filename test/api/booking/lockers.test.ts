import { afterAll, afterEach, expect, test } from 'vitest';
import { day, period, refusal } from '#test/support/api.ts';
import { basket, uniqueMail } from '#test/support/factories.ts';
import { products, startPareva } from '#test/support/pareva.ts';
import { startTestServer } from '#test/support/server.ts';

const pareva = await startPareva();
const { services, knex, smtp, owner, buildTenant } = await startTestServer({ ALLOW_PRIVATE_SERVERS: '1' });
const settings = { ...services.settings };
afterAll(() => pareva.close());
afterEach(() => {
  pareva.mood = 'fine';
  Object.assign(services.settings, settings);
});

/** A tenant with three free lockers that need no release: two small ones and a large one. */
async function office(offer = {}) {
  const tenant = await buildTenant({ applications: [pareva.account] });
  const { params } = tenant;
  const units = [
    { lockerSystem: 'pareva', id: products.small, amount: 2 },
    { lockerSystem: 'pareva', id: products.large, amount: 1 },
  ];
  const lockers = await tenant.buildBookable({
    amount: 3,
    autoCommitBooking: true,
    lockerDetails: { active: true, units },
    ...offer,
  });
  const of = ({ id }, more = {}) => ({ params: { ...params, id, ...more } });
  const read = (booking) => owner('GET /api/{tenantId}/bookings/{id}', of(booking));
  return {
    ...tenant,
    lockers,
    of,
    read,
    edit: async (booking, fields) =>
      owner('PUT /api/{tenantId}/bookings', { params, body: { ...(await read(booking)), ...fields } }),
    cancel: (booking) => owner('POST /api/{tenantId}/bookings/{id}/reject', { ...of(booking), body: {} }),
    mend: async (booking, verb) =>
      owner(
        `POST /api/{tenantId}/bookings/{id}/lockers/{key}/${verb}`,
        of(booking, { key: (await read(booking)).lockerInfo[0].key }),
      ),
    reaches: (booking, rentals) =>
      expect.poll(async () => (await read(booking)).lockerInfo, { timeout: 30_000 }).toMatchObject(rentals),
  };
}

const rentalsOf = ({ mail }) => pareva.rentals.filter(({ email }) => email === mail);
const openOf = (booking) => rentalsOf(booking).filter(({ isOpen }) => isOpen);
const active = { state: 'active', isEnding: false, error: '' };

test('a rental per unit starts once released and paid, follows changes and ends on cancellation', async () => {
  const town = await office({ autoCommitBooking: false, priceType: 'per-hour', priceCategories: [{ priceEur: 2 }] });
  const booking = await town.checkOut(basket([town.lockers, 2]));
  expect((await town.edit(booking, { isCommitted: true })).lockerInfo).toEqual([]);
  const { version } = await town.edit(booking, { isPayed: true });
  await town.reaches(booking, [active, active]);
  const first = { plannedBegin: String(booking.timeBegin), date_estimate_delivery: '7200000', fromEmail: town.mail };
  expect(rentalsOf(booking)).toMatchObject([first, first]);
  expect((await town.read(booking)).version, 'an open form stays valid').toBe(version);

  await town.edit(booking, { comment: 'Ändert nichts am Fach', bookableItems: basket(town.lockers) });
  await town.reaches(booking, [active]);
  expect(rentalsOf(booking).map(({ isOpen }) => isOpen)).toEqual([true, false]);

  const longer = await town.edit(booking, { ...period('12:00', '20:00'), priceEur: null, isPayed: undefined });
  expect(longer.isPayed).toBe(false);
  await town.reaches(booking, [{ ...active, timeBegin: longer.timeBegin }]);
  expect(openOf(booking)).toMatchObject([{ date_estimate_delivery: '28800000' }]);

  await town.cancel(booking);
  await town.reaches(booking, []);
  expect(openOf(booking)).toEqual([]);
  expect(rentalsOf(booking)).toHaveLength(3);
});

test("the dates of a published season rent their hall's lockers", async () => {
  const town = await office({ amount: 1, allowRecurringBooking: true });
  const { params, lockers } = town;
  const club = await owner('PUT /api/{tenantId}/customers', { params, body: { company: 'TV', mail: uniqueMail() } });
  const days = { firstDay: day(0), lastDay: day(7), applyUntil: day(0) };
  const round = { name: 'Winter', ...days, bookableIds: [lockers.id], ranks: ['Alle'] };
  const season = await owner('PUT /api/{tenantId}/seasons', { params, body: round });
  const call = (method, path, body) =>
    owner(`${method} /api/{tenantId}/seasons/{id}/${path}`, { ...town.of(season), body });
  const hours = { startTime: '18:00', endTime: '19:00' };
  const options = [{ bookableIds: [lockers.id], weekdays: [1], ...hours }];
  const wish = await call('PUT', 'wishes', { customerId: club.id, minutes: 60, options });
  const slot = { bookableId: lockers.id, weekday: 1, ...hours };
  await call('POST', 'changes', { action: 'place', wishId: wish.id, slot });
  await call('POST', 'publication');
  await expect.poll(() => openOf(club), { timeout: 30_000 }).toHaveLength(2);
});

test('lockers that are switched on, for the offer or the tenant, reach the bookings that stand', async () => {
  const town = await office();
  const switchOffer = (active) =>
    owner('PUT /api/{tenantId}/bookables', {
      params: town.params,
      body: { id: town.lockers.id, lockerDetails: { active } },
    });
  const switchTenant = (active) =>
    owner('PUT /api/tenants', { body: { id: town.id, applications: [{ ...pareva.account, active }] } });

  await switchOffer(false);
  const first = await town.checkOut(basket([town.lockers, 2]));
  const request = await town.book(town.lockers, { isCommitted: false, ...period('08:00', '09:00') });
  await switchOffer(true);
  await town.reaches(first, [active, active]);

  await switchTenant(false);
  const second = await town.checkOut(town.lockers);
  expect((await town.read(second)).lockerInfo).toEqual([]);
  await switchTenant(true);
  await town.reaches(second, [active]);
  expect([first, second, request].map((booking) => rentalsOf(booking).length)).toEqual([2, 1, 0]);
});

test('a rental that was free stays when its booking gets a price', async () => {
  const town = await office();
  const booking = await town.checkOut(town.lockers);
  await town.reaches(booking, [active]);
  expect(await town.edit(booking, { priceEur: 10, isPayed: undefined })).toMatchObject({
    isPayed: false,
    lockerInfo: [active],
  });
});

test('bookings for one time share out the products, and cannot be deleted while they rent', async () => {
  const town = await office();
  const bookings = await Promise.all([1, 2, 3].map(() => town.checkOut(town.lockers)));
  for (const booking of bookings) await town.reaches(booking, [active]);
  expect(bookings.map((booking) => openOf(booking)[0].productId).toSorted((a, b) => a.localeCompare(b))).toEqual([
    products.small,
    products.small,
    products.large,
  ]);
  expect((await refusal(owner('DELETE /api/{tenantId}/bookings/{id}', town.of(bookings[0])))).detail).toContain(
    'Schließfach',
  );
  expect((await refusal(town.mend(bookings[0], 'retry'))).status).toBe(409);
});

test('a system that is down is tried again, shows on the booking and holds up no mail', async () => {
  const town = await office();
  pareva.mood = 'down';
  const booking = await town.checkOut(town.lockers);
  await town.reaches(booking, [{ state: 'waiting', error: 'Pareva ist gestört (HTTP 503).' }]);
  await town.edit(booking, period('10:00', '11:00'));
  await smtp.waitFor(({ subject }) => subject === `Ihre Buchung ${booking.id} wurde geändert`);
  pareva.mood = 'fine';
  await town.reaches(booking, [active]);
  expect(rentalsOf(booking)).toMatchObject([{ date_estimate_delivery: '3600000' }]);
});

test('a refusal is told to the office, whose clerks can try again', async () => {
  const town = await office();
  pareva.mood = 'refusing';
  const booking = await town.checkOut(town.lockers);
  await town.reaches(booking, [{ state: 'failed', error: expect.stringContaining('Out of order') }]);
  const alert = await smtp.waitFor(({ subject }) => subject.startsWith(`Schließfach der Buchung ${booking.id}`));
  expect(alert.recipients).toEqual([town.mail]);
  const reader = await town.buildMember({ manageBookings: ['readAny'] });
  const [{ key }] = (await town.read(booking)).lockerInfo;
  expect(
    (await refusal(reader.api('POST /api/{tenantId}/bookings/{id}/lockers/{key}/retry', town.of(booking, { key }))))
      .status,
  ).toBe(403);

  pareva.mood = 'fine';
  await town.mend(booking, 'retry');
  await town.reaches(booking, [active]);
  pareva.mood = 'refusing';
  await town.cancel(booking);
  await town.reaches(booking, [{ state: 'failed', isEnding: true }]);
  pareva.mood = 'fine';
  await town.mend(booking, 'retry');
  await town.reaches(booking, []);
  expect(openOf(booking)).toEqual([]);
});

test.each(['slow', 'garbled'])('a start whose answer is %s is left to staff and never repeated', async (mood) => {
  const town = await office();
  pareva.mood = mood;
  if (mood === 'slow') Object.assign(services.settings, { providerTimeoutMs: 1000 });
  const booking = await town.checkOut(town.lockers);
  await town.reaches(booking, [{ state: 'uncertain' }]);
  pareva.mood = 'fine';
  expect((await town.edit(booking, { comment: 'Nachgefragt' })).lockerInfo).toMatchObject([{ state: 'uncertain' }]);
  expect((await town.mend(booking, 'done')).lockerInfo).toMatchObject([{ state: 'manual' }]);
  expect((await town.cancel(booking)).lockerInfo).toMatchObject([{ state: 'uncertain', isEnding: true }]);
  expect((await town.mend(booking, 'done')).lockerInfo).toEqual([]);
  expect(rentalsOf(booking)).toHaveLength(1);
});

test('a start that was cut off with its server is not repeated either', async () => {
  const town = await office();
  const booking = await town.checkOut(town.lockers);
  await town.reaches(booking, [active]);
  const cutOff = { ...(await town.read(booking)).lockerInfo[0], state: 'starting', processId: '', timeChanged: 1 };
  await knex('bookings')
    .where({ id: booking.id })
    .update({ lockerInfo: JSON.stringify([cutOff]) });
  await knex('outbox')
    .where({ ...town.params, kind: 'locker' })
    .update({ state: 'pending', dueAt: 1, lease: null });
  await town.reaches(booking, [{ state: 'uncertain', error: expect.stringContaining('beendet') }]);
  expect(rentalsOf(booking)).toHaveLength(1);
});

test('the connection test names what is wrong', async () => {
  const { params } = await office();
  const tryOut = (fields) =>
    owner('POST /api/{tenantId}/lockers/connection-test', {
      params,
      body: { applications: [{ ...pareva.account, ...fields }] },
    });
  const causeOf = async (fields) => (await refusal(tryOut(fields))).detail;
  expect(await tryOut({ password: '********' })).toEqual({ freeSizes: ['S', 'L'] });
  expect(await causeOf({ password: 'falsch' })).toBe('Pareva lehnt Benutzer oder Passwort ab.');
  expect(await causeOf({ lockerId: 'bahnhof' })).toContain('Unknown locker');
  expect(await causeOf({ serverUrl: '' })).toContain('fehlt die Server-URL');
  expect(await causeOf({ serverUrl: `${pareva.url}/anders`, password: '********' })).toContain('neu ein');
  Object.assign(services.settings, { allowPrivateServers: false });
  expect(await causeOf({})).toContain('ALLOW_PRIVATE_SERVERS');
});
