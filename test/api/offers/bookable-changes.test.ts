/** What becomes of bookings, events and closures when their bookables change afterwards. */

import { describe, expect, test } from 'vitest';
import { day, period, refusal } from '#test/support/api.ts';
import { basket } from '#test/support/factories.ts';
import { buildOffice } from '#test/support/offers.ts';
import { startTestServer } from '#test/support/server.ts';

const server = await startTestServer({}, { mailsOnDemand: true });
const { owner, knex } = server;

const STOCK = { isScheduleRelated: false };
const untimed = { timeBegin: undefined, timeEnd: undefined };

async function openOffice() {
  const office = await buildOffice(server);
  const { params } = office;
  return {
    ...office,
    /** At the time of a booking that names none, with one kind of ticket. */
    hold: (name, room) =>
      office.saveEvent({
        isPublic: true,
        information: { name, startDate: day(), startTime: '18:00', endDate: day(), endTime: '20:00' },
        attendees: { needsRegistration: true, free: true },
        ...(room && { eventLocation: { select: room.id } }),
      }),
    close: (room) =>
      owner('POST /api/{tenantId}/closures', {
        params,
        body: { bookableIds: [room.id], ...period('00:00', '24:00'), reason: 'Wasserschaden' },
      }),
    edit: (id, changes) => owner('PUT /api/{tenantId}/bookings', { params, body: { id, ...changes } }),
    subjects: async () =>
      (await knex('outbox').where(params).orderBy('pk').pluck('payload')).map((text) => JSON.parse(text).subject),
  };
}

describe('stock that gets a time mode', () => {
  test('is held by its bookings for their own time only, also by one that is taken up again', async () => {
    const { buildBookable, book, edit, save, checkOut, subjects } = await openOffice();
    const projector = await buildBookable({ ...STOCK, type: 'resource' });
    const cancelled = await book(projector, period('18:00', '20:00', 1));
    await edit(cancelled.id, { isRejected: true });
    await book(projector);
    const told = await subjects();
    await save({ id: projector.id, isScheduleRelated: true });
    expect(await subjects()).toEqual(told);

    await edit(cancelled.id, { isRejected: false });
    for (const offset of [0, 1])
      expect((await refusal(checkOut(projector, period('19:00', '21:00', offset)))).status).toBe(409);
    expect(await checkOut(projector, period('18:00', '20:00', 2))).toMatchObject({ isRejected: false });
  });

  test('is occupied by the event that is held in it, and refused where a booking is in its way', async () => {
    const { buildBookable, hold, book, save, checkOut } = await openOffice();
    const [free, booked] = [await buildBookable(STOCK), await buildBookable(STOCK)];
    await hold('Konzert', free);
    await save({ id: free.id, isScheduleRelated: true });
    expect((await refusal(checkOut(free))).status).toBe(409);

    await hold('Lesung', booked);
    const { id } = await book(booked);
    const { errors } = await refusal(save({ id: booked.id, isScheduleRelated: true }));
    expect(errors.isScheduleRelated).toMatch(new RegExp(`Lesung.*${id}`));
  });
});

test.each(['event', 'closure'])("a room does not become a part while its event meets the hall's %s", async (kind) => {
  const { buildBookable, hold, close, save } = await openOffice();
  const [hall, room, empty] = [await buildBookable(), await buildBookable(), await buildBookable()];
  await (kind === 'event' ? hold('Ball', hall) : close(hall));
  await hold('Lesung', room);
  const { errors } = await refusal(save({ id: hall.id, relatedBookableIds: [room.id] }));
  expect(errors.relatedBookableIds).toMatch(/(Ball|Wasserschaden).*Lesung/);
  expect((await save({ id: hall.id, relatedBookableIds: [empty.id] })).relatedBookableIds).toEqual([empty.id]);
});

test('neither a closed hall nor its half is deleted, since that would open their parts', async () => {
  const { buildBookable, close, remove } = await openOffice();
  const half = await buildBookable({ relatedBookableIds: [(await buildBookable()).id] });
  const hall = await buildBookable({ relatedBookableIds: [half.id] });
  await close(hall);
  for (const { id } of [hall, half]) expect((await refusal(remove(id))).detail).toContain('Wasserschaden');
});

test('a ticket goes to another event only while nobody holds it', async () => {
  const { hold, book, edit, save } = await openOffice();
  const [old, next] = [await hold('Konzert'), await hold('Lesung')];
  const [id] = old.ticketIds;
  const booking = await book({ id }, untimed);
  expect((await refusal(save({ id, eventId: next.id }))).errors.eventId).toContain('„Konzert“');
  await edit(booking.id, { isRejected: true });
  expect((await save({ id, eventId: next.id })).eventId).toBe(next.id);
  expect((await refusal(edit(booking.id, { isRejected: false }))).detail).toContain('nicht mehr zur selben');
});

test('a booking that stands closer than its new buffers allow can still lose its first item', async () => {
  const { buildBookable, book, edit, save } = await openOffice();
  const [projector, hall] = [await buildBookable({ type: 'resource' }), await buildBookable()];
  const { id } = await book(basket(projector, hall));
  await book(hall, period('20:00', '22:00'));
  await save({ id: hall.id, bufferAfterMinutes: 15 });
  expect((await edit(id, { bookableItems: basket(hall) })).bookableItems).toHaveLength(1);
});

test('a move to another room of the same name is told to the booker', async () => {
  const { buildBookable, book, edit, subjects } = await openOffice();
  const { id } = await book(await buildBookable({ title: 'Turnhalle' }), { isCommitted: true });
  await edit(id, { bookableItems: basket(await buildBookable({ title: 'Turnhalle' })) });
  expect((await subjects()).at(-1)).toBe(`Ihre Buchung ${id} wurde geändert`);
});

test('a part that is taken out of a closed hall stays closed until the closure is lifted', async () => {
  const { params, buildBookable, close, save, checkOut, one } = await openOffice();
  const [third, kept] = [await buildBookable({ title: 'Drittel' }), await buildBookable()];
  const half = await buildBookable({ relatedBookableIds: [third.id, kept.id] });
  const closure = await close(await buildBookable({ relatedBookableIds: [half.id, kept.id] }));
  await save({ id: half.id, relatedBookableIds: [] });
  for (const room of [third, kept]) expect((await refusal(checkOut(room))).status).toBe(409);
  const [{ rooms }] = await owner('GET /api/{tenantId}/closures', { params });
  expect(rooms.map(({ title }) => title)).toEqual(['Halle', 'Drittel']);

  expect((await refusal(save({ id: third.id, ...STOCK }))).errors.isScheduleRelated).toContain('Wasserschaden');
  await one('POST', 'closures/{id}/lift')(closure.id);
  expect(await checkOut(third)).toMatchObject({ isRejected: false });
});

test('once the time mode is off, loans that are over do not count against the stock, and coming ones do', async () => {
  const { buildBookable, book, edit, save, checkOut, one } = await openOffice();
  const tables = await buildBookable({ type: 'resource', amount: 5 });
  const past = await book(basket([tables, 5]), period('18:00', '20:00', -100));
  await book(basket([tables, 2]));
  await save({ id: tables.id, ...STOCK });
  await edit(past.id, { priceEur: null });
  expect(await one('GET', 'bookables/{id}/remaining')(tables.id)).toEqual({ remaining: 3 });
  expect((await refusal(checkOut(basket([tables, 4]), untimed))).status).toBe(409);
  expect(await checkOut(basket([tables, 3]), untimed)).toMatchObject({ isRejected: false });
});
