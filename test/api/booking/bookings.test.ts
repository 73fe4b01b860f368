import { describe, expect, test } from 'vitest';
import { instantAt } from '#common/domain/time.ts';
import { day, period, refusal } from '#test/support/api.ts';
import { startTestServer } from '#test/support/server.ts';

const { owner, visitor, buildTenant, buildUser, smtp } = await startTestServer();
const { params, buildBookable, buildMember, checkOut, book } = await buildTenant();

const TEN_AN_HOUR = { priceType: 'per-hour', priceValueAddedTax: 19, priceCategories: [{ priceEur: 10 }] };

const of = ({ id }) => ({ params: { ...params, id } });
const save = (body, as = owner) => as('PUT /api/{tenantId}/bookings', { params, body });
const commit = (booking, as = owner) => as('POST /api/{tenantId}/bookings/{id}/commit', of(booking));
const reject = (booking, reason) =>
  owner('POST /api/{tenantId}/bookings/{id}/reject', { ...of(booking), body: { reason } });
const historyOf = (booking) => owner('GET /api/{tenantId}/bookings/{id}/history', of(booking));

describe('states', () => {
  test('a request is released, then cancelled, each with its mail and history entry', async () => {
    const request = await checkOut(await buildBookable());
    expect(await commit(request)).toMatchObject({ isCommitted: true, isRejected: false });
    expect(await refusal(commit(request))).toMatchObject({ code: 'booking.wrongState' });
    expect(await reject(request, 'Wasserschaden')).toMatchObject({
      isCommitted: true,
      isRejected: true,
      cancellationCause: 'office',
    });

    expect(await historyOf(request)).toMatchObject([
      { action: 'booking.created', actor: 'Online-Portal' },
      { action: 'booking.committed', actor: 'owner@stadt.example' },
      { action: 'booking.cancelled', note: 'Wasserschaden' },
    ]);
    await smtp.waitFor(({ text }) => text.includes('Wasserschaden'));
    expect(
      smtp.mails
        .filter(({ recipients }) => recipients.includes(request.mail))
        .map(({ subject }) => subject.split(' ').at(-1)),
    ).toEqual(['eingegangen', 'bestätigt', 'storniert']);
  });

  test('a declined request frees its time', async () => {
    const room = await buildBookable();
    const declined = await reject(await checkOut(room));
    expect(declined).toMatchObject({ state: 'declined', isCommitted: false, isRejected: true });
    expect(await smtp.waitFor(({ subject }) => subject.includes(`${declined.id} wurde abgelehnt`))).toBeDefined();
    expect(await checkOut(room)).toMatchObject({ state: 'requested' });
  });

  test('a booking is deleted unless it has a payment, even a reversed one', async () => {
    const room = await buildBookable(TEN_AN_HOUR);
    const unpaid = await book(room);
    await owner('DELETE /api/{tenantId}/bookings/{id}', of(unpaid));
    expect(await refusal(owner('GET /api/{tenantId}/bookings/{id}', of(unpaid)))).toMatchObject({ status: 404 });

    const paid = await book(room, { isPayed: true, paymentMethod: 'CASH' });
    expect(paid).toMatchObject({ isPayed: true, paidEur: 23.8 });
    expect(await save({ ...paid, isPayed: false })).toMatchObject({ isPayed: false, paidEur: 0 });
    expect(await refusal(owner('DELETE /api/{tenantId}/bookings/{id}', of(paid)))).toMatchObject({
      code: 'booking.notDeletable',
    });
  });
});

describe('saving', () => {
  test('staff book past the limits for visitors, with a warning, and without a mail address', async () => {
    const { warnings } = await book(await buildBookable({ minBookingDuration: 3 }), {
      ...period('10:00', '11:00', -100),
      mail: '',
    });
    expect(warnings).toEqual([
      'Der Beginn liegt in der Vergangenheit.',
      'Die Mindestbuchungsdauer für „Halle“ beträgt 3 Stunden.',
    ]);
  });

  test('a booking keeps its prices until a save leaves them to be worked out again', async () => {
    const room = await buildBookable(TEN_AN_HOUR);
    const booking = await book(room);
    await owner('PUT /api/{tenantId}/bookables', {
      params,
      body: { ...room, priceValueAddedTax: 7, priceCategories: [{ priceEur: 20 }] },
    });
    const commented = await save({ ...booking, comment: 'Schlüssel liegt bereit' });
    expect(commented).toMatchObject({ priceEur: 23.8, vatIncludedEur: 3.8, isPriceManual: false });
    expect(await save({ ...commented, ...period('18:00', '21:00'), priceEur: undefined })).toMatchObject({
      priceEur: 64.2,
    });
  });

  test('a price set by hand is gross', async () => {
    expect(await book(await buildBookable(TEN_AN_HOUR), { priceEur: '11,90' })).toMatchObject({
      priceEur: 11.9,
      vatIncludedEur: 1.9,
      isPriceManual: true,
    });
  });

  test('what is free is judged on the booker, not on the clerk', async () => {
    const [clerk, club] = [await buildMember({ manageBookings: ['create'], freeBookings: true }), await buildUser()];
    const room = await buildBookable({ ...TEN_AN_HOUR, amount: null, freeBookingUsers: [club.mail] });
    expect(await book(room, {}, { as: clerk.api })).toMatchObject({ priceEur: 23.8 });
    expect(await book(room, { assignedUserId: club.mail }, { as: clerk.api })).toMatchObject({ priceEur: 0 });
  });

  test("a save over a colleague's change is refused, and the history says what changed", async () => {
    const booking = await book(await buildBookable());
    await save({ ...booking, name: 'Erste' });
    expect(await refusal(save({ ...booking, name: 'Zweite' }))).toMatchObject({ status: 409, code: 'entity.stale' });
    expect((await historyOf(booking)).at(-1).changes).toEqual([{ label: 'Name', from: 'Max Mustermann', to: 'Erste' }]);
  });

  test('a past booking outlives its bookable, and a future one keeps it from being deleted', async () => {
    const room = await buildBookable({ title: 'Alte Aula' });
    const [past, future] = [await book(room, period('10:00', '11:00', -100)), await book(room)];
    const deleteRoom = () => owner('DELETE /api/{tenantId}/bookables/{id}', of(room));
    expect(await refusal(deleteRoom())).toMatchObject({
      code: 'bookable.inUse',
      detail: expect.stringContaining(future.id),
    });
    await reject(future);
    await deleteRoom();
    expect(await save({ ...past, comment: 'Archiv' })).toMatchObject({
      bookableItems: [{ bookable: { title: 'Alte Aula' } }],
    });
  });
});

describe('a program', () => {
  test('names only the fields that it changes, and needs no more of a booker than the mail address', async () => {
    const bookableItems = [{ bookableId: (await buildBookable(TEN_AN_HOUR)).id, amount: 1 }];
    const { id, name } = await save({ bookableItems, ...period('10:00', '12:00'), mail: 'nur@verein.example' });
    expect(name).toBe('nur@verein.example');
    expect(await save({ id, comment: 'Turnier' })).toMatchObject({ bookableItems, comment: 'Turnier', priceEur: 23.8 });
    expect((await save({ id, ...period('10:00', '11:00') })).priceEur).toBe(11.9);
    expect((await refusal(save({ name: 'Ohne' }))).errors).toEqual({
      bookableItems: 'Mindestens ein Buchungsobjekt ist erforderlich.',
    });
    expect((await refusal(save({ bookableItems, ...period('14:00', '15:00') }))).errors).toHaveProperty('name');
  });

  test('may name a day by an instant in it', async () => {
    const room = await buildBookable({ allowRecurringBooking: true, amount: 0 });
    const until = (repeatUntil) => book(room, { recurringBooking: { repeatUnit: 'day', repeatUntil } });
    const midnight = instantAt(day(2));
    for (const instant of [midnight, new Date(midnight).toISOString()])
      expect((await until(instant)).series.dates).toHaveLength(3);
    for (const wrong of [20_270_126, '2027-02-30T10:00:00Z'])
      expect((await refusal(until(wrong))).detail).toContain('gültiges Datum');
  });

  test('may write flags bare, lists with brackets and the payment in words', async () => {
    const office = await buildTenant();
    const part = await office.buildBookable(TEN_AN_HOUR);
    const whole = await office.buildBookable({ relatedBookableIds: [part.id] });
    await office.book(part, { isCommitted: true });
    const count = async (as, path) => (await (await as.fetch(`/api/${office.id}/${path}`)).json()).length;
    expect(await count(visitor, `bookables/${whole.id}/bookings?related&parent&public`)).toBe(1);
    expect(await count(visitor, `bookables/${whole.id}/bookings?related=&public`)).toBe(0);
    expect(await count(owner, 'bookings?status[]=storniert&status[]=abgelehnt')).toBe(0);
    expect(await count(owner, 'bookings?isPayed=ausstehend')).toBe(1);
    expect(await count(owner, 'bookings?isPayed=bezahlt')).toBe(0);
  });
});

describe('rights', () => {
  test('own-rights are judged on the stored booking', async () => {
    const clerk = await buildMember({ manageBookings: ['readOwn', 'updateOwn'] });
    const room = await buildBookable({ amount: null });
    const [own, other] = [await book(room, { assignedUserId: clerk.mail }), await book(room)];
    expect(await clerk.api('GET /api/{tenantId}/bookings', { params })).toMatchObject([
      { id: own.id, can: { update: true, delete: false } },
    ]);
    expect(await commit(own, clerk.api)).toMatchObject({ state: 'confirmed' });
    expect(await refusal(commit(other, clerk.api))).toMatchObject({ status: 403 });
    expect(await refusal(save({ ...other, assignedUserId: clerk.mail }, clerk.api))).toMatchObject({ status: 403 });
  });

  test("another tenant's booking does not exist here", async () => {
    const elsewhere = await buildTenant();
    const foreign = await elsewhere.book(await elsewhere.buildBookable());
    expect(await refusal(commit(foreign))).toMatchObject({ status: 404 });
    expect(await refusal(save(foreign))).toMatchObject({ status: 404 });
    expect(await refusal(book(await buildBookable(), { customerId: foreign.customerId }))).toMatchObject({
      status: 404,
    });
  });
});

test('the list pages by cursor and by offset, newest first, and is whole without a limit', async () => {
  const office = await buildTenant();
  const room = await office.buildBookable({ amount: null });
  const ids = [];
  for (let count = 0; count < 5; count++) ids.unshift((await office.book(room)).id);
  const page = async (query) => {
    const { items, ...rest } = await owner.page('GET /api/{tenantId}/bookings', { params: office.params, query });
    return { ids: items.map(({ id }) => id), ...rest };
  };

  const first = await page({ limit: 3 });
  expect(first).toMatchObject({ ids: ids.slice(0, 3), total: 5 });
  expect(await page({ limit: 3, after: first.next, count: false })).toEqual({
    ids: ids.slice(3),
    total: null,
    next: null,
  });
  expect(await page({ limit: 2, offset: 1 })).toMatchObject({ ids: ids.slice(1, 3) });
  expect(await page({})).toEqual({ ids, total: 5, next: null });
  expect(await page({ limit: 5000, offset: 1 })).toEqual({ ids: ids.slice(1), total: 5, next: null });
  expect(await refusal(page({ limit: 3, after: 'kaputt' }))).toMatchObject({ status: 400 });
});
