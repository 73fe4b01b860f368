/** Visitors and clerks at work. Each visit is written down with what the server acknowledged, and nothing else. */

import { setTimeout as sleep } from 'node:timers/promises';
import { Problem } from '#common/errors.ts';
import { period } from '#test/support/api.ts';

const CLIENTS = 8;
const DAYS = 40;

/** `servers` hold a `visitor` and a `clerk` client each. */
export function startLoad({ servers, office: { params, offers, coupons }, provider, random }) {
  const visits = [];
  const answers = new Map();
  let isRunning = true;
  const oneOf = (list) => list[Math.floor(random() * list.length)];

  function slot() {
    const [hour, hours] = [10 + Math.floor(random() * 10), 1 + Math.floor(random() * 2)];
    return period(`${hour}:00`, `${hour + hours}:00`, Math.floor(random() * DAYS));
  }

  /** Each call goes to any server. Answers `{ value }`, or the `status` of a refusal or a lost answer. */
  async function ask(role, route, input) {
    const outcome = await oneOf(servers)
      [role](route, input)
      .then(
        (value) => ({ status: 200, value }),
        (error) => ({ status: error instanceof Problem ? error.document.status : 503 }),
      );
    const key = `${outcome.status} ${route}`;
    answers.set(key, (answers.get(key) ?? 0) + 1);
    return outcome;
  }

  /** A visitor who gets no answer tries again with the same key, or gives up. */
  async function checkOut(visit, offer, paymentProvider) {
    const body = {
      ...(!offer.isStock && slot()),
      bookableItems: offer.items,
      name: 'Frieda Fehlerfrei',
      mail: visit.mail,
      paymentProvider,
      couponCode: random() < 0.2 ? oneOf(coupons).id : null,
    };
    for (;;) {
      const input = { params, body, headers: { 'Idempotency-Key': visit.mail } };
      const { status, value } = await ask('visitor', 'POST /api/{tenantId}/checkout', input);
      if (status !== 503 || random() < 0.2) return value;
      await sleep(300);
    }
  }

  async function payOnline(visit) {
    const { value } = await ask('visitor', 'POST /api/{tenantId}/payments', { params, body: { bookingId: visit.id } });
    if (!value) return;
    const { notify } = provider.finish(value.url);
    visit.isPaid = true;
    // Never, once, or twice at the same time.
    await Promise.allSettled(Array.from({ length: Math.floor(random() * 3) }, () => notify()));
  }

  async function edit({ id }, changes) {
    const { value } = await ask('clerk', 'GET /api/{tenantId}/bookings/{id}', { params: { ...params, id } });
    return (
      value && (await ask('clerk', 'PUT /api/{tenantId}/bookings', { params, body: { ...value, ...changes } })).value
    );
  }

  async function visitOnce() {
    const visit = { mail: `gast${visits.length}@post.example` };
    visits.push(visit);
    const offer = oneOf(offers);
    const booking = await checkOut(visit, offer, oneOf(['invoice', 'giroCockpit']));
    if (!booking) return;
    visit.id = booking.id;

    if (booking.paymentProvider === 'giroCockpit') await payOnline(visit);
    else if (booking.priceEur > 0 && random() < 0.3) visit.isPaid = Boolean(await edit(visit, { isPayed: true }));

    const wish = random();
    if (wish < 0.3 && !offer.isStock) {
      visit.timeBegin = (await edit(visit, slot()))?.timeBegin;
    } else if (wish > 0.7) {
      const input = { params: { ...params, id: visit.id }, body: { reason: 'Verhindert' } };
      visit.isRejected = Boolean((await ask('clerk', 'POST /api/{tenantId}/bookings/{id}/reject', input)).value);
    }
  }

  async function work() {
    for (; isRunning; await sleep(random() * 1500)) await visitOnce();
  }
  const clients = Array.from({ length: CLIENTS }, work);
  return {
    async stop() {
      isRunning = false;
      await Promise.all(clients);
      return { visits, answers };
    },
  };
}
