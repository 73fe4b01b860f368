import sharp from 'sharp';
import { describe, expect, test } from 'vitest';
import { formatDate } from '#common/domain/format.ts';
import { DAY_MS } from '#common/domain/time.ts';
import { day, period, refusal } from '#test/support/api.ts';
import { basket } from '#test/support/factories.ts';
import { startTestServer } from '#test/support/server.ts';

const QUOTA = 12;
const { owner, visitor, buildTenant, buildUser, smtp } = await startTestServer({
  MAX_PUBLIC_BOOKABLES: String(QUOTA),
  MAX_PUBLIC_EVENTS: '3',
});

const costs = (priceEur) => ({ priceCategories: [{ priceEur }] });
const untimed = { timeBegin: undefined, timeEnd: undefined };
const noon = (offset) => period('12:00', '13:00', offset);

/** A tenant with the calls that these tests make. */
async function openOffice() {
  const tenant = await buildTenant();
  const { params } = tenant;
  const one =
    (method, path) =>
    (id, as = owner) =>
      as(`${method} /api/{tenantId}/${path}`, { params: { ...params, id } });
  return {
    ...tenant,
    save: (body, as = owner) => as('PUT /api/{tenantId}/bookables', { params, body }),
    read: one('GET', 'bookables/{id}'),
    remove: one('DELETE', 'bookables/{id}'),
    booking: one('GET', 'bookings/{id}'),
    decline: (booking) => owner('PUT /api/{tenantId}/bookings', { params, body: { ...booking, isRejected: true } }),
    saveEvent: (body, { as = owner, withTickets = true, copyOf } = {}) =>
      as('PUT /api/{tenantId}/events', { params, body, query: { withTickets, copyOf } }),
    readEvent: one('GET', 'events/{id}'),
    removeEvent: one('DELETE', 'events/{id}'),
    saveCoupon: (fields, as = owner) =>
      as('PUT /api/{tenantId}/coupons', { params, body: { description: 'Aktion', maxAmount: 5, ...fields } }),
    readCoupon: one('GET', 'coupons/{id}'),
    removeCoupon: one('DELETE', 'coupons/{id}'),
    upload: (name, content, fields = {}, as = owner) =>
      as('POST /api/{tenantId}/files', { params, body: { file: new File([content], name), ...fields } }),
  };
}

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
      tags: ['Fest', 'Fest'],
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
      tags: ['Fest'],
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

describe('an event', () => {
  const information = { name: 'Konzert', startDate: day(), startTime: '19:00', endDate: day(), endTime: '21:00' };
  const priceCategories = [
    { name: 'Erwachsene', price: '12,50' },
    { name: 'Kinder', price: 5 },
  ];
  const attendees = { needsRegistration: true, maxAttendees: 5, priceCategories };
  const concert = { isPublic: true, information, attendees };

  async function openBoxOffice(fields = {}) {
    const office = await openOffice();
    const event = await office.saveEvent({ ...concert, ...fields });
    const buy = (items, more = {}) => office.checkOut(basket(...items), { ...untimed, ...more });
    return { ...office, event, buy, tickets: await Promise.all(event.ticketIds.map((id) => office.read(id))) };
  }

  test('gets a ticket per price category, and they share its seats', async () => {
    const { event, tickets, buy, saveEvent, readEvent, removeEvent, decline, booking } = await openBoxOffice();
    const [adult, child] = tickets;
    expect(tickets.map(({ title }) => title)).toEqual(['Konzert – Erwachsene', 'Konzert – Kinder']);

    const family = await buy([
      [adult, 2],
      [child, 2],
    ]);
    expect(family).toMatchObject({ priceEur: 35, state: 'confirmed', ...period('19:00', '21:00') });
    expect((await refusal(buy([adult, child]))).status).toBe(409);
    expect(await readEvent(event.id)).toMatchObject({ seatsTaken: 4, seatsLeft: 1 });

    const fewer = { ...event, attendees: { ...event.attendees, maxAttendees: 3 } };
    expect((await refusal(saveEvent(fewer))).errors['attendees.maxAttendees']).toContain(family.id);
    expect((await refusal(removeEvent(event.id))).detail).toContain(family.id);

    await decline(await booking(family.id));
    expect((await readEvent(event.id)).seatsLeft).toBe(5);
    await removeEvent(event.id);
    expect((await refusal(buy([adult]))).status).toBe(404);
  });

  test('gets no tickets unless asked, and one free ticket where entry is free', async () => {
    const { saveEvent, read } = await openOffice();
    const plain = await saveEvent({ ...concert, attendees: { ...attendees, free: true } }, { withTickets: false });
    expect(plain.ticketIds).toEqual([]);
    const { ticketIds } = await saveEvent(await saveEvent(plain));
    expect(ticketIds).toHaveLength(1);
    expect(await read(ticketIds[0])).toMatchObject({ title: 'Konzert – Anmeldung', ...costs(0) });
  });

  test('carries its changes over to its tickets, and leaves what a clerk set on them', async () => {
    const { event, tickets, buy, save, read, saveEvent } = await openBoxOffice();
    const [adult, child] = tickets;
    await save({ id: adult.id, type: 'ticket', title: adult.title, amount: 2, priceValueAddedTax: 7 });
    const dearer = { ...event.attendees, priceCategories: [{ ...event.attendees.priceCategories[0], price: 15 }] };
    const changed = await saveEvent({ ...event, attendees: dearer });
    expect(await read(adult.id)).toMatchObject({ amount: 2, priceValueAddedTax: 7, ...costs(15) });
    expect(await read(child.id)).toMatchObject({ isPublic: false, isBookable: false });

    const closed = await saveEvent({ ...changed, attendees: { ...dearer, needsRegistration: false } });
    expect((await refusal(buy([adult]))).code).toBe('checkout.notBookable');
    const reopened = await saveEvent({ ...closed, attendees: dearer });
    expect((await buy([adult])).priceEur).toBe(15);
    await saveEvent({ ...reopened, isPublic: false });
    expect((await refusal(buy([adult]))).status).toBe(404);
  });

  test('is copied with its tax rate, and with tickets and seats of its own', async () => {
    const { event, tickets, buy, saveEvent } = await openBoxOffice({
      attendees: { ...attendees, priceValueAddedTax: 7 },
    });
    await buy([[tickets[0], 5]]);
    const copy = await saveEvent({ ...event, id: null });
    expect(copy.seatsLeft).toBe(5);
    expect(new Set([...event.ticketIds, ...copy.ticketIds]).size).toBe(4);
    expect(await buy([{ id: copy.ticketIds[0] }])).toMatchObject({ priceEur: 12.5, vatIncludedEur: 0.82 });
  });

  test('is copied with all that was set on its tickets', async () => {
    const { event, tickets, save, read, saveEvent } = await openBoxOffice();
    const [adult, child] = tickets;
    const booklet = await save({ type: 'ticket', title: 'Programmheft', eventId: event.id });
    await save({
      id: adult.id,
      amount: 2,
      requiredFields: ['phone'],
      checkoutBookableIds: [{ bookableId: booklet.id }],
    });
    await save({ id: child.id, title: 'Kinderkarte' });

    const body = { ...event, id: null, information: { ...information, name: 'Zugabe' } };
    const copy = await saveEvent(body, { copyOf: event.id });
    const copies = await Promise.all(copy.ticketIds.map((id) => read(id)));
    expect(copies).toMatchObject([
      {
        title: 'Zugabe – Erwachsene',
        amount: 2,
        requiredFields: ['phone'],
        checkoutBookableIds: [{ bookableId: copies[2].id }],
      },
      { title: 'Kinderkarte' },
      { title: 'Programmheft', eventId: copy.id },
    ]);
    expect((await read(adult.id)).title).toBe('Konzert – Erwachsene');
    expect((await refusal((await openOffice()).saveEvent(body, { copyOf: event.id }))).status).toBe(404);
  });

  test('keeps what a save leaves out, also within a part, and records changes in words', async () => {
    const labels = { tags: ['Musik'], flags: ['Barrierefrei'] };
    const { params, event, saveEvent, buildBookable } = await openBoxOffice({
      information: { ...information, ...labels },
    });
    const { id } = event;
    const hall = await buildBookable();
    const saved = await saveEvent({
      id,
      format: 1,
      information: { endDate: day(1), description: '<p>Neu</p>' },
      eventLocation: { select: hall.id },
      attendees: { maxAttendees: 9 },
    });
    expect(saved).toMatchObject({ attendees: { ...event.attendees, maxAttendees: 9 }, ticketIds: event.ticketIds });
    for (const [kind, inUse] of Object.entries(labels))
      expect(await owner(`GET /api/{tenantId}/events/_meta/${kind}`, { params })).toEqual(inUse);
    const history = await owner('GET /api/{tenantId}/events/{id}/history', { params: { ...params, id } });
    expect(history.at(-1).changes.map(({ to }) => to)).toEqual(['Hybrid', 'Neu', formatDate(day(1)), 'Halle', '9']);
    expect((await refusal(saveEvent({ information: { name: 'Ohne Datum' } }))).errors).toEqual({
      'information.startDate': 'Pflichtfeld',
      'information.startTime': 'Pflichtfeld',
    });
  });

  test('takes its attendees along when it is moved, and tells them', async () => {
    const { event, tickets, buy, saveEvent, booking } = await openBoxOffice();
    const { id, mail } = await buy([tickets[0]]);
    await saveEvent({ ...event, information: { ...information, startDate: day(7), endDate: day(7) } });
    expect(await booking(id)).toMatchObject({ priceEur: 12.5, ...period('19:00', '21:00', 7) });
    const told = await smtp.waitFor(
      ({ recipients, text }) => recipients.includes(mail) && text.includes(formatDate(day(7))),
    );
    expect(told.subject).toContain(id);
  });

  test('sells nothing once it is over, and cannot end before it begins', async () => {
    const { tickets, buy, saveEvent } = await openBoxOffice({
      information: { name: 'Gestern', startDate: '1.3.24', startTime: '18 Uhr' },
    });
    expect((await refusal(buy([tickets[0]]))).detail).toContain('bereits vorbei');
    expect((await refusal(saveEvent({ information: { ...information, endTime: '18:00' } }))).errors).toEqual({
      'information.endTime': 'Das Ende muss nach dem Beginn liegen.',
    });
  });

  test('is refused with a name that is too long or a bad mail address', async () => {
    const { saveEvent } = await openOffice();
    const body = { information: { ...information, name: 'x'.repeat(121) }, eventLocation: { emailAddress: 'haus@' } };
    expect((await refusal(saveEvent(body))).errors).toEqual({
      'information.name': 'Name der Veranstaltung Die Anzahl an Zeichen darf nicht größer als 120 sein.',
      'eventLocation.emailAddress': 'E-Mail ist ungültig.',
    });
  });

  test('shows visitors only what is public', async () => {
    const {
      id: tenantId,
      event,
      saveEvent,
    } = await openBoxOffice({
      information: { ...information, tags: ['Musik'], description: '<p>Blech<script>x()</script></p>' },
      eventAddress: { zip: '01067' },
      schedules: [{ schedules: [{ description: 'Einlass' }, { description: ' ' }] }],
      eventOrganizer: { name: 'Kulturamt', contactPersonName: 'Geheim' },
      speakers: [{ name: 'Dora Dirigentin', phoneNumber: 'Geheim', emailAddress: 'geheim@post.example' }],
      attachments: [{ title: 'Geheim', show: false }],
    });
    const hidden = await saveEvent({ information });
    const find = (query) => visitor('GET /api/events', { query: { tenantId, ...query } });

    const listed = await find({ tags: ['Musik'], search: 'blech' });
    expect(listed).toMatchObject([{ id: event.id, seatsLeft: 5, eventAddress: { zip: '01067' }, tickets: [{}, {}] }]);
    expect(listed[0].schedules).toMatchObject([{ schedules: [{ description: 'Einlass' }] }]);
    expect(JSON.stringify(listed)).not.toMatch(/geheim|script>|owner@/i);
    expect(await find({})).toHaveLength(1);
    expect(await find({ timeBegin: noon(1).timeBegin })).toEqual([]);
    expect((await refusal(visitor('GET /api/events/{id}', { params: hidden }))).status).toBe(404);
    expect((await owner('GET /api/events/{id}', { params: hidden })).id).toBe(hidden.id);
  });

  test('lists its attendees as CSV, for those who may change it', async () => {
    const { id, event, tickets, buy, decline, booking, buildMember } = await openBoxOffice();
    await buy([[tickets[0], 2], tickets[1]], { name: 'Zoë Müller', zipCode: '01067' });
    await buy([tickets[0]], { name: '=1+1' });
    await decline(await booking((await buy([tickets[0]], { name: 'Abgesagt' })).id));

    const path = `/csv/${id}/events/${event.id}/bookings`;
    const [head, ...rows] = (await (await owner.fetch(path)).text()).trim().split('\r\n');
    expect(head).toMatch(/^Buchungsnummer;.*;Plätze$/);
    expect(rows).toEqual([expect.stringContaining("'=1+1"), expect.stringMatching(/Zoë Müller;.*01067.*30,00.*;3$/)]);
    const reader = await buildMember({ manageBookables: ['readAny'] });
    expect([(await reader.api.fetch(path)).status, (await visitor.fetch(path)).status]).toEqual([403, 401]);
  });

  test('follows the rights for bookables, versions and its own quota', async () => {
    const { params, event, saveEvent, removeEvent, buildMember } = await openBoxOffice();
    const { api: as } = await buildMember({ manageBookables: ['create', 'readOwn', 'updateOwn', 'deleteOwn'] });
    const own = await saveEvent(concert, { as });
    expect(await as('GET /api/{tenantId}/events', { params })).toEqual([own]);
    expect((await refusal(saveEvent(event, { as }))).status).toBe(403);
    expect((await refusal(removeEvent(event.id, as))).status).toBe(403);
    expect((await refusal((await openOffice()).saveEvent(event))).status).toBe(404);

    await saveEvent(concert);
    expect(await owner('GET /api/{tenantId}/events/count/check', { params })).toBe(false);
    expect((await refusal(saveEvent(concert))).code).toBe('event.limitReached');
    await saveEvent(event);
    expect((await refusal(saveEvent(event))).status).toBe(409);
  });
});

describe('a coupon', () => {
  test('takes a share or an amount off, never below 0, however its code is typed', async () => {
    const { buildBookable, checkOut, saveCoupon } = await openOffice();
    const room = await buildBookable({ amount: null, priceValueAddedTax: 19, ...costs(100) });
    await saveCoupon({ id: 'Zehn', type: 'percentage', discount: 10 });
    await saveCoupon({ id: 'BETRAG', discount: '59,50' });
    await saveCoupon({ id: 'ALLES', discount: 500 });
    expect(await checkOut(room, { couponCode: ' zEHN ' })).toMatchObject({ priceEur: 107.1, vatIncludedEur: 17.1 });
    expect(await checkOut(basket([room, 2]), { couponCode: 'betrag' })).toMatchObject({
      priceEur: 178.5,
      vatIncludedEur: 28.5,
    });
    expect(await checkOut(room, { couponCode: 'alles' })).toMatchObject({ priceEur: 0, isPayed: true });
  });

  test("refuses the checkout when it is unknown, another tenant's, expired or not yet valid", async () => {
    const { params, buildBookable, checkOut, saveCoupon } = await openOffice();
    const room = await buildBookable(costs(10));
    await (await openOffice()).saveCoupon({ id: 'FREMD' });
    await saveCoupon({ id: 'ALT', validTo: Date.now() - DAY_MS });
    await saveCoupon({ id: 'BALD', validFrom: Date.now() + DAY_MS });
    for (const [couponCode, words] of Object.entries({
      NIE: 'gibt es nicht',
      FREMD: 'gibt es nicht',
      ALT: 'abgelaufen',
      BALD: 'gilt erst ab',
    }))
      expect((await refusal(checkOut(room, { couponCode }))).errors.couponCode).toContain(words);
    expect(await owner('GET /api/{tenantId}/bookings', { params })).toEqual([]);
  });

  test('is used by a stored booking, comes back when that is declined, and leaves its discount when deleted', async () => {
    const { buildBookable, checkOut, saveCoupon, readCoupon, removeCoupon, decline, booking } = await openOffice();
    const room = await buildBookable({ amount: null, ...costs(10) });
    const { id: couponCode } = await saveCoupon({ id: 'EINMAL', discount: 4, maxAmount: 1 });
    await checkOut(room, { couponCode }, { query: { simulate: true } });
    const first = await checkOut(room, { couponCode });
    expect((await readCoupon(couponCode)).usedAmount).toBe(1);
    expect((await refusal(checkOut(room, { couponCode }))).code).toBe('coupon.usedUp');

    await decline(await booking(first.id));
    const second = await checkOut(room, { couponCode });
    await removeCoupon(couponCode);
    expect(await booking(second.id)).toMatchObject({ priceEur: 6, couponCode });
  });

  test('is checked when it is saved, and follows own-rights', async () => {
    const { saveCoupon, removeCoupon, buildMember } = await openOffice();
    const summer = await saveCoupon({ id: 'Sommer' });
    for (const [fields, errors] of [
      [{ id: 'SOMMER' }, { id: 'Die Gutscheinnummer „Sommer“ ist bereits vergeben.' }],
      [{ id: 'Sommer', version: 0 }, { id: 'Die Gutscheinnummer „Sommer“ ist bereits vergeben.' }],
      [
        { id: '', description: '', maxAmount: '' },
        { id: 'Pflichtfeld', description: 'Pflichtfeld', maxAmount: 'Pflichtfeld' },
      ],
      [{ discount: -1 }, { discount: 'Nur positive Werte erlaubt' }],
      [{ type: 'percentage', discount: 101 }, { discount: 'Der Höchstwert für den Prozentsatz beträgt 100' }],
      [{ validFrom: 2, validTo: 1 }, { validTo: 'Das Ende der Gültigkeit liegt vor ihrem Beginn.' }],
    ])
      expect.soft((await refusal(saveCoupon({ id: 'NEU', ...fields }))).errors).toEqual(errors);

    const { api } = await buildMember({ manageCoupons: ['create', 'readOwn', 'updateOwn', 'deleteOwn'] });
    expect((await refusal(saveCoupon(summer, api))).status).toBe(403);
    expect((await refusal(removeCoupon(summer.id, api))).status).toBe(403);
    await removeCoupon((await saveCoupon({ id: 'MEINER' }, api)).id, api);
  });
});

describe('an upload', () => {
  const picture = (background) =>
    sharp({ create: { width: 1200, height: 600, channels: 3, background } })
      .png()
      .toBuffer();
  const PDF = '%PDF-1.4\n%%EOF\n';

  test('comes back whole or resized, and never replaces another file', async () => {
    const { upload } = await openOffice();
    const red = await picture('red');
    const stored = await upload('Süd-Halle.PNG', red, { customDirectory: '../bilder' });
    expect(stored.filename).toBe('public/bilder/Süd-Halle.png');
    const bytesAt = async (link) => Buffer.from(await (await visitor.fetch(link)).arrayBuffer());
    expect(await sharp(await bytesAt(`${stored.link}&width=480`)).metadata()).toMatchObject({
      format: 'webp',
      width: 480,
    });

    const again = (content) => upload('Süd-Halle.png', content, { customDirectory: 'bilder' });
    expect((await again(red)).link).toBe(stored.link);
    expect((await again(await picture('blue'))).basename).toBe('Süd-Halle (2).png');
    expect((await bytesAt(stored.link)).equals(red)).toBe(true);

    const largest = Buffer.alloc(10 * 1024 * 1024, 'Belegwerk');
    expect((await bytesAt((await upload('lang.txt', largest)).link)).equals(largest)).toBe(true);
  });

  test('is refused with the reason, and nothing is stored', async () => {
    const { params, upload, buildMember } = await openOffice();
    const red = await picture('red');
    for (const [name, content, words] of [
      ['lang.txt', Buffer.alloc(10 * 1024 * 1024 + 1, 'a'), 'Die maximale Dateigröße beträgt 10 MB'],
      ['setup.exe', 'MZ', 'Die Dateiendung "exe" ist nicht erlaubt'],
      ['leer.pdf', '', 'leer'],
      ['bild.jpg', red, 'passt nicht zur Dateiendung "jpg"'],
      ['plan.png', PDF, 'passt nicht zur Dateiendung "png"'],
      ['seite.svg', '<html><svg/></html>', 'passt nicht zur Dateiendung "svg"'],
      ['halb.png', red.subarray(0, red.length / 2), 'beschädigt'],
    ])
      expect.soft((await refusal(upload(name, content))).detail).toContain(words);
    const reader = await buildMember({ manageBookables: ['readAny'] });
    expect((await refusal(upload('plan.pdf', PDF, {}, reader.api))).status).toBe(403);
    expect(await owner('GET /api/{tenantId}/files/list', { params, query: { includeProtected: true } })).toEqual([]);
  });

  test('is deleted once nothing links to it', async () => {
    const { id, params, upload, save, saveEvent, checkOut, buildBookable, buildMember } = await openOffice();
    const remove = ({ filename }, as = owner) =>
      as('DELETE /api/{tenantId}/files', { params, query: { name: filename } });
    const useOf = async (file) => (await refusal(remove(file))).detail;
    const terms = await upload('Süd-Halle (neu).pdf', PDF);
    const logo = await upload('logo.png', await picture('red'));

    await owner('PUT /api/tenants', { body: { id, logoUrl: logo.link } });
    expect(await useOf(logo)).toContain('Einstellungen des Mandanten');
    await owner('PUT /api/tenants', { body: { id, logoUrl: '' } });
    const byHand = `/api/${id}/files/get?name=/${logo.filename}`;
    const event = await saveEvent({
      information: { name: 'Fest', startDate: day(), startTime: '19:00' },
      images: [byHand],
    });
    expect(await useOf(logo)).toContain('Veranstaltung „Fest“');
    await saveEvent({ id: event.id, images: [] });

    const hall = await buildBookable({ attachments: [{ title: 'Hausordnung', url: terms.link }] });
    expect(await useOf(terms)).toContain('Buchungsobjekt „Halle“');
    const booking = await checkOut(hall);
    await save({ id: hall.id, attachments: [] });
    expect(await useOf(terms)).toContain(booking.id);

    const clerk = await buildMember({ manageBookables: ['create', 'deleteOwn'] });
    expect((await refusal(remove(logo, clerk.api))).status).toBe(403);
    await remove(logo);
    expect((await visitor.fetch(logo.link)).status).toBe(404);
    expect(await owner('GET /api/{tenantId}/files/list', { params })).toEqual([terms]);
  });

  test('needs a session when it is protected, and runs no script when it is an SVG', async () => {
    const { id, params, upload } = await openOffice();
    const { link } = await upload('plan.pdf', PDF, { accessLevel: 'protected' });
    expect((await visitor.fetch(link)).status).toBe(401);
    expect(await (await (await buildUser()).api.fetch(link)).text()).toBe(PDF);
    expect((await owner.fetch(link.replace(id, (await openOffice()).id))).status).toBe(404);

    const drawing = await upload('plan.svg', '<svg xmlns="http://www.w3.org/2000/svg"><script>x()</script></svg>');
    expect((await visitor.fetch(drawing.link)).headers.get('content-security-policy')).toMatch(
      /default-src 'none'.*sandbox/,
    );
    expect(await owner('GET /api/{tenantId}/files/list', { params })).toEqual([drawing]);
  });
});
