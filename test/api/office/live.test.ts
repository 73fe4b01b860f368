import { describe, expect, onTestFinished, test } from 'vitest';
import { MOST_STREAMS_PER_USER } from '#backend/office/live/hub.ts';
import { recordHistory } from '#backend/platform/history/commands.ts';
import { ENTRIES_HEADER, parseEntryRanges } from '#common/history-entries.ts';
import { signIn } from '#test/support/api.ts';
import { buildOffice } from '#test/support/desk.ts';
import { bookingBody, OWNER, PASSWORD } from '#test/support/factories.ts';
import { startServerProcess } from '#test/support/server-process.ts';
import { startTestServer } from '#test/support/server.ts';

const { owner, visitor, buildTenant, environment, services } = await startTestServer({}, { mailsOnDemand: true });

describe('live updates', () => {
  /** Opens a stream, and collects the changes that it names. */
  async function listen(client, tenantId) {
    const leaving = new AbortController();
    onTestFinished(() => leaving.abort());
    const response = await client.fetch(`/api/${tenantId}/live`, { signal: leaving.signal });
    const stream = { status: response.status, text: '', hasEnded: false };
    void (async () => {
      for await (const text of response.body.pipeThrough(new TextDecoderStream())) stream.text += text;
    })()
      .catch(() => {})
      .then(() => (stream.hasEnded = true));
    const changes = () => [...stream.text.matchAll(/^data: (\[.*\])\n/gm)].flatMap(([, json]) => JSON.parse(json));
    const hears = (id) => expect.poll(() => changes().map((change) => change.id), { timeout: 10_000 }).toContain(id);
    return Object.assign(stream, { changes, hears });
  }

  test('each listener hears of the bookings they may read, by number only', async () => {
    const [office, neighbour] = [await buildOffice({ buildTenant }), await buildOffice({ buildTenant })];
    const clerk = await office.buildMember({ manageBookings: ['readOwn'] });
    const cashier = await office.buildMember({ manageCoupons: ['readAny'] });
    const [all, own, none] = await Promise.all([owner, clerk.api, cashier.api].map((api) => listen(api, office.id)));

    await neighbour.checkOut(neighbour.hall);
    const foreign = await office.checkOut(office.hall);
    const theirs = await office.book(office.hall, { assignedUserId: clerk.mail });
    await office.buildBookable();
    await Promise.all([all, own, none].map((stream) => stream.hears('')));

    const bookingsIn = (stream) => stream.changes().filter(({ action }) => action.startsWith('booking.'));
    expect(bookingsIn(all)).toEqual([
      { action: 'booking.created', id: foreign.id, isOwn: false },
      { action: 'booking.created', id: theirs.id, isOwn: true, entry: expect.any(Number) },
    ]);
    expect(bookingsIn(own).map(({ id }) => id)).toEqual([theirs.id]);
    expect(bookingsIn(none)).toEqual([]);
    expect((await listen(visitor, office.id)).status).toBe(401);
    expect((await listen(clerk.api, neighbour.id)).status).toBe(403);
  });

  test("the answer to a change names the entry by which its echo is known, and no other change's", async () => {
    const { id, params, book, hall } = await buildOffice({ buildTenant });
    const stream = await listen(owner, id);
    const response = await owner.raw('PUT /api/{tenantId}/bookings', { params, body: bookingBody(hall) });
    const [first, second] = [await response.json(), await book(hall)];
    await stream.hears(second.id);

    const ranges = parseEntryRanges(response.headers.get(ENTRIES_HEADER));
    const named = stream.changes().filter(({ entry }) => ranges.some((one) => one.first <= entry && entry <= one.last));
    expect(named.map((change) => change.id).filter(Boolean)).toEqual([first.id]);
  });

  test('a change that is committed after a later one is still heard', async () => {
    const { id, book, hall } = await buildOffice({ buildTenant });
    const stream = await listen(owner, id);
    await services.db.forTenant(id).transaction(async (db) => {
      await recordHistory({ db, viewer: null, actorRole: 'system' }, [
        { action: 'booking.updated', subjectId: 'SLOW' },
      ]);
      await stream.hears((await book(hall)).id);
    });
    await stream.hears('SLOW');
  });

  test('a second server process passes a change on, and ends its streams when it stops', async () => {
    const { id, checkOut, hall } = await buildOffice({ buildTenant });
    const second = await startServerProcess(environment);
    onTestFinished(() => second.close());
    const stream = await listen(await signIn(second.url, OWNER, PASSWORD), id);
    await stream.hears((await checkOut(hall)).id);
    expect(await second.stop()).toBe(0);
    await expect.poll(() => stream.hasEnded).toBe(true);
  });

  test('a stream ends with its session, and an account has only so many', async () => {
    const { id, book, hall, buildMember } = await buildOffice({ buildTenant });
    const { api } = await buildMember({ manageBookings: ['readAny'] });
    const streams = await Promise.all(Array.from({ length: MOST_STREAMS_PER_USER }, () => listen(api, id)));
    expect((await listen(api, id)).status).toBe(429);

    await api('POST /auth/signout');
    await book(hall);
    await expect.poll(() => streams.every(({ hasEnded }) => hasEnded), { timeout: 10_000 }).toBe(true);
    expect(streams.flatMap(({ changes }) => changes())).toEqual([]);
  });
});
