import { describe, expect, test } from 'vitest';
import { hasLastName } from '#backend/booking/self-service/rules.ts';
import { HOUR_MS } from '#common/domain/time.ts';
import { period, refusal } from '#test/support/api.ts';
import { startTestServer } from '#test/support/server.ts';

const { smtp, owner, visitor, buildUser, buildTenant } = await startTestServer({}, { mailsOnDemand: true });

const open = await buildTenant({ enablePublicStatusView: true });
const closed = await buildTenant({ enablePublicStatusView: false });

const paramsOf = ({ tenantId, id }, more = {}) => ({ tenantId, id, ...more });
const book = async (tenant, fields = {}, input = {}, offer = {}) =>
  tenant.checkOut(await tenant.buildBookable(offer), fields, input);
const statusOf = (booking, lastname) =>
  visitor('GET /api/{tenantId}/bookings/{id}/status/public', { params: paramsOf(booking), query: { lastname } });
const askToCancel = (booking, reason) =>
  visitor('POST /api/{tenantId}/bookings/{id}/request-reject', { params: paramsOf(booking), body: { reason } });
const release = (booking, hook, method = 'POST') =>
  visitor(`${method} /api/{tenantId}/bookings/{id}/hooks/{hook}/release`, { params: paramsOf(booking, { hook }) });
const asStaffSeeIt = (booking) => owner('GET /api/{tenantId}/bookings/{id}', { params: paramsOf(booking) });
const mailAbout = ({ id }, words) => smtp.waitFor(({ subject }) => subject.includes(id) && subject.includes(words));

async function hookFor(booking, reason) {
  await askToCancel(booking, reason);
  return /hookId=([\w-]+)/.exec((await mailAbout(booking, 'Stornierung')).text)[1];
}

test('an office that asks for it hears of what visitors request and cancel, and not of its own work', async () => {
  const mail = 'rathaus@kleinhausen.example';
  const village = await buildTenant({ mail, notifiesOffice: true });
  const booking = await book(village, {}, {}, { autoCommitBooking: false });
  await owner('POST /api/{tenantId}/bookings/{id}/commit', { params: paramsOf(booking) });
  await release(booking, await hookFor(booking));
  await mailAbout(booking, 'Storniert:');
  const subjects = smtp.mails.filter(({ recipients }) => recipients.includes(mail)).map(({ subject }) => subject);
  expect(subjects.map((subject) => subject.split(':')[0])).toEqual(['Neue Anfrage', 'Storniert']);
});

describe('my bookings', () => {
  test("they are the visitor's own, of one tenant or all, current or past", async () => {
    const [{ api }, stranger] = [await buildUser(), await buildUser()];
    const later = await book(open, period('18:00', '20:00', 2), { as: api });
    const sooner = await book(closed, period('18:00', '20:00', 1), { as: api });
    const withdrawn = await book(open, {}, { as: api });
    await book(open, {}, { as: stranger.api });
    const cancel = (as) => as('POST /api/{tenantId}/mybookings/{id}/reject', { params: paramsOf(withdrawn), body: {} });
    expect((await refusal(cancel(stranger.api))).status).toBe(404);
    expect(await cancel(api)).toMatchObject({ state: 'cancelled', isCancellable: false });

    const ids = async (list) => (await list).map(({ id }) => id);
    expect(await ids(api('GET /api/{tenantId}/mybookings', { params: open.params }))).toEqual([withdrawn.id, later.id]);
    expect(await ids(api('GET /api/mybookings', { query: { when: 'current' } }))).toEqual([sooner.id, later.id]);
    expect(await api.page('GET /api/mybookings', { query: { when: 'past', limit: 1 } })).toMatchObject({
      total: 1,
      items: [{ id: withdrawn.id }],
    });
    expect((await refusal(visitor('GET /api/mybookings'))).status).toBe(401);
  });
});

describe('the public status', () => {
  test.each([
    ['Jürgen Müller', ' mueller ', true],
    ['Müller, Jürgen', 'Müller', true],
    ['Dr. Eva von der Au (TSV)', 'von der Au', true],
    ['Ayşe Öztürk-Weiß', 'öztürk weiss', true],
    ['Müller Hans', 'Müller', true],
    ['Müller Hans', 'Hans Müller', true],
    ['Jürgen Müller', 'Hans Müller', false],
    ['Jürgen Müller', 'ller', false],
    ['Jürgen Müller', '%', false],
  ])('%s and „%s“: %s', (name, typed, isMatch) => {
    expect(hasLastName({ name }, typed)).toBe(isMatch);
  });

  test('number and last name show the booking, and nothing about the booker', async () => {
    const booking = await book(open, { phone: '0170 999', comment: 'Privat' });
    const status = await statusOf({ ...booking, id: booking.id.replace('-', ' ').toLowerCase() }, 'mustermann');
    expect(status).toMatchObject({
      id: booking.id,
      timeBegin: booking.timeBegin,
      isCancellable: true,
      cancellableUntil: booking.timeBegin,
    });
    expect(JSON.stringify(status)).not.toMatch(/Mustermann|post\.example|0170 999|Privat/);
    expect((await mailAbout(booking, 'Ihre Buchung')).text).toContain(`/booking/status/${open.id}?id=${booking.id}`);
  });

  test("a wrong name, an unknown number and another tenant's booking get one answer", async () => {
    const [booking, foreign] = [await book(open), await book(closed)];
    const answers = await Promise.all(
      [
        statusOf(booking, 'Falsch'),
        statusOf({ ...booking, id: 'AAAA-AAAA' }, 'Mustermann'),
        statusOf({ ...foreign, tenantId: open.id }, 'Mustermann'),
      ].map(refusal),
    );
    expect(new Set(answers.map(({ status, detail }) => `${status} ${detail}`)).size).toBe(1);
    expect(answers[0].status).toBe(404);
  });

  test('a tenant can switch it off; cancelling still works', async () => {
    const booking = await book(closed);
    const params = paramsOf(booking);
    expect((await refusal(statusOf(booking, 'Mustermann'))).status).toBe(403);
    expect((await mailAbout(booking, 'Ihre Buchung')).text).toContain(
      `/booking/request-reject/${closed.id}?id=${booking.id}`,
    );
    const verify = (name) => visitor('GET /api/{tenantId}/bookings/{id}/verify-ownership', { params, query: { name } });
    expect(await verify('Max Mustermann')).toBe(true);
    expect((await refusal(verify('Falsch'))).status).toBe(404);
  });
});

describe('cancelling', () => {
  test.each(['POST', 'GET'])('only the mailed link cancels, once, and frees the time (%s)', async (method) => {
    const hall = await open.buildBookable();
    const booking = await open.checkOut(hall);
    const hook = await hookFor(booking, 'Krank');
    await visitor('GET /api/{tenantId}/bookings/{id}/hooks/{hook}', { params: paramsOf(booking, { hook }) });
    expect((await asStaffSeeIt(booking)).isRejected).toBe(false);
    expect((await refusal(release(await book(open), hook, method))).code).toBe('link.invalid');

    expect((await release(booking, hook, method)).state).toBe('cancelled');
    expect(await asStaffSeeIt(booking)).toMatchObject({ cancellationCause: 'customer', rejectionReason: 'Krank' });
    await mailAbout(booking, 'wurde storniert');
    await open.checkOut(hall);
    expect((await refusal(release(booking, hook, method))).code).toBe('link.invalid');
    expect((await refusal(askToCancel(booking))).code).toBe('booking.wrongState');
  });

  test("past the offer's deadline only staff can, also with a link from before", async () => {
    const hall = await open.buildBookable();
    const booking = await open.checkOut(hall);
    const hook = await hookFor(booking);
    await owner('PUT /api/{tenantId}/bookables', {
      params: open.params,
      body: { ...hall, cancellationDeadlineHours: 8000 },
    });

    expect(await statusOf(booking, 'Mustermann')).toMatchObject({
      isCancellable: false,
      cancellableUntil: booking.timeBegin - 8000 * HOUR_MS,
    });
    expect((await refusal(askToCancel(booking))).code).toBe('booking.deadlinePassed');
    expect((await refusal(release(booking, hook))).code).toBe('booking.deadlinePassed');
    expect(
      (await owner('POST /api/{tenantId}/bookings/{id}/reject', { params: paramsOf(booking), body: {} })).isRejected,
    ).toBe(true);
  });

  test('a booking that has begun, or has no mail address, names the reason', async () => {
    const hall = await open.buildBookable();
    const begun = await open.book(hall, period('18:00', '20:00', -80));
    expect((await refusal(askToCancel(begun))).code).toBe('booking.deadlinePassed');
    expect((await refusal(askToCancel(await open.book(hall, { mail: '' })))).detail).toContain('keine E-Mail-Adresse');
  });

  test('a mailbox gets three links in a row at most', async () => {
    const booking = await book(open);
    for (let sent = 0; sent < 3; sent++) await askToCancel(booking);
    expect((await refusal(askToCancel(booking))).status).toBe(429);
  });
});
