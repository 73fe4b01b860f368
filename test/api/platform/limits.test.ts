/** Against the built server with a capped heap, so that a limit which only exists after the work is done kills it. */

import { crc32 } from 'node:zlib';
import sharp from 'sharp';
import { afterAll, describe, expect, test } from 'vitest';
import { connect } from '#backend/platform/db/connection.ts';
import { Db } from '#backend/platform/db/db.ts';
import { clientFor, day, refusal, signIn } from '#test/support/api.ts';
import { basket, bookingBody, factoriesFor, OWNER, PASSWORD } from '#test/support/factories.ts';
import { belegwerk, startServerProcess } from '#test/support/server-process.ts';

const server = await startServerProcess({
  NODE_OPTIONS: '--max-old-space-size=160',
  ADMIN_EMAIL: OWNER,
  ADMIN_PASSWORD: PASSWORD,
  RATE_LIMIT_PER_MINUTE: '12',
  TRUST_PROXY: '1',
  MAX_WORKBOOK_ROWS: '10',
  LOG_LEVEL: 'debug',
});
const knex = connect(server.env.DATABASE_URL);
afterAll(() => knex.destroy().then(() => server.close()));
const { owner, visitor, buildUser, buildTenant } = await factoriesFor({
  url: server.url,
  services: { db: new Db(knex) },
});
const office = await buildTenant();
const hall = await office.buildBookable({ amount: 1000, allowRecurringBooking: true });
const { params } = office;

/** What the proxy reports as the client's address. */
const from = (address) => ({ headers: { 'X-Forwarded-For': address } });

const statusOf = (call) =>
  call.then(
    () => 200,
    ({ document }) => document.status,
  );
const times = (count, call) => Promise.all(Array.from({ length: count }, (_, index) => statusOf(call(index))));
const refusedOf = async (count, call) => (await times(count, call)).filter((status) => status === 429).length;

describe('rates', () => {
  const tryPassword = (id, password, address) =>
    clientFor(server.url)('POST /auth/signin', { body: { id, password }, ...from(address) });

  test('wrong passwords stop the one who guesses, and never the owner of the account', async () => {
    const { mail } = await buildUser();
    expect(await refusedOf(11, () => tryPassword(mail, 'falsch', '192.0.2.1'))).toBe(1);
    const refused = await refusal(tryPassword(mail, PASSWORD, '192.0.2.1'));
    expect(refused).toMatchObject({ status: 429, detail: expect.stringMatching(/falsche Passwörter.* \d Minuten/) });
    await tryPassword(mail, PASSWORD, '192.0.2.2');
    await knex('rate_counters').update({ expiresAt: Date.now() });
    await tryPassword(mail, PASSWORD, '192.0.2.1');
  });

  test('checkouts are counted by the address that the proxy saw, also across a restart', async () => {
    expect(
      await refusedOf(15, (index) => office.checkOut(hall, {}, from(`198.51.100.${index}, 192.0.2.3:${5000 + index}`))),
    ).toBe(3);
    expect(await knex('bookings')).toHaveLength(12);
    await knex('rate_counters').update({ expiresAt: Date.now() + 600_000 });
    await server.restart();
    const answer = await visitor.fetch(`/api/${office.id}/checkout`, { method: 'POST', ...from('192.0.2.3') });
    expect([answer.status, Number(answer.headers.get('Retry-After')) > 0]).toEqual([429, true]);

    await office.checkOut(hall, {}, { query: { simulate: true }, ...from('192.0.2.3') });
    await office.checkOut(hall, {}, { as: (await buildUser()).api, ...from('192.0.2.3') });
    await office.checkOut(hall, {}, from('192.0.2.4'));
    expect(await refusedOf(13, () => office.checkOut(hall, {}, { as: owner }))).toBe(0);
  });

  test('resets and status look-ups are limited, and an IPv6 network counts as one client', async () => {
    const reset = (index) =>
      visitor('POST /auth/reset', { body: { email: `${index}.${OWNER}` }, ...from(`2001:db8::${index}`) });
    expect(await refusedOf(12, reset)).toBe(2);
    const lookUp = () =>
      visitor('GET /api/{tenantId}/bookings/{id}/status/public', {
        params: { ...params, id: 'AAAA-AAAA' },
        query: { lastname: 'Zauberwald' },
        ...from('192.0.2.5'),
      });
    expect(await refusedOf(14, lookUp)).toBe(2);
  });

  test('neither the counters nor the log hold an address, a name or a password', async () => {
    expect(server.output()).toContain('"route":"/auth/reset"');
    expect(server.output() + JSON.stringify(await knex('rate_counters'))).not.toMatch(
      /192\.0\.2|2001:db8|@|Zauberwald|Mustermann|Nur-zum-Test/,
    );
  });
});

describe('sizes', () => {
  const post = (body) =>
    owner.fetch(`/api/${office.id}/checkout`, { method: 'POST', body }).then((answer) => answer.json());
  const upload = (route, name, content) =>
    refusal(owner(`POST /api/{tenantId}/${route}`, { params, body: { file: new File([content], name) } }));
  const read = (route, query) =>
    refusal(owner(`GET /api/{tenantId}/${route}`, { params: { ...params, id: hall.id }, query }));
  const preview = (template) =>
    refusal(owner('POST /api/{tenantId}/mail/preview', { params, body: { genericMailTemplate: template } }));

  /** A small file whose header claims 30,000 pixels a side. */
  async function hugePicture() {
    const png = await sharp({ create: { width: 8, height: 8, channels: 3, background: 'white' } })
      .png()
      .toBuffer();
    for (const at of [16, 20]) png.writeUInt32BE(30_000, at);
    png.writeUInt32BE(crc32(png.subarray(12, 29)), 29);
    return png;
  }

  const words = Array.from({ length: 17 }, (_, index) => `w${index}`).join(' ');
  const numbers = Array.from({ length: 1001 }, (_, index) => `AAAA-${1000 + index}`);

  test.each([
    ['a body', /größer als 1 MB/, () => post(' '.repeat(20_000_000))],
    ['nested JSON', /32 Ebenen/, () => post('['.repeat(500_000) + ']'.repeat(500_000))],
    ['a basket', /50/, () => refusal(office.checkOut(basket(...Array.from({ length: 51 }, () => hall))))],
    ['a basket of a third of a million', /50/, () => post(`{"bookableItems":[${'{},'.repeat(340_000)}{}]}`)],
    [
      'a text that is hard on its pattern',
      /254/,
      () => post(JSON.stringify(bookingBody(hall, { mail: `a@${'.'.repeat(900_000)}@` }))),
    ],
    [
      'a series',
      /Jahr/,
      () => refusal(office.book(hall, { recurringBooking: { repeatUnit: 'day', repeatUntil: '2199-01-01' } })),
    ],
    ['a booking', /5 Jahre/, () => refusal(office.book(hall, { timeEnd: Date.UTC(2199, 0) }))],
    [
      'a range of availability',
      /400/,
      () => read('bookables/{id}/availability', { startDate: day(), endDate: '2199-01-01' }),
    ],
    ['a range of the calendar', /sechs Wochen/, () => read('calendar', { timeBegin: 0, timeEnd: Date.UTC(2199, 0) })],
    ['a search for bookings', /16 Wörtern/, () => read('bookings', { search: words })],
    ['a search for customers', /16 Wörtern/, () => read('customers', { search: words })],
    [
      'a bulk action',
      /1\.?000/,
      () => refusal(owner('POST /api/{tenantId}/bookings/bulk-commit', { params, body: { ids: numbers } })),
    ],
    [
      'an Excel export',
      /höchstens 10 Buchungen/,
      async () => {
        await office.book(hall, { recurringBooking: { repeatUnit: 'day', repeatUntil: day(10) } });
        return refusal(owner.raw('GET /excel/{tenantId}/bookings', { params }));
      },
    ],
    ['an upload', /10 MB/, () => upload('files', 'gross.txt', 'x'.repeat(30_000_000))],
    ['a picture', /50 Megapixel/, async () => upload('files', 'plakat.png', await hugePicture())],
    ['an import', /50\.000 Zeilen/, () => upload('bookings/import', 'liste.csv', 'Objekt;Name\n'.repeat(60_000))],
    ["a template's loop", /zu aufwendig/, () => preview('{{ content }}{% for a in (1..99999999) %}x{% endfor %}')],
    [
      "a template's text",
      /zu aufwendig/,
      () =>
        preview(
          '{% assign t = "x" %}{% for a in (1..40) %}{% capture t %}{{ t }}{{ t }}{% endcapture %}{% endfor %}{{ t }}{{ content }}',
        ),
    ],
  ])('%s past its limit is refused by name', async (_, name, call) => {
    const { status, detail, errors } = await call();
    expect(status).toBeOneOf([400, 413]);
    expect(detail + JSON.stringify(errors)).toMatch(name);
  });
});

test('the operator lets a locked-out owner back in', async () => {
  await knex('users').where({ mail: OWNER }).update({ passwordHash: null, authType: 'keycloak' });
  expect(await belegwerk(['reset-password'], server.env)).toMatchObject({
    code: 1,
    output: expect.stringContaining(OWNER),
  });
  const { output } = await belegwerk(['reset-password', OWNER], server.env);
  const again = await signIn(server.url, OWNER, /lautet: (\S+)/.exec(output)[1]);
  expect((await again('GET /auth/me')).permissions.instanceOwner).toBe(true);
  expect((await refusal(owner('GET /auth/me'))).status).toBe(401);
});
