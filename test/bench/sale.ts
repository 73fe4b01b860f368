/** One event's tickets go on sale, on invoice. Half of the buyers are signed in, and a third have a coupon. */

import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { startSession } from '#backend/people/auth/sessions.ts';
import { insertUser } from '#backend/people/users/commands.ts';
import { connect } from '#backend/platform/db/connection.ts';
import { Db } from '#backend/platform/db/db.ts';
import { invoicing, postalAddress } from '#test/support/billing.ts';
import { tenantInput } from '#test/support/factories.ts';
import { signInAt } from '#test/support/server-process.ts';
import { buildCamt, uniqueEntry } from '#test/support/statements.ts';
import { buildConcert } from '#test/support/tickets.ts';
import { call, meanwhile, percentile, throughput, timed } from './load.ts';

const BUYERS = 64;
const ACCOUNTS = 1000;
const ENTRIES = 10_000;
const MIXED = (count) => ({ isSignedIn: count % 2 === 0, hasCoupon: count % 3 === 0 });

/** Invoices cannot be deleted, so each run has a tenant of its own, and leaves the large one as it was generated. */
async function openSale({ server, url, headers }) {
  const db = new Db(connect(server.env.DATABASE_URL));
  const owner = await signInAt(url);
  const run = randomUUID().slice(0, 8);
  const { id: tenantId } = await owner('POST /api/tenants', {
    body: tenantInput({ id: `konzert${run}`, ...invoicing }),
  });
  const tenantUrl = `${url}/api/${tenantId}`;
  const coupon = { id: `FAN${run}`, description: 'Fans', maxAmount: 1_000_000, type: 'percentage', discount: 10 };
  await owner('PUT /api/{tenantId}/coupons', { params: { tenantId }, body: coupon });

  const [cookieName] = headers.cookie.split('=');
  const accounts = await db.transaction(async (transaction) => {
    const made = [];
    for (let number = 0; number < ACCOUNTS; number++) {
      const mail = `konto${number}-${run}@post.example`;
      const pk = await insertUser(transaction, { mail, isVerified: 1, firstName: 'Kim', lastName: 'Konto' });
      made.push({ mail, cookie: `${cookieName}=${(await startSession(transaction, pk)).token}` });
    }
    return made;
  });

  let orders = 0;
  /** Answers the function that buys one ticket of a new event. */
  async function announce(seats) {
    const { normal } = await buildConcert({ owner }, tenantId, { seats });
    return ({ isSignedIn, hasCoupon }) => {
      const number = orders++;
      const account = isSignedIn ? accounts[Math.floor(number / 2) % ACCOUNTS] : null;
      const body = {
        bookableItems: [{ bookableId: normal.id, amount: 1 }],
        name: account ? 'Kim Konto' : 'Gitta Gast',
        mail: account?.mail ?? `gast${number}-${run}@post.example`,
        ...postalAddress,
        paymentProvider: 'invoice',
        couponCode: hasCoupon ? coupon.id : undefined,
      };
      const own = { 'idempotency-key': randomUUID(), ...(account && { cookie: account.cookie }) };
      return call(`${tenantUrl}/checkout`, { method: 'POST', body, headers: own });
    };
  }
  const pending = () => db.knex('outbox').where({ state: 'pending' });
  return { db, owner, tenantId, accounts, announce, pending };
}

async function sell(buy, tickets) {
  let count = 0;
  async function buyer() {
    while (count < tickets) await buy(MIXED(count++));
  }
  await Promise.all(Array.from({ length: BUYERS }, buyer));
}

async function measureRush({ url, staff, mailbox, record }, { accounts, announce }) {
  const buy = await announce(100_000);
  const selling = throughput(BUYERS, 12, (count) => buy(MIXED(count)));
  const screens = [() => staff('/dashboard'), () => staff('/bookings', { limit: 100, count: false })];
  async function awaitLink(number) {
    const mail = `link${number}-${accounts[0].mail}`;
    const body = { id: mail, password: 'Nur-zum-Messen-2027!', firstName: 'Lina', lastName: 'Link' };
    await call(`${url}/auth/signup`, { method: 'POST', body });
    while (!mailbox.arrivals.has(mail)) await sleep(20);
  }
  const [rate, office, links] = await Promise.all([
    selling,
    meanwhile(selling, 200, (number) => screens[number % screens.length]()),
    meanwhile(selling, 3000, awaitLink),
  ]);
  record('a sale on invoice, 64 buyers', rate, '/s', { atLeast: 250 });
  record('the office during the sale', percentile(office, 0.95), 'ms', { atMost: 200 });
  record('a confirmation link during the sale, slowest', Math.max(...links) / 1000, 's', { atMost: 5 });
}

async function measureKinds({ record }, { announce, pending }) {
  const kinds = {
    guests: {},
    'signed in': { isSignedIn: true },
    'with a coupon': { hasCoupon: true },
  };
  for (const [name, kind] of Object.entries(kinds)) {
    await pending().delete();
    const buy = await announce(100_000);
    const rate = await throughput(BUYERS, 4, () => buy(kind));
    record(`the sale, all ${name}`, rate, '/s', { ofFloor: ['checkouts, 32 clients', 1 / 2] });
  }
}

async function measureCrowd({ record }, { announce }) {
  const buy = await announce(700);
  const { ms, result } = await timed(() =>
    Promise.allSettled(Array.from({ length: 1000 }, (_, count) => buy(MIXED(count)))),
  );
  const refusals = result.flatMap(({ reason }) => reason?.message ?? []);
  assert.deepEqual(refusals.filter((message) => !message.includes('answered 409')).slice(0, 3), []);
  assert.equal(refusals.length, 300);
  record('1,000 buyers at once for 700 seats, none with a 503', ms / 1000, 's');
}

async function measureMails({ record }, { db, announce, pending }) {
  const buy = await announce(2000);
  const [{ last }] = await db.knex('outbox').max({ last: 'pk' });
  const { ms } = await timed(async () => {
    await sell(buy, 2000);
    while (await pending().first('pk')) await sleep(250);
  });
  const sent = await db
    .knex('outbox')
    .where('pk', '>', last ?? 0)
    .where({ state: 'done' })
    .count({ mails: '*' });
  assert(sent[0].mails >= 2000);
  record('tickets and invoices of 2,000 buyers, all mailed', ms / 1000, 's', { atMost: 90 });
}

/** The buyers pay: each entry of the statement names one of their invoices. */
async function measureStatement({ record, probe }, { db, owner, tenantId, announce }) {
  const readInvoices = () =>
    db.knex('open_items').where({ tenantId, kind: 'due' }).limit(ENTRIES).select('number', 'cents');
  const buy = await announce(ENTRIES);
  await sell(buy, ENTRIES - (await readInvoices()).length);
  await db.knex('outbox').where({ state: 'pending' }).delete();
  const paid = (await readInvoices()).map(({ number, cents }) => uniqueEntry({ cents, purpose: number }));
  const input = { params: { tenantId }, body: { file: new File([buildCamt(paid)], 'auszug.xml') } };
  const probed = await probe(() => timed(() => owner('POST /api/{tenantId}/bank-statements', input)));
  const { ms, result } = probed.result;
  assert.equal(result.entries.filter(({ status }) => status === 'booked').length, ENTRIES);
  record('a bank statement of 10,000 entries, booked', ms / 1000, 's', { atMost: 20 });
}

export async function sale(bench) {
  const opened = await openSale(bench);
  try {
    for (const measure of [measureRush, measureKinds, measureCrowd, measureMails, measureStatement]) {
      // Each begins without the mails of the one before.
      await opened.pending().delete();
      await measure(bench, opened);
    }
  } finally {
    await opened.pending().delete();
    await opened.db.knex.destroy();
  }
}
