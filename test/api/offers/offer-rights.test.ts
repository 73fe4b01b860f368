/** What a clerk with rights on her own records can do to those of others, and what a stale dialog can do. */

import { describe, expect, test } from 'vitest';
import { migrations } from '#backend/platform/db/migrations/index.ts';
import { day, period, refusal } from '#test/support/api.ts';
import { buildOffice } from '#test/support/offers.ts';
import { startTestServer } from '#test/support/server.ts';

const server = await startTestServer({}, { mailsOnDemand: true });
const { owner, knex } = server;

const OWN = ['create', 'readOwn', 'updateOwn', 'deleteOwn'];
const information = { name: 'Konzert', startDate: day(), startTime: '18:00', endDate: day(), endTime: '20:00' };
const attendees = { needsRegistration: true, free: false, priceCategories: [{ name: 'Karte', price: 12 }] };

async function openOffice(rights = { manageBookables: OWN }) {
  const office = await buildOffice(server);
  const clerk = await office.buildMember(rights);
  const room = await office.save({ type: 'room', title: 'Eigener Raum', isScheduleRelated: true }, clerk.api);
  return { ...office, clerk, as: clerk.api, room, hall: await office.buildBookable() };
}

/** The fields that a refusal for lack of rights names. */
async function forbiddenFields(call) {
  const { status, errors } = await refusal(call);
  expect(status).toBe(403);
  return Object.keys(errors);
}

describe('a link needs the right to change what it changes', () => {
  test('a part, when it is added and when it is taken out', async () => {
    const { as, room, hall, save } = await openOffice();
    const parts = (...offers) => ({ id: room.id, relatedBookableIds: offers.map(({ id }) => id) });
    expect(await forbiddenFields(save(parts(hall), as))).toEqual(['relatedBookableIds']);
    const created = { ...parts(hall), id: null, type: 'room', title: 'Neu' };
    expect(await forbiddenFields(save(created, as))).toEqual(['relatedBookableIds']);

    await save(parts(hall));
    const niche = await save({ type: 'room', title: 'Nische' }, as);
    expect((await save(parts(hall, niche), as)).relatedBookableIds).toEqual([hall.id, niche.id]);
    expect(await forbiddenFields(save(parts(niche), as))).toEqual(['relatedBookableIds']);
  });

  test('a hidden add-on, which would go on sale, but not a public one', async () => {
    const { as, room, hall, save, buildBookable } = await openOffice();
    const hidden = await buildBookable({ isPublic: false });
    const addOn = ({ id }) => ({ id: room.id, checkoutBookableIds: [{ bookableId: id }] });
    expect(await forbiddenFields(save(addOn(hidden), as))).toEqual(['checkoutBookableIds.0.bookableId']);
    expect((await save(addOn(hall), as)).checkoutBookableIds).toHaveLength(1);
  });

  test("a ticket's event", async () => {
    const { as, save, saveEvent, readEvent } = await openOffice();
    const { id: eventId } = await saveEvent({ information, attendees });
    expect(await forbiddenFields(save({ type: 'ticket', title: 'Gratis', eventId }, as))).toEqual(['eventId']);
    const { id } = await save({ type: 'ticket', title: 'Gratis' }, as);
    expect(await forbiddenFields(save({ id, eventId }, as))).toEqual(['eventId']);
    expect((await readEvent(eventId)).ticketIds).toHaveLength(1);
  });

  test("an event's room, and more time in a room that it was given", async () => {
    const { params, as, room, hall, saveEvent } = await openOffice();
    const inHall = { eventLocation: { select: hall.id } };
    expect(await forbiddenFields(saveEvent({ information, ...inHall }, { as }))).toEqual(['eventLocation.select']);
    const { id } = await saveEvent({ information, eventLocation: { select: room.id } }, { as });

    await saveEvent({ id, ...inHall });
    await saveEvent({ id, information: { name: 'Kurzes Konzert', endTime: '19:00' } }, { as });
    const longer = { id, information: { endDate: day(300) } };
    expect(await forbiddenFields(saveEvent(longer, { as }))).toEqual(['information.startDate']);
    const body = { information: { startDate: day(1), startTime: '18:00' } };
    const postponement = as('POST /api/{tenantId}/events/{id}/postpone', { params: { ...params, id }, body });
    expect(await forbiddenFields(postponement)).toEqual(['information.startDate']);
  });

  test('a whole in an import, and a closure', async () => {
    const { params, as, room } = await openOffice({ manageBookables: OWN, manageBookings: OWN });
    const file = new File(['Titel;Teil von\nNische;Halle'], 'objekte.csv');
    const { rows } = await as('POST /api/{tenantId}/bookables/import', {
      params,
      query: { simulate: true },
      body: { file },
    });
    expect(rows[0].errors).toMatchObject([{ message: 'Sie dürfen „Halle“ nicht ändern.' }]);
    const body = { bookableIds: [room.id], ...period('00:00', '24:00'), reason: 'Umbau' };
    expect((await refusal(as('POST /api/{tenantId}/closures', { params, body }))).status).toBe(403);
  });
});

describe("tickets belong to their event's owner", () => {
  test('also those that a colleague adds, so she can still change and delete her event', async () => {
    const { as, clerk, save, read, saveEvent, removeEvent } = await openOffice();
    const { id } = await saveEvent({ information }, { as, withTickets: false });
    await saveEvent({ id, attendees });
    await save({ type: 'ticket', title: 'Loge', eventId: id });

    const { ticketIds } = await saveEvent({ id, information: { name: 'Zugabe' } }, { as });
    expect(await Promise.all(ticketIds.map((ticketId) => read(ticketId, as)))).toMatchObject([
      { title: 'Zugabe – Karte', ownerUserId: clerk.mail },
      { title: 'Loge', ownerUserId: clerk.mail },
    ]);
    await removeEvent(id, as);
  });

  test('also those that an earlier version stored under another', async () => {
    const { as, clerk, read, saveEvent } = await openOffice();
    const [id] = (await saveEvent({ information, attendees }, { as })).ticketIds;
    await knex('bookables').where({ id }).update({ ownerPk: null });
    const statements = Object.values(migrations).flat();
    for (const statement of statements.filter((sql) => /^\s*UPDATE (bookables|catalogues)/.test(sql)))
      await knex.raw(statement);
    expect((await read(id, as)).ownerUserId).toBe(clerk.mail);
  });
});

test('a clerk with her own bookings sees no hidden offer but her own, an add-on, and one that she is booked into', async () => {
  const { params, as, clerk, buildBookable, buildMember, book, read } = await openOffice({
    manageBookables: OWN,
    manageBookings: OWN,
  });
  const hide = (title) => buildBookable({ title, isPublic: false });
  const [secret, cleaning, assigned] = [await hide('Geheim'), await hide('Reinigung'), await hide('Zugewiesen')];
  await buildBookable({ title: 'Saal', checkoutBookableIds: [{ bookableId: cleaning.id, mandatory: true }] });
  await buildBookable({ title: 'Nur für andere', permittedUsers: [(await buildMember()).mail] });
  await book(assigned, { assignedUserId: clerk.mail });

  const titlesFor = async (api) => (await api('GET /api/{tenantId}/bookables', { params })).map(({ title }) => title);
  expect(await titlesFor(as)).toEqual(['Eigener Raum', 'Halle', 'Reinigung', 'Zugewiesen', 'Saal']);
  expect((await refusal(read(secret.id, as))).status).toBe(403);
  const preview = as('GET /api/catalogue/{id}', { params: { id: secret.id } });
  expect((await refusal(preview)).status).toBe(404);
  expect(await titlesFor((await buildMember({ manageBookings: ['readAny'] })).api)).toHaveLength(7);
});

test('she previews her own hidden event on the portal, but not that of another', async () => {
  const { as, saveEvent } = await openOffice();
  const preview = ({ id }) => as('GET /api/events/{id}', { params: { id } });
  expect((await preview(await saveEvent({ information }, { as }))).information.name).toBe('Konzert');
  expect((await refusal(preview(await saveEvent({ information })))).status).toBe(404);
});

describe('a stale dialog', () => {
  const coupon = { id: 'SOMMER', description: 'Sommer', maxAmount: 1, discount: 5 };

  test.each([
    ['bookables', { type: 'room', title: 'Aula' }],
    ['events', { information }],
    ['coupons', coupon],
  ])('deletes none of the %s that a colleague has changed', async (kind, body) => {
    const { params } = await buildOffice(server);
    const save = (record) => owner(`PUT /api/{tenantId}/${kind}`, { params, body: record });
    const remove = ({ id, version }) =>
      owner(`DELETE /api/{tenantId}/${kind}/{id}`, { params: { ...params, id }, query: { version } });
    const seen = await save(body);
    const current = await save(seen);
    expect((await refusal(remove(seen))).code).toBe('entity.stale');

    await remove(current);
    expect((await refusal(save(current))).status).toBe(404);
  });
});
