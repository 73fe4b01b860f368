import { expect, test } from 'vitest';
import { day, period, refusal } from '#test/support/api.ts';
import { uniqueMail } from '#test/support/factories.ts';
import { startTestServer } from '#test/support/server.ts';

const { smtp, knex, owner, buildTenant } = await startTestServer({}, { mailsOnDemand: true });

const message = { subject: 'Duschen gesperrt', text: 'die Duschen sind <b>defekt</b>.\nBitte umgezogen kommen.' };
const fortnight = period('00:00', '24:00', 0, 13);

async function buildOffice() {
  const tenant = await buildTenant();
  const { params } = tenant;
  const preview = (body, as = owner) => as('POST /api/{tenantId}/messages/preview', { params, body });
  const post = (body) => owner('POST /api/{tenantId}/messages', { params, body: { ...message, ...body } });
  return {
    ...tenant,
    preview,
    post,
    send: async (body) => post({ ...body, fingerprint: (await preview(body)).fingerprint }),
    readHistory: (kind, id) => owner(`GET /api/{tenantId}/${kind}/{id}/history`, { params: { ...params, id } }),
  };
}

test('all who use a hall or a part of it in a period get one mail, which their history keeps until erasure', async () => {
  const { buildBookable, book, preview, send, readHistory, params } = await buildOffice();
  const third = await buildBookable({ title: 'Drittel' });
  const hall = await buildBookable({ relatedBookableIds: [third.id], allowRecurringBooking: true });
  const [club, choir, skipped] = [uniqueMail('verein'), uniqueMail('chor'), uniqueMail('rat')];
  const recurringBooking = { repeatUnit: 'week', repeatUntil: day(21) };
  const series = await book(hall, { mail: club, name: 'Tom Turner', company: 'TSV', recurringBooking });
  await book(third, { ...period('18:00', '20:00', 1), mail: choir, name: 'Chor' });
  await book(third, { ...period('18:00', '20:00', 2), mail: skipped, name: 'Rat' });
  await book(hall, { ...period('18:00', '20:00', 3), mail: '', name: 'Zoe Zuruf', phone: '0123 4' });
  await book(hall, { ...period('18:00', '20:00', 4), isRejected: true });
  await book(hall, period('18:00', '20:00', 15));
  await book(await buildBookable({ title: 'Saal' }));
  await knex('outbox').update({ state: 'done' });

  const audience = { bookableIds: [hall.id], ...fortnight };
  expect((await preview(audience)).recipients).toMatchObject([
    { titles: ['Zoe Zuruf'], obstacle: 'noMail', phone: '0123 4' },
    { mail: choir },
    { mail: skipped },
    { mail: club, titles: ['TSV'], dateCount: 2 },
  ]);
  expect((await preview(fortnight)).recipients).toHaveLength(5);
  expect(await send({ ...audience, exceptMails: [skipped] })).toEqual({ mailCount: 2 });

  expect(await knex('outbox').where({ state: 'pending' })).toHaveLength(2);
  const mail = await smtp.waitFor(({ recipients }) => recipients.includes(club));
  expect(mail).toMatchObject({ recipients: [club], subject: message.subject });
  expect(mail.text).toMatch(new RegExp(`^Guten Tag Tom Turner,.*umgezogen kommen.*${series.id}: .*18:00–20:00`, 's'));
  expect(mail.html).not.toContain('<b>defekt');
  expect((await readHistory('customers', series.customerId)).at(-1).note).toContain(message.text);
  expect((await readHistory('bookings', series.id)).at(-1)).toMatchObject({ title: 'Nachricht gesendet' });

  const copy = await owner.raw('GET /api/{tenantId}/privacy/export', { params, query: { person: choir } });
  expect((await copy.json()).messages).toMatchObject([{ note: expect.stringContaining(message.text) }]);
  await knex('bookings').where({ mail: choir }).update({ state: 'cancelled' });
  await owner('POST /api/{tenantId}/privacy/erase', { params, body: { person: choir } });
  expect(await knex('history').where('details', 'like', `%${choir}%`)).toEqual([]);
});

test("a club's coaches share one message, which each one's copy holds and an erasure takes", async () => {
  const { buildBookable, book, preview, send, params } = await buildOffice();
  const hall = await buildBookable({ amount: 9 });
  const mails = [uniqueMail('anna'), uniqueMail('bert'), uniqueMail('carl')];
  const club = await owner('PUT /api/{tenantId}/customers', { params, body: { company: 'TSV' } });
  const bookingIds = [];
  for (const [index, mail] of mails.entries())
    bookingIds.push((await book(hall, { ...period('18:00', '20:00', index), customerId: club.id, mail })).id);
  const [anna, bert, carl] = mails;
  expect((await preview({ bookingIds })).recipients).toMatchObject([
    { mail: anna, alsoTo: [bert, carl], dateCount: 3 },
  ]);
  await knex('outbox').update({ state: 'done' });
  expect(await send({ bookingIds, exceptMails: [carl] })).toEqual({ mailCount: 1 });
  const shared = await smtp.waitFor(({ recipients }) => recipients.includes(bert));
  expect(shared.recipients).toEqual([anna, bert]);
  expect(shared.to.text).toContain('undisclosed-recipients');
  expect(JSON.stringify([[...shared.headers], shared.text])).not.toMatch(new RegExp(`${anna}|${bert}`));

  const copy = await owner.raw('GET /api/{tenantId}/privacy/export', { params, query: { person: bert } });
  const messages = JSON.stringify((await copy.json()).messages);
  expect(messages).toContain(`an ${bert}`);
  expect(messages).not.toContain(anna);
  await knex('bookings').where({ mail: bert }).update({ state: 'cancelled' });
  await owner('POST /api/{tenantId}/privacy/erase', { params, body: { person: bert } });
  expect(await knex('outbox').where('payload', 'like', `%${bert}%`)).toEqual([]);
});

test("a selection reaches an address once, falls back on the customer's, and leaves out an unproved one", async () => {
  const { buildBookable, book, checkOut, preview, params } = await buildOffice();
  const hall = await buildBookable({ amount: 9, allowRecurringBooking: true });
  const mail = uniqueMail('verein');
  const club = await owner('PUT /api/{tenantId}/customers', { params, body: { company: 'TSV', mail } });
  const recurringBooking = { repeatUnit: 'week', repeatUntil: day(7) };
  const series = await book(hall, { customerId: club.id, mail: '', recurringBooking });
  const guest = await checkOut(hall, { recurringBooking });

  const selection = { bookingIds: [series.id, guest.id], recurringBookingIds: [series.recurringBookingId] };
  expect((await preview({ ...selection, customerIds: [club.id] })).recipients).toMatchObject([
    { mail: guest.mail, obstacle: 'unproved' },
    { mail, obstacle: null, dateCount: 2 },
  ]);
});

test("nothing is sent on an outdated preview, to nobody, for another tenant's booking or with too few rights", async () => {
  const { buildBookable, buildMember, book, preview, post, send } = await buildOffice();
  const hall = await buildBookable({ amount: 2 });
  const booking = await book(hall);
  const { fingerprint } = await preview(fortnight);
  await book(hall);

  expect((await refusal(post({ ...fortnight, fingerprint }))).code).toBe('message.stale');
  expect((await refusal(send({}))).detail).toContain('keinen Empfänger');
  expect((await refusal(preview({ bookableIds: [hall.id] }))).errors).toHaveProperty('timeBegin');
  expect((await refusal((await buildOffice()).preview({ bookingIds: [booking.id] }))).status).toBe(404);
  const clerk = await buildMember({ manageBookings: ['readOwn', 'updateOwn'] });
  expect((await refusal(preview(fortnight, clerk.api))).code).toBe('auth.forbidden');
  expect(await knex('outbox').where({ state: 'pending' }).where('payload', 'like', '%Duschen%')).toEqual([]);
});
