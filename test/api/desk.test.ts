/** The desk's figures, exports and live updates. */

import { unzipSync } from 'fflate';
import { describe, expect, onTestFinished, test } from 'vitest';
import { read, utils } from 'xlsx';
import { recordHistory } from '#backend/features/history/commands.ts';
import { MOST_STREAMS_PER_USER } from '#backend/features/live/hub.ts';
import { addDays, instantAt, localDateOf, wholeDays } from '#common/domain/time.ts';
import { refusal, signIn } from '#test/support/api.ts';
import { OWNER, PASSWORD } from '#test/support/factories.ts';
import { startServerProcess } from '#test/support/server-process.ts';
import { startTestServer } from '#test/support/server.ts';

// A hundred thousand bookings would take minutes to make. The benchmark exports that many.
const { owner, visitor, buildTenant, environment, services } = await startTestServer({ MAX_WORKBOOK_ROWS: '3' });

async function buildOffice() {
  const tenant = await buildTenant();
  const priced = { amount: 0, priceType: 'per-hour', priceCategories: [{ priceEur: 10 }], priceValueAddedTax: 19 };
  return {
    ...tenant,
    hall: await tenant.buildBookable(priced),
    room: await tenant.buildBookable({ ...priced, title: 'Saal' }),
    at: (id) => ({ params: { ...tenant.params, id } }),
  };
}

const between = (from, until) => ({
  timeBegin: instantAt(...from.split(' ')),
  timeEnd: instantAt(...until.split(' ')),
});

describe('the dashboard', () => {
  test('follows every change, and each figure equals its list', async () => {
    const { book, hall, room, params, at } = await buildOffice();
    const figures = () => owner('GET /api/{tenantId}/dashboard', { params, query: { month: '2031-03' } });
    const count = async (query) => (await owner('GET /api/{tenantId}/bookings', { params, query })).length;
    const today = wholeDays(localDateOf(Date.now()));

    // Four hours, of which two are in April; and the night of the clock change, which is an hour short.
    const late = await book(hall, { ...between('2031-03-31 22:00', '2031-04-01 02:00'), isCommitted: true });
    await book(room, { ...between('2031-03-30 00:00', '2031-03-30 06:00'), isCommitted: true, isPayed: true });
    const request = await book(hall, between('2031-02-03 18:00', '2031-02-03 20:00'));
    await book(hall, today);
    await book(hall, { ...today, isRejected: true });
    await book(hall, { ...wholeDays(addDays(localDateOf(Date.now()), 1)) });

    const first = await figures();
    expect(first).toMatchObject({ today: 1, requests: 3, openPayments: 1, openEur: 47.6 });
    expect(first.use.map(({ title, hours }) => [title, hours])).toEqual([
      ['Saal', 5],
      ['Halle', 2],
    ]);
    expect(first.income).toHaveLength(12);
    expect(first.income.filter(({ incomeEur }) => incomeEur)).toEqual([{ month: '2031-03', incomeEur: 107.1 }]);
    expect(await count({ status: ['requested'] })).toBe(first.requests);
    expect(await count({ status: ['confirmed'], isPayed: false })).toBe(first.openPayments);

    await owner('POST /api/{tenantId}/bookings/{id}/commit', at(request.id));
    await owner('POST /api/{tenantId}/bookings/{id}/reject', { ...at(late.id), body: {} });
    const second = await figures();
    expect(second).toMatchObject({ requests: 2, openPayments: 1, openEur: 23.8, use: [{ title: 'Saal' }] });
    expect(second.income.map(({ incomeEur }) => incomeEur).filter(Boolean)).toEqual([23.8, 59.5]);

    await owner('DELETE /api/{tenantId}/bookings/{id}', at(request.id));
    expect(await figures()).toMatchObject({ openPayments: 0, openEur: 0 });
  });

  test('counts only their own bookings for a clerk who may read no others', async () => {
    const { book, hall, params, buildMember } = await buildOffice();
    const clerk = await buildMember({ manageBookings: ['readOwn'] });
    await book(hall, { isCommitted: true, assignedUserId: clerk.mail });
    await book(hall, { isCommitted: true });
    await book(hall);
    const figures = (as, query) => as('GET /api/{tenantId}/dashboard', { params, query });
    expect(await figures(clerk.api)).toMatchObject({ requests: 0, openPayments: 1, openEur: 23.8 });
    expect((await refusal(figures((await buildMember({ manageCoupons: ['readAny'] })).api))).status).toBe(403);
    expect((await refusal(figures(owner, { month: '2031-13' }))).errors).toHaveProperty('month');
  });
});

describe('exports', async () => {
  const { id, book, hall, room, buildMember } = await buildOffice();
  const clerk = await buildMember({ manageBookings: ['readOwn'] });
  const tricky = await book(hall, {
    ...between('2031-07-01 18:30', '2031-07-02 00:00'),
    name: '=1+1',
    company: 'Müller; "Söhne" 🏐',
    zipCode: '01234',
    street: '_x0041_',
    comment: 'Zwei\nZeilen',
    priceEur: 1234.5,
  });
  await book(hall, { name: 'Anna', assignedUserId: clerk.mail });
  await book(room, { name: 'Berta' });
  await book(room, { name: 'Carla' });

  const bytesOf = async (path, as = owner) => Buffer.from(await (await as.fetch(path)).arrayBuffer());
  const namesIn = (bytes) => utils.sheet_to_json(read(bytes).Sheets.Buchungen).map(({ Name }) => Name);

  test('CSV is what German Excel expects, and a formula stays text', async () => {
    const text = (await bytesOf(`/csv/${id}/bookings?search=${tricky.id}`)).toString();
    expect(text).toMatch(/^\uFEFFBuchungsnummer;Objekt;Von;Bis;Name;/);
    expect(text).toContain(`\r\n${tricky.id};Halle;01.07.2031 18:30;02.07.2031 00:00;'=1+1;"Müller; ""Söhne"" 🏐";`);
    expect(text).toContain(';1234,50;197,11;ausstehend;');
    expect(text).not.toContain('Anna');
  });

  test('a workbook has date and money cells, widths and a filter row, and no formula', async () => {
    const bytes = await bytesOf(`/excel/${id}/bookings?bookable=${hall.id}&sort=priceEur&order=desc`);
    const sheet = read(bytes, { cellStyles: true }).Sheets.Buchungen;
    expect(namesIn(bytes)).toEqual(['=1+1', 'Anna']);
    expect(sheet.C2).toMatchObject({ t: 'n', w: '01.07.2031 18:30' });
    expect(sheet.D2).toMatchObject({ t: 'n', w: '02.07.2031 00:00' });
    expect(sheet.L2).toMatchObject({ t: 'n', v: 1234.5, z: expect.stringContaining('€') });
    expect([sheet.F2.v, sheet.J2.v, sheet.R2.v]).toEqual([tricky.company, '01234', tricky.comment]);
    expect(sheet['!autofilter'].ref).toBe(sheet['!ref']);
    expect(sheet['!cols'][2].wch).toBeGreaterThan(sheet.C2.w.length);
    const xml = Buffer.from(unzipSync(bytes)['xl/worksheets/sheet1.xml']).toString();
    expect(xml).not.toContain('<f>');
    expect(xml).toContain('<v>_x005F_x0041_</v>');
  });

  test('too many rows for a workbook point to CSV, and rights hold for both formats', async () => {
    const refused = await owner.fetch(`/excel/${id}/bookings`);
    expect(await refused.json()).toMatchObject({
      code: 'export.tooLarge',
      detail: expect.stringMatching(/sind 4.*CSV/),
    });
    expect(namesIn(await bytesOf(`/excel/${id}/bookings`, clerk.api))).toEqual(['Anna']);
    expect((await bytesOf(`/csv/${id}/bookings`, clerk.api)).toString().trim().split('\r\n')).toHaveLength(2);
    expect((await visitor.fetch(`/excel/${id}/bookings`)).status).toBe(401);
  });

  test('a cancelled workbook ends its process and does not hold up the next, even an empty one', async () => {
    const writers = () => process.getActiveResourcesInfo().filter((kind) => kind === 'ProcessWrap').length;
    await expect.poll(writers, { timeout: 10_000 }).toBe(0);
    const cancelling = new AbortController();
    const cancelled = owner.fetch(`/excel/${id}/bookings?search=anna`, { signal: cancelling.signal });
    await expect.poll(writers, { interval: 5, timeout: 10_000 }).toBe(1);
    cancelling.abort();
    await expect(cancelled).rejects.toThrow('aborted');
    await expect.poll(writers, { timeout: 10_000 }).toBe(0);
    expect(namesIn(await bytesOf(`/excel/${id}/bookings?search=niemand`))).toEqual([]);
  });
});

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
    const [office, neighbour] = [await buildOffice(), await buildOffice()];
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
      { action: 'booking.created', id: theirs.id, isOwn: true },
    ]);
    expect(bookingsIn(own).map(({ id }) => id)).toEqual([theirs.id]);
    expect(bookingsIn(none)).toEqual([]);
    expect((await listen(visitor, office.id)).status).toBe(401);
    expect((await listen(clerk.api, neighbour.id)).status).toBe(403);
  });

  test('a change that is committed after a later one is still heard', async () => {
    const { id, book, hall } = await buildOffice();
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
    const { id, checkOut, hall } = await buildOffice();
    const second = await startServerProcess(environment);
    onTestFinished(() => second.close());
    const stream = await listen(await signIn(second.url, OWNER, PASSWORD), id);
    await stream.hears((await checkOut(hall)).id);
    expect(await second.stop()).toBe(0);
    await expect.poll(() => stream.hasEnded).toBe(true);
  });

  test('a stream ends with its session, and an account has only so many', async () => {
    const { id, book, hall, buildMember } = await buildOffice();
    const { api } = await buildMember({ manageBookings: ['readAny'] });
    const streams = await Promise.all(Array.from({ length: MOST_STREAMS_PER_USER }, () => listen(api, id)));
    expect((await listen(api, id)).status).toBe(429);

    await api('POST /auth/signout');
    await book(hall);
    await expect.poll(() => streams.every(({ hasEnded }) => hasEnded), { timeout: 10_000 }).toBe(true);
    expect(streams.flatMap(({ changes }) => changes())).toEqual([]);
  });
});
