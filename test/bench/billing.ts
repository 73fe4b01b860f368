/** A quarter is billed to 600 clubs, each with two or three weekly series. */

import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { range, sumBy } from 'es-toolkit';
import pLimit from 'p-limit';
import { connect } from '#backend/platform/db/connection.ts';
import { addDays, instantAt, localDateOf } from '#common/domain/time.ts';
import { invoicing, postalAddress, pricedHall } from '#test/support/billing.ts';
import { tenantInput } from '#test/support/factories.ts';
import { signInAt } from '#test/support/server-process.ts';
import { meanwhile, timed } from './load.ts';

const CLUBS = 600;
const HALLS = 50;
const WEEKS = 13;
const RUN = 'POST /api/{tenantId}/documents/collective';

/** Invoices cannot be deleted, so each run has a tenant of its own. */
async function bookQuarter(owner) {
  const body = tenantInput({ id: `quartal${randomUUID().slice(0, 8)}`, ...invoicing });
  const params = { tenantId: (await owner('POST /api/tenants', { body })).id };
  const halls = [];
  for (const number of range(HALLS)) {
    const hall = { ...pricedHall, type: 'room', title: `Halle ${number + 1}`, isScheduleRelated: true, amount: 1 };
    halls.push(await owner('PUT /api/{tenantId}/bookables', { params, body: hall }));
  }
  const from = addDays(localDateOf(Date.now()), 1);
  function bookSeries(club, slot) {
    const date = addDays(from, Math.floor(slot / HALLS) % 5);
    const hour = 10 + 2 * Math.floor(slot / HALLS / 5);
    const series = {
      timeBegin: instantAt(date, `${hour}:00`),
      timeEnd: instantAt(date, `${hour + 1}:30`),
      bookableItems: [{ bookableId: halls[slot % HALLS].id, amount: 1 }],
      name: 'Toni Trainer',
      company: `Sportverein ${club + 1}`,
      mail: `verein${club + 1}@${params.tenantId}.example`,
      ...postalAddress,
      paymentProvider: 'invoice',
      isCommitted: true,
      recurringBooking: { repeatUnit: 'week', repeatUntil: addDays(date, 7 * (WEEKS - 1)) },
    };
    return owner('PUT /api/{tenantId}/bookings', { params, body: series });
  }
  await pLimit(2).map(range(CLUBS * 2.5), (slot) => bookSeries(slot % CLUBS, slot));
  return { params, halls, period: { from, until: addDays(from, 7 * WEEKS) } };
}

async function billQuarter(owner, { params, halls, period }, record) {
  const preview = await timed(() => owner(RUN, { params, query: { simulate: true }, body: period }));
  assert.equal(preview.result.length, CLUBS);
  record('preview of a quarter for 600 customers', preview.ms, 'ms');

  const expectedTotalEur = sumBy(preview.result, ({ totalEur }) => Math.round(totalEur * 100)) / 100;
  const running = timed(() => owner(RUN, { params, body: { ...period, expectedTotalEur } }));
  // A colleague books the very halls that are being billed, after the quarter.
  function bookHall(number) {
    const date = addDays(period.until, 1 + Math.floor(number / HALLS));
    const body = {
      timeBegin: instantAt(date, '10:00'),
      timeEnd: instantAt(date, '11:00'),
      bookableItems: [{ bookableId: halls[number % HALLS].id, amount: 1 }],
      name: 'Gitta Gast',
    };
    return owner('PUT /api/{tenantId}/bookings', { params, body });
  }
  const [{ ms, result }, bookings] = await Promise.all([running, meanwhile(running, 250, bookHall)]);
  assert.equal(new Set(result.flatMap(({ number }) => number ?? [])).size, CLUBS);
  assert.equal(
    sumBy(result, ({ bookingCount }) => bookingCount),
    CLUBS * 2.5 * WEEKS,
  );
  record('billing a quarter for 600 customers', ms / 1000, 's', { atMost: 15 });
  record('a booking during the billing, slowest', Math.max(...bookings), 'ms');
}

export async function billing({ server, url, probe, record }) {
  const owner = await signInAt(url);
  const knex = connect(server.env.DATABASE_URL);
  const dropMails = () => knex('outbox').where({ state: 'pending' }).delete();
  try {
    const quarter = await bookQuarter(owner);
    await dropMails();
    await probe(() => billQuarter(owner, quarter, record));
  } finally {
    await dropMails();
    await knex.destroy();
  }
}
