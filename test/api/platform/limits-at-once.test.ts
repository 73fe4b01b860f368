/** Fills every place of the built server, with its heap capped, and asks for one more. */

import { once } from 'node:events';
import { request } from 'node:http';
import { json, text } from 'node:stream/consumers';
import { afterAll, expect, test } from 'vitest';
import { startSession } from '#backend/people/auth/sessions.ts';
import { insertUser } from '#backend/people/users/commands.ts';
import { connect } from '#backend/platform/db/connection.ts';
import { Db } from '#backend/platform/db/db.ts';
import { factoriesFor, OWNER, PASSWORD, uniqueMail } from '#test/support/factories.ts';
import { startServerProcess } from '#test/support/server-process.ts';

const server = await startServerProcess({
  NODE_OPTIONS: '--max-old-space-size=160',
  ADMIN_EMAIL: OWNER,
  ADMIN_PASSWORD: PASSWORD,
});
const db = new Db(connect(server.env.DATABASE_URL));
afterAll(() => db.knex.destroy().then(() => server.close()));
const { buildTenant } = await factoriesFor({ url: server.url, services: { db } });
const office = await buildTenant();
const hall = await office.buildBookable({ amount: 0 });

const many = (count, make) => Array.from({ length: count }, (_, index) => make(index));

/** Answers a function that begins a request of that clerk, and leaves it open. */
async function buildClerk() {
  const pk = await insertUser(db, { mail: uniqueMail(), isVerified: 1, firstName: 'Kim', lastName: 'Konto' });
  await db.knex('members').insert({ tenantId: office.id, userPk: pk, isOwner: true });
  const headers = {
    cookie: `belegwerk_session=${(await startSession(db, pk)).token}`,
    'Content-Type': 'multipart/form-data; boundary=x',
  };
  return (method, path) => {
    const outgoing = request(server.url + path, { method, headers, agent: false }).on('error', () => {});
    outgoing.flushHeaders();
    return { outgoing, answer: once(outgoing, 'response').then(([answer]) => answer) };
  };
}

/** Begins `counts[n]` requests as the n-th clerk. All but one must wait, so that the first answer is the refusal. */
async function crowd(counts, method, path) {
  const clerks = await Promise.all(counts.map(buildClerk));
  const all = clerks.flatMap((begin, index) => many(counts[index], () => begin(method, path)));
  const first = await Promise.race(all.map((begun) => begun.answer.then(() => begun)));
  const refused = await json(await first.answer);
  first.outgoing.destroy();
  return { refused, admitted: all.filter((begun) => begun !== first) };
}

const statusesOf = (requests) => Promise.all(requests.map(async ({ answer }) => (await answer).resume().statusCode));

test.each([
  [[7], 'Ihr Konto laufen schon 6 Uploads', 1000],
  [[5, 4], 'Server laufen schon 8 Uploads', 10_000_000],
])('uploads of %j: one is refused, and the others are stored', async (counts, detail, bytes) => {
  const { refused, admitted } = await crowd(counts, 'POST', `/api/${office.id}/files`);
  expect(refused).toMatchObject({ status: 429, detail: expect.stringContaining(detail) });
  for (const [index, { outgoing }] of admitted.entries()) {
    outgoing.write(`--x\r\nContent-Disposition: form-data; name="file"; filename="${bytes}-${index}.txt"\r\n\r\n`);
    outgoing.write(Buffer.alloc(bytes, 'a'));
    outgoing.end('\r\n--x--\r\n');
  }
  expect(await statusesOf(admitted)).toEqual(admitted.map(() => 200));
});

test('an upload that is given up gives its place back', async () => {
  const { admitted } = await crowd([5, 4], 'POST', `/api/${office.id}/files`);
  for (const { outgoing, answer } of admitted) {
    outgoing.destroy();
    await expect(answer).rejects.toThrow('socket hang up');
  }
  const begin = await buildClerk();
  function uploadNothing() {
    const upload = begin('POST', `/api/${office.id}/files`);
    upload.outgoing.end();
    return statusesOf([upload]);
  }
  await expect.poll(uploadNothing).toEqual([400]);
});

test.each([
  [[5], 'Ihr Konto laufen schon 4 Exporte'],
  [[3, 3, 3], 'Server laufen schon 8 Exporte'],
])('exports of %j: one is refused, and the others are whole', async (counts, detail) => {
  const { id } = await office.book(hall);
  const { refused, admitted } = await db.knex.transaction(async (session) => {
    // The exports wait for this lock, and so the last finds them running.
    await session.raw('LOCK TABLES booking_items WRITE');
    return crowd(counts, 'GET', `/csv/${office.id}/bookings?bookable=${hall.id}`).finally(() =>
      session.raw('UNLOCK TABLES'),
    );
  });
  expect(refused).toMatchObject({ status: 429, detail: expect.stringContaining(detail) });
  for (const { answer } of admitted) expect(await text(await answer)).toContain(id);
});

test('a thousand live connections all hear of a booking, and one more is refused', async () => {
  const path = `/api/${office.id}/live`;
  const open = [];
  const refusalOf = async (begin) => json(await begin('GET', path).answer);
  try {
    while (open.length < 1000) {
      const begin = await buildClerk();
      open.push(...(await Promise.all(many(20, () => begin('GET', path).answer))));
      if (open.length === 20) expect((await refusalOf(begin)).detail).toContain('20 Stellen');
    }
    expect(open.filter(({ statusCode }) => statusCode !== 200)).toEqual([]);
    expect(await refusalOf(await buildClerk())).toMatchObject({
      status: 503,
      detail: expect.stringContaining('1.000 Fenster'),
    });

    const heard = open.map(() => '');
    for (const [index, stream] of open.entries()) stream.on('data', (part) => (heard[index] += part));
    const { id } = await office.book(hall);
    await expect.poll(() => heard.filter((all) => all.includes(id)).length, { timeout: 20_000 }).toBe(1000);
  } finally {
    for (const stream of open) stream.destroy();
  }
  const begin = await buildClerk();
  await expect.poll(async () => (await begin('GET', path).answer).destroy().statusCode).toBe(200);
});
