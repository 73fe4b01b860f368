import { describe, expect, test } from 'vitest';
import { enforceRetention } from '#backend/office/privacy/retention.ts';
import { createLog } from '#backend/platform/log.ts';
import { instantAt, localDateOf } from '#common/domain/time.ts';
import { period, refusal } from '#test/support/api.ts';
import { OWNER } from '#test/support/factories.ts';
import { startTestServer } from '#test/support/server.ts';

const { knex, services, owner, buildUser, buildTenant } = await startTestServer();

const PAID = { isPayed: true, paymentMethod: 'CASH', isCommitted: true };
const daysAgo = (days) => period('10:00', '11:00', -77 - days);

/** The tables in which a text occurs, whatever their columns are. */
async function tablesHolding(pattern) {
  const tables = (await knex.raw('SHOW TABLES'))[0].flatMap(Object.values);
  const contents = await Promise.all(tables.map((table) => knex(table)));
  return tables.filter((_, index) => pattern.test(JSON.stringify(contents[index])));
}

async function buildOffice(fields) {
  const office = await buildTenant({ applications: [{ id: 'invoice', active: true }], ...fields });
  const hall = await office.buildBookable({ amount: 9, autoCommitBooking: true, priceCategories: [{ priceEur: 10 }] });
  const read = ({ id }) => owner('GET /api/{tenantId}/bookings/{id}', { params: { ...office.params, id } });
  return { ...office, hall, read };
}

const mailsAreOut = () =>
  expect.poll(() => knex('outbox').where({ state: 'pending' }), { timeout: 20_000 }).toEqual([]);

describe('one person', () => {
  test('gets a copy of everything, and is then erased from every table but the documents', async () => {
    const [sport, culture] = [await buildOffice(), await buildOffice({ name: 'Kulturamt' })];
    const user = await buildUser({ mail: 'zita@zauberwald.example', firstName: 'Zita', lastName: 'Zauberwald' });
    const contact = {
      name: 'Zita Zauberwald',
      mail: user.mail,
      street: 'Zauberwaldweg 1',
      comment: 'Bei Zauberwald klingeln',
      internalNote: 'Zauberwald zahlt ungern',
    };
    const paid = await sport.book(sport.hall, { ...contact, ...daysAgo(10), ...PAID });
    await owner('PUT /api/{tenantId}/bookings', {
      params: sport.params,
      body: { ...paid, comment: 'Frau Zauberwald kommt später' },
    });
    const internalNote = 'Zauberwald zahlt sehr ungern';
    await owner('PUT /api/{tenantId}/bookings', { params: sport.params, body: { id: paid.id, internalNote } });
    const customer = await owner('GET /api/{tenantId}/customers/{id}', {
      params: { ...sport.params, id: paid.customerId },
    });
    await owner('PUT /api/{tenantId}/customers', { params: sport.params, body: { ...customer, internalNote } });
    const deleted = await sport.book(await sport.buildBookable(), contact);
    await owner('PUT /api/{tenantId}/bookings', { params: sport.params, body: { ...deleted, comment: '' } });
    await owner('DELETE /api/{tenantId}/bookings/{id}', { params: { ...sport.params, id: deleted.id } });
    const room = await culture.buildBookable();
    await owner('PUT /api/{tenantId}/bookables', {
      params: culture.params,
      body: { ...room, freeBookingUsers: [user.mail] },
    });
    const own = await culture.checkOut(room, { ...contact, mail: 'buero@zauberwald.example' }, { as: user.api });
    await user.api('POST /api/{tenantId}/mybookings/{id}/reject', {
      params: { ...culture.params, id: own.id },
      body: { reason: 'Zauberwald ist krank' },
    });
    await user.api('POST /auth/reset', { body: { email: user.mail } });
    const other = await sport.book(sport.hall, {
      name: 'Otto Anders',
      mail: 'zíta@zauberwäld.example',
      ...daysAgo(10),
      ...PAID,
    });
    await mailsAreOut();

    const query = { person: 'Zita@Zauberwald.example' };
    const copy = await (await owner.raw('GET /api/privacy/export', { query })).json();
    expect(copy.account).toMatchObject({ id: user.mail, lastName: 'Zauberwald' });
    expect(new Set(copy.bookings.map(({ id }) => id))).toEqual(new Set([paid.id, own.id]));
    expect(copy.bookings.find(({ id }) => id === paid.id)).toMatchObject({
      timeBegin: new Date(paid.timeBegin).toISOString(),
      payments: [{ amountEur: paid.priceEur }],
      documents: [{ kind: 'receipt', recipient: { street: 'Zauberwaldweg 1' } }],
      history: [{ title: 'Buchung angelegt' }, { title: 'Beleg ausgestellt' }, { changes: [{ label: 'Kommentar' }] }],
    });
    expect(copy.bookings.find(({ id }) => id === own.id).mails.length).toBeGreaterThan(0);
    expect(JSON.stringify(copy)).not.toMatch(/Otto|argon2|ungern|Interne Notiz/);
    const inSport = await (
      await owner.raw('GET /api/{tenantId}/privacy/export', { params: sport.params, query })
    ).json();
    expect([inSport.account, inSport.bookings.length]).toEqual([undefined, 1]);

    const documents = await knex('documents');
    expect(await owner('POST /api/privacy/erase', { body: query })).toEqual({ hasAccount: false, tenants: [] });
    expect(await tablesHolding(/zauberwald/i)).toEqual(['documents']);
    expect(await knex('documents')).toEqual(documents);
    expect(await sport.read(paid)).toMatchObject({
      name: 'Anonymisiert',
      mail: '',
      priceEur: paid.priceEur,
      isPayed: true,
    });
    expect((await sport.read(other)).name).toBe('Otto Anders');
    expect(
      await knex('history').where({ tenantId: sport.id, subject: 'privacy' }).orderBy('pk').pluck('action'),
    ).toEqual(['privacy.exported', 'privacy.exported', 'privacy.erased']);
  });

  test("an office erases only its own records, and keeps what is to come or unpaid, and a club's record", async () => {
    const [office, neighbour] = [await buildOffice(), await buildOffice()];
    const { mail } = await buildUser();
    const book = (more, where = office) => where.book(where.hall, { mail, isCommitted: true, ...more });
    const [settled, unpaid, coming, elsewhere] = [
      await book({ ...daysAgo(3), ...PAID }),
      await book(daysAgo(3)),
      await book(PAID),
      await book({ ...daysAgo(3), ...PAID }, neighbour),
    ];
    const erase = (person) => owner('POST /api/{tenantId}/privacy/erase', { params: office.params, body: { person } });
    const addFeed = ({ customerId }) =>
      owner('POST /api/{tenantId}/calendar-feeds', { params: office.params, body: { customerId, label: 'Handy' } });
    const statusOf = async ({ url }) => (await fetch(url)).status;
    const ownFeed = await addFeed(coming);
    expect((await erase(mail)).tenants).toMatchObject([
      { bookings: 2, unsettledBookingIds: [unpaid.id, coming.id], customers: [{ name: 'Max Mustermann' }] },
    ]);
    expect([(await office.read(settled)).mail, (await neighbour.read(elsewhere)).mail]).toEqual(['', mail]);
    expect(await knex('users').where({ mail })).toHaveLength(1);

    const coach = await book({ mail: 'trainer@verein.example', name: 'TV Musterstadt', ...daysAgo(5), ...PAID });
    const walkIn = await book({ mail: '', customerId: coach.customerId, ...daysAgo(5), ...PAID });
    const clubFeed = await addFeed(coach);
    await erase(coach.mail);
    expect([await statusOf(ownFeed), await statusOf(clubFeed)]).toEqual([404, 200]);
    expect(await knex('customers').where({ name: 'TV Musterstadt' }).pluck('mail')).toEqual(['']);
    expect((await erase(walkIn.customerId)).tenants).toEqual([]);
    expect(await knex('customers').where({ name: 'TV Musterstadt' })).toEqual([]);
    expect(await statusOf(clubFeed)).toBe(404);
  });

  test('who has handed a booking on is not shown to its new holder, and is erased from it', async () => {
    const { params, hall, checkOut } = await buildOffice();
    const anna = await buildUser({ mail: 'anna@altgasse.example', lastName: 'Altgasse' });
    const bernd = await buildUser({ lastName: 'Neu' });
    const contact = { name: 'Anna Altgasse', mail: anna.mail, street: 'Altgasse 7', paymentProvider: 'invoice' };
    const { id, attachments } = await checkOut(hall, contact, { as: anna.api });
    const save = (body) => owner('PUT /api/{tenantId}/bookings', { params, body: { id, ...body } });
    await save({ comment: 'Frau Altgasse kommt später' });
    const next = { name: 'Bernd Neu', mail: bernd.mail };
    const { id: customerId } = await owner('PUT /api/{tenantId}/customers', { params, body: next });
    const handedOn = await save({ ...next, street: '', comment: '', customerId, assignedUserId: bernd.mail });
    const history = await owner('GET /api/{tenantId}/bookings/{id}/history', { params: { ...params, id } });
    expect(history.flatMap(({ changes }) => changes)).toContainEqual({
      label: 'Benutzerkonto',
      from: anna.mail,
      to: bernd.mail,
    });

    const [his] = await bernd.api('GET /api/mybookings');
    expect(his.attachments).toEqual([handedOn.attachments.at(-1)]);
    const statusOf = async ({ url }) => (await bernd.api.fetch(url)).status;
    expect([await statusOf(attachments[0]), await statusOf(his.attachments[0])]).toEqual([404, 200]);
    const copy = await owner.raw('GET /api/{tenantId}/privacy/export', { params, query: { person: bernd.mail } });
    expect(await copy.text()).not.toMatch(/altgasse/i);

    await mailsAreOut();
    await owner('POST /api/privacy/erase', { body: { person: anna.mail } });
    expect(await tablesHolding(/altgasse/i)).toEqual(['documents']);
  });

  test("who is one of a club's coaches leaves the club its record", async () => {
    const { params } = await buildOffice();
    const body = { company: 'TSV', mail: 'kasse@tsv.example', bookerMails: ['eins@tsv.example', 'zwei@tsv.example'] };
    const { id } = await owner('PUT /api/{tenantId}/customers', { params, body });
    await owner('POST /api/{tenantId}/privacy/erase', { params, body: { person: 'eins@tsv.example' } });
    expect(await owner('GET /api/{tenantId}/customers/{id}', { params: { ...params, id } })).toMatchObject({
      ...body,
      bookerMails: ['kasse@tsv.example', 'zwei@tsv.example'],
    });
  });

  test("a club's treasurer gets the collective invoice in the copy, and none of the coaches' bookings", async () => {
    const { params, book, hall } = await buildOffice();
    const club = { company: 'TSV', mail: 'kasse@tsv.example', billing: 'collective' };
    const { id } = await owner('PUT /api/{tenantId}/customers', { params, body: club });
    await book(hall, { customerId: id, mail: 'trainer@tsv.example', isCommitted: true });
    await owner('POST /api/{tenantId}/documents/collective', { params, body: {} });
    const copyFor = async (person) =>
      (await owner.raw('GET /api/{tenantId}/privacy/export', { params, query: { person } })).json();

    expect(await copyFor(club.mail)).toMatchObject({
      bookings: [],
      otherDocuments: [{ kind: 'invoice', recipient: { mail: club.mail } }],
    });
    const coachs = await copyFor('trainer@tsv.example');
    expect([coachs.otherDocuments, coachs.customers]).toEqual([[], [{ id, ...params, company: 'TSV' }]]);
    expect(JSON.stringify(coachs)).not.toContain(club.mail);
    expect((await copyFor(id.toLowerCase())).bookings).toHaveLength(1);
  });

  test('who is a clerk gets and loses only her own bookings, not those of citizens that are assigned to her', async () => {
    const { hall, book, read } = await buildOffice();
    const clerk = await buildUser({ firstName: 'Clara', lastName: 'Schalter' });
    const assigned = { assignedUserId: clerk.mail, ...daysAgo(4), ...PAID };
    const citizens = [
      await book(hall, { ...assigned, name: 'Bruno Bürger' }),
      await book(hall, { ...assigned, name: 'Berta Bürger', company: 'Chor', mail: '' }),
    ];
    const own = await book(hall, { ...assigned, name: 'Clara Schalter' });
    const query = { person: clerk.mail };
    const copy = await (await owner.raw('GET /api/privacy/export', { query })).json();
    expect(copy.bookings.map(({ id }) => id)).toEqual([own.id]);
    expect(JSON.stringify(copy)).not.toContain('Bürger');

    await owner('POST /api/privacy/erase', { body: query });
    expect((await read(own)).name).toBe('Anonymisiert');
    for (const citizen of citizens)
      expect(await read(citizen)).toMatchObject({ name: citizen.name, mail: citizen.mail, assignedUserId: null });
    expect(await knex('customers').where({ company: 'Chor' }).pluck('name')).toEqual(['Berta Bürger']);
  });

  test('loses no more bookings than were confirmed', async () => {
    const { params, hall, book, read } = await buildOffice();
    const first = await book(hall, { ...daysAgo(3), ...PAID });
    await book(hall, { ...daysAgo(4), ...PAID, mail: first.mail });
    const erase = (expectedBookings) =>
      owner('POST /api/{tenantId}/privacy/erase', { params, body: { person: first.mail, expectedBookings } });
    expect(await refusal(erase(1))).toMatchObject({ code: 'entity.stale' });
    expect((await read(first)).mail).toBe(first.mail);
    await erase(2);
    expect((await read(first)).mail).toBe('');
  });

  test('is logged with what was erased, and as nothing where everything stayed', async () => {
    const { id, params, hall, book } = await buildOffice();
    const erase = (person) => owner('POST /api/{tenantId}/privacy/erase', { params, body: { person } });
    const [coming, past] = [await book(hall, PAID), await book(hall, { ...daysAgo(3), ...PAID })];
    await mailsAreOut();
    for (const person of [coming.mail, past.mail, past.mail]) await erase(person);
    const log = await knex('history').where({ tenantId: id, subject: 'privacy' }).orderBy('pk');
    expect(log.map(({ action, details }) => [action, JSON.parse(details).note])).toEqual([
      ['privacy.nothingErased', `${coming.customerId} · noch gebraucht: 1 Buchung`],
      ['privacy.erased', `${past.customerId} · gelöscht: 1 Buchung, 1 Kunde`],
      ['privacy.nothingErased', ''],
    ]);
  });

  test("leaves the caretaker's sheets that were sent, and a caretaker the list of recipients", async () => {
    const { params, hall, book } = await buildOffice();
    const body = {
      mail: 'hauswart@kellerweg.example',
      bookableIds: [],
      span: 'day',
      sendTime: '06:00',
      isActive: true,
    };
    const { id } = await owner('PUT /api/{tenantId}/caretaker-mails', { params, body });
    const today = localDateOf(Date.now());
    const { mail } = await book(hall, {
      name: 'Frieda Frühauf',
      timeBegin: instantAt(today) - 3_600_000,
      timeEnd: instantAt(today) + 1,
      ...PAID,
    });
    await owner('POST /api/{tenantId}/caretaker-mails/{id}/send', { params: { ...params, id } });
    await mailsAreOut();
    expect(await knex('outbox').where({ bookingPk: null }).where('payload', 'like', '%Frühauf%')).toHaveLength(1);
    await owner('POST /api/privacy/erase', { body: { person: mail } });
    expect(await tablesHolding(/frühauf/i)).toEqual(['documents']);

    const query = { person: body.mail };
    expect((await owner('GET /api/privacy', { query })).tenants).toMatchObject([{ getsCaretakerSheet: true }]);
    await owner('POST /api/privacy/erase', { body: query });
    expect(await tablesHolding(/kellerweg/)).toEqual([]);
  });

  test('nothing is erased where the account has to stay', async () => {
    const office = await buildOffice();
    const booking = await office.book(office.hall, { mail: OWNER, ...daysAgo(3), ...PAID });
    expect((await refusal(owner('POST /api/privacy/erase', { body: { person: OWNER } }))).code).toBe('user.protected');
    expect((await office.read(booking)).mail).toBe(OWNER);
  });
});

test("a tenant's retention period anonymises what is old and settled", async () => {
  const [office, without] = [await buildOffice({ retentionMonths: 12 }), await buildOffice()];
  const book = (name, days, more = PAID, where = office) =>
    where.book(where.hall, { name, internalNote: 'Notiz', ...daysAgo(days), ...more });
  await book('Alt', 380);
  await book('Verjährt', 1500, { isCommitted: true });
  await book('Offen', 380, { isCommitted: true });
  await book('Jung', 340);
  await book('Ohne Frist', 380, PAID, without);
  const tenantIds = [office.id, without.id];
  await knex('customers').whereIn('tenantId', tenantIds).update({ timeCreated: 0, internalNote: 'Notiz' });

  for (const run of [1, 2]) expect(await enforceRetention.run(services), `run ${run}`).toBe(false);
  for (const table of ['bookings', 'customers']) {
    const names = await knex(table).whereIn('tenantId', tenantIds).orderBy('pk').pluck('name');
    expect(names).toEqual(['Anonymisiert', 'Anonymisiert', 'Offen', 'Jung', 'Ohne Frist']);
    const notes = await knex(table).whereIn('tenantId', tenantIds).orderBy('pk').pluck('internalNote');
    expect(notes).toEqual(['', '', 'Notiz', 'Notiz', 'Notiz']);
  }
  expect(await knex('history').where({ tenantId: office.id, action: 'booking.anonymized' })).toHaveLength(2);
});

test('the log says where something failed, but not over which value', async () => {
  let written = '';
  const log = createLog('info', { write: (line) => (written += line) });
  const failures = [
    knex('users').insert({ ...(await knex('users').first()), pk: null }),
    Promise.resolve('Zita Zauberwald').then(JSON.parse),
    Promise.reject(new Error('550 <zita@post.example>: unknown')),
  ];
  for (const { reason } of await Promise.allSettled(failures)) log.error({ err: reason }, 'request failed');
  expect(written).toMatch(/ER_DUP_ENTRY.*\n.*SyntaxError.*\n.*550.*privacy\.test\.ts/);
  expect(written).not.toMatch(/zita|stadt\.example|argon2/i);
});
