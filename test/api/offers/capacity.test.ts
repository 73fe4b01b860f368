import { describe, expect, test } from 'vitest';
import { day, period, refusal } from '#test/support/api.ts';
import { basket, uniqueMail } from '#test/support/factories.ts';
import { startTestServer } from '#test/support/server.ts';

const { owner, visitor, buildTenant, smtp } = await startTestServer();
const office = await buildTenant();
const { params, buildBookable, checkOut, book } = office;

const TAKEN = { status: 409, code: 'checkout.unavailable' };
const NO_TIMES = { timeBegin: undefined, timeEnd: undefined };

const buildWhole = (title, ...parts) => buildBookable({ title, relatedBookableIds: parts.map(({ id }) => id) });

async function buildThirds() {
  return [
    await buildBookable({ title: 'A' }),
    await buildBookable({ title: 'B' }),
    await buildBookable({ title: 'C' }),
  ];
}

describe('one bookable', () => {
  test('a long booking around a short one is refused, and the time right after it is free', async () => {
    const room = await buildBookable();
    await checkOut(room, period('13:00', '17:00'));
    expect(await refusal(checkOut(room, period('09:00', '16:00', 0, 2)))).toMatchObject(TAKEN);
    expect(await checkOut(room, period('17:00', '18:00'))).toMatchObject({ state: 'requested' });
  });

  test('a short booking inside a long one is refused', async () => {
    const room = await buildBookable();
    await checkOut(room, period('09:00', '16:00', 0, 13));
    expect(await refusal(checkOut(room, period('10:00', '11:00', 3)))).toMatchObject(TAKEN);
  });

  test('the amount limits the peak, not the sum of overlaps', async () => {
    const bikes = await buildBookable({ amount: 2 });
    await checkOut(bikes, period('10:00', '11:00'));
    await checkOut(bikes, period('11:00', '12:00'));
    await checkOut(bikes, period('10:00', '12:00'));
    expect(await refusal(checkOut(bikes, period('10:30', '11:30')))).toMatchObject(TAKEN);
  });

  test('the same item twice in one basket counts twice', async () => {
    const room = await buildBookable();
    expect(await refusal(checkOut(basket(room, room)))).toMatchObject(TAKEN);
  });

  test.each([0, null])('an amount of %s is unlimited', async (amount) => {
    const lawn = await buildBookable({ amount });
    await checkOut(basket([lawn, 5000]));
    expect(await checkOut(basket([lawn, 5000]))).toMatchObject({ state: 'requested' });
  });

  test('stock needs no times, runs out, and comes back when a booking is declined', async () => {
    const posters = await buildBookable({ title: 'Plakat', isScheduleRelated: false, amount: 5 });
    const { id } = await checkOut(basket([posters, 3]), NO_TIMES);
    expect(await refusal(checkOut(basket([posters, 3]), period('10:00', '11:00', 9)))).toMatchObject({
      detail: 'Von „Plakat“ sind nur noch 2 verfügbar.',
    });
    await owner('POST /api/{tenantId}/bookings/{id}/reject', { params: { ...params, id }, body: {} });
    expect(
      await visitor('GET /api/{tenantId}/bookables/{id}/remaining', { params: { ...params, id: posters.id } }),
    ).toEqual({ remaining: 5 });
  });
});

describe('parts and wholes', () => {
  test('a booked third blocks the whole hall but not another third', async () => {
    const [a, b, c] = await buildThirds();
    const hall = await buildWhole('Halle', a, b, c);
    await checkOut(a, period('18:00', '20:00'));
    expect(await refusal(checkOut(hall, period('19:00', '21:00')))).toMatchObject(TAKEN);
    expect(await checkOut(b, period('19:00', '21:00'))).toMatchObject({ state: 'requested' });
  });

  test('halves that share a third block each other', async () => {
    const [a, b, c] = await buildThirds();
    const [left, right] = [await buildWhole('A+B', a, b), await buildWhole('B+C', b, c)];
    await checkOut(left);
    expect(await refusal(checkOut(right))).toMatchObject(TAKEN);
    expect(await checkOut(c)).toMatchObject({ state: 'requested' });
  });

  test('a whole blocks its parts at any depth, in one basket too', async () => {
    const corner = await buildBookable();
    const house = await buildWhole('Haus', await buildWhole('Saal', corner));
    expect(await refusal(checkOut(basket(house, corner)))).toMatchObject(TAKEN);
    await checkOut(house);
    expect(await refusal(checkOut(corner))).toMatchObject(TAKEN);
  });

  test("tickets under a parent share the parent's amount", async () => {
    const ticket = { type: 'ticket', isScheduleRelated: false, amount: null };
    const [full, reduced] = [await buildBookable(ticket), await buildBookable(ticket)];
    await buildBookable({ ...ticket, amount: 10, relatedBookableIds: [full.id, reduced.id] });
    await checkOut(basket([full, 6]), NO_TIMES);
    expect(await refusal(checkOut(basket([reduced, 5]), NO_TIMES))).toMatchObject(TAKEN);
    expect(await checkOut(basket([reduced, 4]), NO_TIMES)).toMatchObject({ state: 'requested' });
  });
});

describe('staff', () => {
  test('a booking is never in its own way', async () => {
    const booking = await book(await buildBookable(), period('10:00', '11:00'));
    const longer = await owner('PUT /api/{tenantId}/bookings', {
      params,
      body: { ...booking, ...period('10:00', '12:00') },
    });
    expect(longer).toMatchObject({ id: booking.id, ...period('10:00', '12:00') });
  });

  test('staff learn which booking is in the way, a visitor does not', async () => {
    const room = await buildBookable();
    const first = await checkOut(room, { name: 'Sabine Müller' });
    const problem = await refusal(book(room));
    expect(problem).toMatchObject({
      status: 409,
      title: 'Zeitkonflikt',
      conflicts: [{ bookingId: first.id, name: 'Sabine Müller' }],
    });
    expect(problem.detail).toContain(first.id);
    expect(JSON.stringify(await refusal(checkOut(room)))).not.toMatch(new RegExp(`${first.id}|Müller`));
  });

  test('neither an edit nor the release of a declined booking goes past capacity', async () => {
    const room = await buildBookable();
    const declined = await checkOut(room);
    const of = { params: { ...params, id: declined.id } };
    await owner('POST /api/{tenantId}/bookings/{id}/reject', { ...of, body: {} });
    await checkOut(room);
    expect(await refusal(owner('POST /api/{tenantId}/bookings/{id}/commit', of))).toMatchObject({
      code: 'booking.conflict',
    });

    const morning = await book(room, period('08:00', '09:00'));
    const move = owner('PUT /api/{tenantId}/bookings', { params, body: { ...morning, ...period('19:00', '21:00') } });
    expect(await refusal(move)).toMatchObject({ code: 'booking.conflict' });
  });
});

test('availability is gap-free and merged, and knows parts, amounts and the opening hours of wholes', async () => {
  const third = await buildBookable({ amount: 2 });
  const openingHours = [{ weekdays: [1], startTime: '08:00', endTime: '22:00' }];
  const hall = await buildBookable({ relatedBookableIds: [third.id], isOpeningHoursRelated: true, openingHours });
  await checkOut(hall, period('10:00', '11:07'));
  await checkOut(third, period('11:07', '12:00'));
  const ask = (amount) =>
    visitor('GET /api/{tenantId}/bookables/{id}/availability', {
      params: { ...params, id: third.id },
      query: { startDate: day(0), endDate: day(1), amount },
    });

  expect(await ask()).toEqual([
    { ...period('00:00', '08:00'), available: false },
    { ...period('08:00', '10:00'), available: true },
    { ...period('10:00', '11:07'), available: false },
    { ...period('11:07', '22:00'), available: true },
    { ...period('22:00', '24:00', 0, 1), available: false },
  ]);
  expect((await ask(2))[2]).toEqual({ ...period('10:00', '12:00'), available: false });
});

test('a checkout is answered while the mail server hangs, and its one mail comes when that is back', async () => {
  const mail = uniqueMail();
  smtp.hang();
  const { id, comment } = await checkOut(await buildBookable(), { mail, comment: 'Turnier 🏐' });
  expect(comment).toBe('Turnier 🏐');
  expect(await owner('GET /api/{tenantId}/bookings/{id}', { params: { ...params, id } })).toMatchObject({ comment });
  const toBooker = ({ recipients }) => recipients.includes(mail);
  expect(smtp.mails.filter(toBooker)).toEqual([]);

  smtp.resume();
  expect((await smtp.waitFor(toBooker)).text).toContain('Turnier 🏐');
  expect(smtp.mails.filter(toBooker)).toHaveLength(1);
});
