import { describe, expect, test } from 'vitest';
import { refusal } from '#test/support/api.ts';
import { buildOffice, costs, noon } from '#test/support/offers.ts';
import { startTestServer } from '#test/support/server.ts';

const QUOTA = 12;
const server = await startTestServer({ MAX_PUBLIC_BOOKABLES: String(QUOTA) }, { mailsOnDemand: true });
const { owner, visitor, buildUser } = server;
const openOffice = () => buildOffice(server);

describe('a bookable', () => {
  test('takes input as people type it, and settles what follows from other fields', async () => {
    const { save } = await openOffice();
    const { mail } = await buildUser();
    const saved = await save({
      type: 'resource',
      title: '  Zelt ',
      description: '<p onclick="x()">Groß<script>x()</script></p>',
      amount: '12',
      priceValueAddedTax: '7,0',
      priceCategories: ['12,50', '1.234,50 €', '12.5'].map((priceEur) => ({ priceEur })),
      coordinates: { latitude: '49.467', longitude: '-7.1' },
      openingHours: [{ weekdays: [1], startTime: '18 Uhr', endTime: '19.30' }],
      specialOpeningHours: [{ date: '1.3.27' }, { date: '', startTime: '08:00' }],
      freeBookingUsers: [` ${mail.toUpperCase()} `],
      attachments: [{ title: 'Hausordnung', required: true, show: false }],
      allowRecurringBooking: true,
      longRangeOptions: { type: 'week' },
      tags: ['Fest', 'Sport, Fest,'],
    });
    expect(saved).toMatchObject({
      title: 'Zelt',
      description: '<p>Groß</p>',
      amount: 12,
      priceValueAddedTax: 7,
      priceCategories: [{ priceEur: 12.5 }, { priceEur: 1234.5 }, { priceEur: 12.5 }],
      coordinates: { latitude: 49.467, longitude: -7.1 },
      openingHours: [{ startTime: '18:00', endTime: '19:30' }],
      specialOpeningHours: [{ date: '2027-03-01', startTime: '00:00', endTime: '00:00' }],
      freeBookingUsers: [mail],
      attachments: [{ id: expect.stringMatching(/./), show: true }],
      allowRecurringBooking: false,
      longRangeOptions: null,
      tags: ['Fest', 'Sport'],
    });
    expect(await save(saved)).toEqual({ ...saved, version: 2 });
    expect((await refusal(save(saved))).status).toBe(409);
  });

  test('keeps what a save leaves out, and is read as other programs write it', async () => {
    const { params, save } = await openOffice();
    const lockerDetails = { active: true, units: [{ lockerSystem: 'pareva', id: 3 }] };
    const { id } = await save({ type: 'room', title: 101, location: 'Hof', tags: ['Fest'], lockerDetails });
    expect(await save({ id, location: null, lockerDetails: { active: false } })).toMatchObject({
      title: '101',
      location: '',
      lockerDetails: { active: false, units: [{ id: '3', amount: 1 }] },
    });
    expect(await owner('GET /api/{tenantId}/bookables/_meta/tags', { params })).toEqual(['Fest']);
    expect((await refusal(save({ isPublic: true }))).errors).toEqual({ type: 'Pflichtfeld', title: 'Pflichtfeld' });
  });

  test('stays closed, as does its copy, when its last permitted user is deleted', async () => {
    const { params, save, buildBookable, checkOut } = await openOffice();
    const { mail } = await buildUser();
    await buildBookable({ permittedUsers: [mail] });
    await owner('DELETE /api/users/{id}', { params: { id: mail } });
    const [closed] = await owner('GET /api/{tenantId}/bookables', { params });
    const copy = await save({ ...closed, id: null });
    expect(copy).toMatchObject({ isRestricted: true, permittedUsers: [] });
    expect((await refusal(checkOut(copy))).status).toBe(404);
  });

  test('is refused by field, and nothing is saved', async () => {
    const { params, buildBookable } = await openOffice();
    const foreign = await (await openOffice()).buildBookable();
    for (const [fields, field, words] of [
      [{ title: ' ' }, 'title', 'Pflichtfeld'],
      [costs(-1), 'priceCategories.0.priceEur', 'Preis darf nicht negativ sein'],
      [costs('1.234'), 'priceCategories.0.priceEur', '1234'],
      [{ priceCategories: [{ interval: { start: 3, end: 2 } }] }, 'priceCategories.0.interval.end', 'vor ihrem Beginn'],
      [{ coordinates: { latitude: 'Nord' } }, 'coordinates.latitude', 'Nur Zahlen mit Dezimalpunkt erlaubt'],
      [{ coordinates: { latitude: 49 } }, 'coordinates.longitude', 'Breiten- und Längengrad'],
      [{ isTimePeriodRelated: true }, 'isTimePeriodRelated', 'schließen einander aus'],
      [{ isLongRange: true }, 'longRangeOptions', 'wochen- oder monatsweise'],
      [{ minBookingDuration: 3, maxBookingDuration: 2 }, 'maxBookingDuration', 'Mindestdauer'],
      [{ specialOpeningHours: [{ date: '30.2.27' }] }, 'specialOpeningHours.0.date', 'gültiges Datum'],
      [{ imgUrl: 'javascript:x()' }, 'imgUrl', 'Ungültige URL'],
      [{ relatedBookableIds: [foreign.id] }, 'relatedBookableIds.0', 'existiert nicht'],
      [{ checkoutBookableIds: [{ bookableId: foreign.id }] }, 'checkoutBookableIds.0.bookableId', 'existiert nicht'],
      [
        { lockerDetails: { active: true, units: [{ lockerSystem: 'spind', id: 'L' }] } },
        'lockerDetails.units.0.lockerSystem',
        '„spind“ gibt es nicht',
      ],
      [{ type: 'ticket', eventId: 'keine' }, 'eventId', 'existiert nicht'],
      [{ permittedUsers: ['niemand@post.example'] }, 'permittedUsers', 'niemand@post.example'],
    ]) {
      expect.soft((await refusal(buildBookable(fields))).errors).toEqual({ [field]: expect.stringContaining(words) });
    }
    expect(await owner('GET /api/{tenantId}/bookables', { params })).toEqual([]);
  });

  test('is never a part of itself, and its parts know their parent', async () => {
    const { buildBookable, save, read } = await openOffice();
    const court = await buildBookable();
    const third = await buildBookable({ relatedBookableIds: [court.id] });
    const hall = await buildBookable({ relatedBookableIds: [third.id] });
    expect((await read(third.id)).parent).toBe(hall.id);
    expect((await refusal(save({ ...court, relatedBookableIds: [hall.id] }))).detail).toContain('Teil von sich selbst');
  });

  test('names the bookings that keep it from being deleted, shrunk or joined to a part', async () => {
    const { buildBookable, checkOut, save, remove, read, decline, booking } = await openOffice();
    const [boats, pier] = [await buildBookable({ amount: 3 }), await buildBookable()];
    const together = [await checkOut(boats), await checkOut(boats)].map(({ id }) => id);
    const apart = await checkOut(boats, noon(1));
    await checkOut(pier);

    const lowering = await refusal(save({ ...boats, amount: 1 }));
    expect(lowering).toMatchObject({ status: 409, code: 'bookable.overbooked' });
    for (const id of together) expect(lowering.errors.amount).toContain(id);
    expect(lowering.detail).not.toContain(apart.id);
    expect((await refusal(save({ ...pier, relatedBookableIds: [boats.id] }))).code).toBe('bookable.overbooked');
    expect((await read(boats.id)).amount).toBe(3);
    expect((await save({ ...boats, amount: 2 })).amount).toBe(2);

    expect((await refusal(remove(boats.id))).detail).toContain(apart.id);
    for (const id of [...together, apart.id]) await decline(await booking(id));
    await remove(boats.id);
    expect((await booking(apart.id)).bookableItems).toHaveLength(1);
  });

  test('follows own-rights, and only owners bring in new tags', async () => {
    const { params, buildBookable, buildMember, save, remove } = await openOffice();
    const theirs = await buildBookable({ tags: ['Sport'], flags: ['Barrierefrei'] });
    const { api, mail } = await buildMember({ manageBookables: ['create', 'readOwn', 'updateOwn', 'deleteOwn'] });
    const own = await save({ type: 'room', title: 'Eigener', tags: ['Sport'] }, api);

    expect((await refusal(save({ ...own, tags: ['Neu'] }, api))).status).toBe(403);
    expect((await refusal(save({ ...theirs, ownerUserId: mail }, api))).status).toBe(403);
    expect((await refusal(remove(theirs.id, api))).status).toBe(403);
    expect((await refusal(save(own, visitor))).status).toBe(401);
    expect((await refusal((await openOffice()).save(own))).status).toBe(404);
    expect(await api('GET /api/{tenantId}/bookables', { params })).toEqual([own]);
    expect(await api('GET /api/{tenantId}/bookables/_meta/flags', { params })).toEqual(['Barrierefrei']);
    await remove(own.id, api);
  });

  test('is public only within the quota, also when many are saved at once', async () => {
    const { params, buildBookable, save } = await openOffice();
    const hasRoom = () => owner('GET /api/{tenantId}/bookables/count/check', { params });
    const first = await buildBookable();
    const outcomes = await Promise.allSettled(Array.from({ length: QUOTA + 1 }, () => buildBookable()));
    expect(outcomes.flatMap(({ reason }) => reason?.document.code ?? [])).toEqual(
      Array(2).fill('bookable.limitReached'),
    );
    expect(await hasRoom()).toBe(false);
    await buildBookable({ isPublic: false });
    const renamed = await save({ ...first, title: 'Aula' });
    await save({ ...renamed, isPublic: false });
    expect(await hasRoom()).toBe(true);
  });
});
