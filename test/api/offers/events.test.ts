import { describe, expect, test } from 'vitest';
import { listEventPrices } from '#common/domain/events.ts';
import { formatDate } from '#common/domain/format.ts';
import { day, period, refusal } from '#test/support/api.ts';
import { basket } from '#test/support/factories.ts';
import { buildOffice, costs, noon } from '#test/support/offers.ts';
import { startTestServer } from '#test/support/server.ts';

const server = await startTestServer({ MAX_PUBLIC_EVENTS: '3' }, { mailsOnDemand: true });
const { owner, visitor, smtp } = server;
const openOffice = () => buildOffice(server);

const untimed = { timeBegin: undefined, timeEnd: undefined };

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

  test('has its terms accepted with a ticket that was added by hand, too', async () => {
    const attachments = [{ id: 'agb', title: 'Teilnahmebedingungen', required: true }, { title: 'Programmheft' }];
    const { params, event, tickets, buy, save, saveEvent } = await openBoxOffice({ attachments });
    const added = await save({ type: 'ticket', title: 'Loge', eventId: event.id, isPublic: true, amount: 5 });
    const offer = await visitor('GET /api/{tenantId}/bookables/public/{id}', { params: { ...params, id: added.id } });
    expect(offer.attachments).toMatchObject([{ id: 'agb' }]);
    expect((await refusal(buy([added]))).errors.attachmentStatus).toContain('Teilnahmebedingungen');
    await buy([added, tickets[0]], { attachmentStatus: [{ id: 'agb', accepted: true }] });

    await save({ id: tickets[1].id, attachments: [] });
    await buy([tickets[1]]);
    await saveEvent({ ...event, attachments: [] });
    await buy([added]);
  });

  test('has tags that a filter can name', async () => {
    const { event } = await openBoxOffice({ information: { ...information, tags: ['Chor, Orgel'] } });
    const query = { tenantId: event.tenantId, tags: event.information.tags };
    expect(await visitor('GET /api/events', { query })).toMatchObject([{ information: { tags: ['Chor', 'Orgel'] } }]);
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

  test('is copied hidden, with all its tickets, whatever the request says', async () => {
    const { event, buy, save, saveEvent } = await openBoxOffice();
    await save({ type: 'ticket', title: 'Loge', eventId: event.id, isPublic: true });
    const copy = await saveEvent({ ...event, id: null }, { copyOf: event.id });
    expect([copy, ...copy.tickets].map(({ isPublic }) => isPublic)).toEqual([false, false, false, false]);
    for (const id of copy.ticketIds) expect((await refusal(buy([{ id }]))).status).toBe(404);

    await saveEvent({ id: copy.id, isPublic: true });
    expect((await buy([{ id: copy.ticketIds[0] }])).priceEur).toBe(12.5);
  });

  test('shows a price that was changed on the ticket, and no older form takes it back', async () => {
    const { event, tickets, buy, save, saveEvent, readEvent } = await openBoxOffice();
    const [adult] = tickets;
    await save({ id: adult.id, ...costs(20), priceIsGross: false, priceValueAddedTax: 7 });
    const current = await readEvent(event.id);
    expect(listEventPrices(current)).toEqual([21.4, 5]);
    expect(current.attendees.priceCategories.map(({ price }) => price)).toEqual([21.4, 5]);
    expect((await refusal(saveEvent(event))).code).toBe('entity.stale');

    const saved = await saveEvent(current);
    expect((await buy([adult])).priceEur).toBe(21.4);
    await saveEvent({ ...saved, attendees: event.attendees });
    expect((await buy([adult])).priceEur).toBe(12.5);
  });

  test('is called off only for the buyers that the clerk saw', async () => {
    const { params, event, tickets, buy } = await openBoxOffice();
    const callOff = (expected) =>
      owner('POST /api/{tenantId}/events/{id}/call-off', {
        params: { ...params, id: event.id },
        body: { reason: 'Krankheit', expected },
      });
    await buy([[tickets[0], 2]]);
    expect((await refusal(callOff({ bookingCount: 0, seats: 0, refundEur: 0 }))).code).toBe('entity.stale');
    expect(await callOff({ bookingCount: 1, seats: 2, refundEur: 0 })).toHaveLength(1);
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

  test('tells its attendees of another place, which their tickets keep through a later change of time', async () => {
    const { event, buy, saveEvent, buildBookable, booking } = await openBoxOffice({
      eventLocation: { name: 'Alte Kirche' },
    });
    const parking = await buildBookable({ type: 'resource', isScheduleRelated: false, location: 'Parkhaus' });
    const byHand = await buildBookable({
      type: 'ticket',
      isScheduleRelated: false,
      eventId: event.id,
      location: 'Kirche',
    });
    const { id, mail } = await buy([parking, byHand]);
    await saveEvent({ id: event.id, eventLocation: { name: 'Neue Halle' } });
    const told = await smtp.waitFor(
      ({ recipients, subject }) => recipients.includes(mail) && subject.includes('geändert'),
    );
    expect(told.text).toContain('Parkhaus; Neue Halle');
    await saveEvent({ id: event.id, information: { startTime: '18:00' } });
    expect((await booking(id)).bookableItems[1].bookable.location).toBe('Neue Halle');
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
    const editor = await buildMember({ manageBookables: ['readAny', 'updateAny'] });
    const atTheDoor = await (await editor.api.fetch(path)).text();
    expect(atTheDoor).toMatch(/^Buchungsnummer;Objekt;Name;Firma;Status;Zahlung;Plätze\r\n.*Zoë Müller/s);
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
