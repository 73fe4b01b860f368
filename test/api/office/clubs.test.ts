import { expect, test } from 'vitest';
import { codeOf, day, period, refusal } from '#test/support/api.ts';
import { uniqueMail } from '#test/support/factories.ts';
import { textOf } from '#test/support/pdf.ts';
import { priced, weekly } from '#test/support/series.ts';
import { startTestServer } from '#test/support/server.ts';

const { owner, knex, smtp, buildTenant, buildUser } = await startTestServer({}, { mailsOnDemand: true });
const office = await buildTenant({ applications: [{ id: 'invoice', active: true }] });
const { params } = office;
const buildHall = (more) => office.buildBookable({ allowRecurringBooking: true, ...priced(10), ...more });

const saveCustomer = (body) => owner('PUT /api/{tenantId}/customers', { params, body });
const TIMES = 'GET /api/{tenantId}/clubs/{id}/times';
const MEMBERS = '/api/{tenantId}/clubs/{id}/members';
const giveBack = ({ api }, ids, more) =>
  api('POST /api/{tenantId}/mybookings/reject', { params, body: { ids, ...more } });
const listClubs = async ({ api }) => (await api('GET /api/myclubs')).clubs.map(({ name, role }) => [name, role]);

async function buildClub() {
  const [admin, treasurer, coach] = await Promise.all([buildUser(), buildUser(), buildUser()]);
  const members = Object.entries({ admin, treasurer, coach }).map(([role, { mail }]) => ({ mail, role }));
  const address = { street: 'Ring 1', zipCode: '01234', location: 'Musterstadt' };
  const { id } = await saveCustomer({ company: 'TSV Nord', ...address, members });
  const book = (hall, { mail }, more) =>
    office.book(hall, { customerId: id, mail, isCommitted: true, paymentProvider: 'invoice', ...more });
  return { id, admin, treasurer, coach, book, own: { params: { ...params, id } } };
}

test('booking addresses are coaches, and either list changes the other', async () => {
  const [first, second] = [uniqueMail('a'), uniqueMail('b')];
  const { id, members } = await saveCustomer({ company: 'SV Süd', bookerMails: [first] });
  expect(members).toEqual([{ mail: first, role: 'coach' }]);
  const both = await saveCustomer({ id, members: [...members, { mail: second, role: 'admin' }] });
  expect(both.bookerMails).toEqual([first, second]);
  expect((await saveCustomer({ ...both, bookerMails: [second] })).members).toEqual([{ mail: second, role: 'admin' }]);
  expect((await refusal(saveCustomer({ id, members: [...members, ...members] }))).errors).toHaveProperty([
    'members.1.mail',
  ]);
});

test('the treasurer gets the account and every document, a coach and a stranger neither', async () => {
  const { own, book, admin, treasurer, coach } = await buildClub();
  const booking = await book(await buildHall(), admin);
  const ACCOUNT = 'GET /api/{tenantId}/clubs/{id}/account';
  const asked = { ...own, query: { year: new Date().getFullYear() } };
  expect(await treasurer.api(ACCOUNT, asked)).toMatchObject({ balanceEur: 20 });
  const [{ number, title }] = await treasurer.api('GET /api/{tenantId}/clubs/{id}/documents', own);
  const pdf = await treasurer.api.fetch(`/api/${office.id}/clubs/${own.params.id}/documents/${number}/pdf`);
  expect(await textOf(await pdf.arrayBuffer())).toContain(number);

  const mailedLink = `/api/${office.id}/bookings/${booking.id}/receipt/${title}`;
  const stranger = await buildUser();
  const statuses = [treasurer, coach, stranger].map(async ({ api }) => (await api.fetch(mailedLink)).status);
  expect(await Promise.all(statuses)).toEqual([200, 403, 403]);
  expect(await codeOf(coach.api(ACCOUNT, asked))).toBe('auth.forbidden');
  expect(await codeOf(stranger.api(TIMES, own))).toBe('request.notFound');

  await knex('users').where({ pk: treasurer.pk }).update({ isVerified: 0 });
  expect(await codeOf(treasurer.api(ACCOUNT, asked))).toBeOneOf(['request.notFound', 'auth.required']);
});

test("a coach sees the club's times and returns only their own, which are free at once and cost nothing", async () => {
  const { own, book, admin, treasurer, coach } = await buildClub();
  const hall = await buildHall();
  const series = await book(hall, coach, weekly());
  const single = await book(hall, treasurer, period('18:00', '20:00', 1));
  const times = await coach.api(TIMES, { ...own, query: { when: 'current', groupSeries: true } });
  expect(times).toMatchObject([
    { id: series.id, isOwn: true, isCancellable: true, series: { dateCount: 4 } },
    { id: single.id, isOwn: false, isCancellable: false },
  ]);
  expect(JSON.stringify(times)).not.toContain(treasurer.mail);

  expect(await codeOf(giveBack(coach, [series.id, single.id]))).toBe('request.notFound');
  expect(await codeOf(office.checkOut(hall))).toBe('checkout.unavailable');
  expect(await giveBack(coach, [series.id], { expectedFeeEur: 0 })).toMatchObject([
    { state: 'cancelled', cancellationFeeEur: 0 },
  ]);
  await office.checkOut(hall);
  await giveBack(admin, [single.id]);
  expect(await owner('GET /api/{tenantId}/customers/{id}/account', own)).toMatchObject({ balanceEur: 60 });
});

test('an invited address joins when its holder agrees, and the last admin stays', async () => {
  const { own, admin, coach } = await buildClub();
  const guest = await buildUser();
  const body = { mail: guest.mail, role: 'treasurer' };
  expect(await codeOf(coach.api(`PUT ${MEMBERS}`, { ...own, body }))).toBe('auth.forbidden');
  expect(await admin.api(`PUT ${MEMBERS}`, { ...own, body })).toContainEqual({ ...body, isInvited: true });
  expect((await smtp.waitFor(({ recipients }) => recipients.includes(guest.mail))).subject).toBe(
    'Einladung in das Vereinskonto von TSV Nord',
  );
  expect(await codeOf(guest.api(TIMES, own))).toBe('request.notFound');
  await guest.api('POST /api/{tenantId}/clubs/{id}/join', own);
  expect(await listClubs(guest)).toEqual([['TSV Nord', 'treasurer']]);

  const remove = ({ api }, { mail }) => api(`DELETE ${MEMBERS}`, { ...own, query: { mail } });
  expect(await codeOf(remove(guest, coach))).toBe('auth.forbidden');
  expect((await refusal(remove(admin, admin))).detail).toContain('braucht einen Vorstand');
  await remove(admin, guest);
  await remove(coach, coach);
  expect([await listClubs(guest), await listClubs(coach)]).toEqual([[], []]);
});

test('the dates of a removed coach pass to the admin, at their price and with their invoice', async () => {
  const { id, own, book, admin, treasurer, coach } = await buildClub();
  const hall = await buildHall();
  const dated = await book(hall, coach, { assignedUserId: coach.mail, name: 'Tina Trainerin' });
  const ofAnother = await office.book(hall, { mail: coach.mail, company: 'Chor', ...period('08:00', '09:00') });
  await admin.api(`DELETE ${MEMBERS}`, { ...own, query: { mail: coach.mail } });

  expect(await codeOf(giveBack(coach, [dated.id]))).toBe('request.notFound');
  expect(await coach.api('GET /api/mybookings')).toMatchObject([{ id: ofAnother.id }]);
  expect(await admin.api('GET /api/mybookings')).toMatchObject([{ id: dated.id, state: 'confirmed', priceEur: 20 }]);
  expect(await admin.api('GET /api/{tenantId}/clubs/{id}/documents', own)).toMatchObject([{ totalEur: 20 }]);

  // The same holds where staff remove someone. Without an admin, the dates go to the club's own address.
  const later = await book(hall, treasurer, period('10:00', '11:00', 1));
  await saveCustomer({ id, bookerMails: [admin.mail] });
  expect(await codeOf(giveBack(treasurer, [later.id]))).toBe('request.notFound');
  expect(await admin.api('GET /api/mybookings')).toHaveLength(2);
  await saveCustomer({ id, mail: 'post@tsv-nord.example', members: [] });
  expect(await admin.api('GET /api/mybookings')).toEqual([]);
  expect(await knex('bookings').where({ mail: 'post@tsv-nord.example', state: 'confirmed' })).toHaveLength(2);
});

test('a club asks for its account, and the office decides once', async () => {
  const [chair, impostor] = await Promise.all([buildUser(), buildUser()]);
  const known = await saveCustomer({ company: 'FC West', street: 'Am Platz 2' });
  const body = { company: 'FC West', street: 'Anderswo 9', zipCode: '01234', location: 'Musterstadt' };
  for (const { api } of [chair, impostor]) await api('POST /api/{tenantId}/club-requests', { params, body });
  expect(await listClubs(chair)).toEqual([]);

  const [first, second] = await owner('GET /api/{tenantId}/club-requests', { params });
  const decide = (how, { id }, decision) =>
    owner(`POST /api/{tenantId}/club-requests/{id}/${how}`, { params: { ...params, id }, body: decision });
  await decide('confirm', first, { customerId: known.id });
  await decide('decline', second, { reason: 'Nicht im Vereinsregister' });
  expect(await codeOf(decide('confirm', second, {}))).toBe('request.notFound');
  expect([await listClubs(chair), await listClubs(impostor)]).toEqual([[['FC West', 'admin']], []]);
  expect((await smtp.waitFor(({ recipients }) => recipients.includes(impostor.mail))).text).toContain(
    'Nicht im Vereinsregister',
  );
  expect((await saveCustomer({ id: known.id })).street).toBe('Am Platz 2');
});

test('a role outlasts a merge, and goes with the erasure of its holder', async () => {
  const { id, treasurer } = await buildClub();
  const kept = await saveCustomer({ company: 'TSV Nord 1899', bookerMails: [treasurer.mail] });
  const merge = { params: { ...params, id: kept.id }, body: { duplicateId: id } };
  await owner('POST /api/{tenantId}/customers/{id}/merge', merge);
  expect(await listClubs(treasurer)).toEqual([['TSV Nord 1899', 'treasurer']]);
  await owner('POST /api/{tenantId}/privacy/erase', { params, body: { person: treasurer.mail } });
  expect(await listClubs(treasurer)).toEqual([]);
  expect(JSON.stringify(await knex('history').where(params))).not.toContain(treasurer.mail);
});

test('"Meine Buchungen" takes in earlier guest bookings, and lists a series once', async () => {
  const hall = await buildHall({ autoCommitBooking: true });
  const mail = uniqueMail();
  const asGuest = await office.checkOut(hall, { mail, ...period('08:00', '09:00') });
  const unproved = await office.checkOut(hall, { mail, ...period('10:00', '11:00'), ...weekly() });
  expect(unproved.isUnproved).toBe(true);
  const { api } = await buildUser({ mail });
  const series = await office.checkOut(hall, { mail, ...weekly({ repeatUntil: day(14) }) }, { as: api });

  expect(await api('GET /api/mybookings', { query: { when: 'current', groupSeries: true } })).toMatchObject([
    { id: asGuest.id },
    { id: series.id, series: { dateCount: 3, rhythm: expect.stringContaining('18:00–20:00 Uhr') } },
  ]);
  expect(await api('GET /api/mybookings')).toHaveLength(4);
});

test('an admin with an outdated list neither demotes nor invites again whom another has dealt with', async () => {
  const { admin, treasurer, coach, own } = await buildClub();
  const save = ({ mail }, role, expectedRole) =>
    admin.api(`PUT ${MEMBERS}`, { ...own, body: { mail, role, expectedRole } });
  await admin.api(`DELETE ${MEMBERS}`, { ...own, query: { mail: coach.mail } });
  expect((await refusal(save(coach, 'admin', 'coach'))).detail).toMatch('gehört nicht mehr dazu');
  expect((await refusal(save(treasurer, 'coach', null))).detail).toMatch('hat jetzt die Rolle Kasse');
  expect(await save(treasurer, 'coach', 'treasurer')).toHaveLength(2);
});
