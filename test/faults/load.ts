/** Visitors and clerks at work. Each visit is written down with what the server acknowledged, and nothing else. */

import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { Problem } from '#common/errors.ts';
import { period } from '#test/support/api.ts';
import { keepClubAccount } from './clubs.ts';

const CLIENTS = 8;
const WAITERS = 4;
const DAYS = 40;
const NAME = 'Frieda Fehlerfrei';

const findLogLines = ({ process }, requestId) =>
  process
    .output()
    .split('\n')
    .filter((line) => line.includes(requestId))
    .join('\n');

/**
 * `servers` hold a `visitor` and a `clerk` client each. A server's `split` is set while it is cut off, and its `savedAt` is when
 * the latest change that it acknowledged was sent.
 */
export function startLoad({ servers, office, provider, smtp, random }) {
  const { params, offers, coupons, concert, reading, doorToken } = office;
  const visits = [];
  const clubs = [];
  const answers = new Map();
  let isRunning = true;
  const oneOf = (list) => list[Math.floor(random() * list.length)];

  function slot() {
    const [hour, hours] = [10 + Math.floor(random() * 10), 1 + Math.floor(random() * 2)];
    return period(`${hour}:00`, `${hour + hours}:00`, Math.floor(random() * DAYS));
  }

  /** Each call goes to any server. Answers `{ value }`, or the `status` of a refusal or a lost answer. */
  async function ask(role, route, input) {
    const server = oneOf(servers);
    const [{ split }, sentAt] = [server, performance.now()];
    const outcome = await server[role](route, input).then(
      (value) => ({ status: 200, value }),
      (error) => (error instanceof Problem ? error.document : { status: 503 }),
    );
    if (outcome.status === 200 && !route.startsWith('GET')) server.savedAt = sentAt;
    if (outcome.status === 500) console.log(findLogLines(server, outcome.requestId));
    const key = `${split && split === server.split ? 'cut off: ' : ''}${outcome.status} ${outcome.code ?? ''} ${route}`;
    answers.set(key, (answers.get(key) ?? 0) + 1);
    return outcome;
  }

  /** Who gets no answer tries again under the same key, or gives up with the given chance. */
  async function insist(role, route, input, givesUp = 0) {
    const headers = { 'Idempotency-Key': randomUUID() };
    for (;;) {
      const outcome = await ask(role, route, { ...input, headers });
      if (outcome.status !== 503 || random() < givesUp) return outcome;
      await sleep(300);
    }
  }

  function addVisit() {
    visits.push({ mail: `gast${visits.length}@post.example` });
    return visits.at(-1);
  }

  async function checkOut(visit, offer, fields, givesUp) {
    const body = { bookableItems: offer.items, name: NAME, mail: visit.mail, paymentProvider: 'invoice', ...fields };
    const outcome = await insist('visitor', 'POST /api/{tenantId}/checkout', { params, body }, givesUp);
    visit.id = outcome.value?.id;
    return outcome;
  }

  async function cancel(visit, send = ask) {
    const input = { params: { ...params, id: visit.id }, body: { reason: 'Verhindert' } };
    visit.isRejected = Boolean((await send('clerk', 'POST /api/{tenantId}/bookings/{id}/reject', input)).value);
  }

  async function joinList(visit, offer, times = {}) {
    const body = { bookableId: offer.id, amount: 1, name: NAME, mail: visit.mail, ...times };
    visit.entryId = (await insist('visitor', 'POST /api/{tenantId}/waiting-list', { params, body })).value?.id;
  }

  /** Two doors' phones and a clerk scan the same ticket at once, and each goes on until it has an answer. */
  async function rushDoors(visit, code) {
    const atDoor = () =>
      insist('visitor', 'POST /api/{tenantId}/doors/{token}/check-in', {
        params: { ...params, token: doorToken },
        body: { id: randomUUID(), code },
      });
    const atDesk = insist('clerk', 'POST /api/{tenantId}/events/{id}/check-in', {
      params: { ...params, id: concert.eventId },
      body: { code },
    });
    const outcomes = await Promise.all([atDoor(), atDoor(), atDesk]);
    visit.rush = { code, isVoid: visit.isRejected, admitted: outcomes.filter(({ status }) => status === 200).length };
  }

  async function attendConcert() {
    const visit = addVisit();
    if (!(await checkOut(visit, concert)).value) return;
    const input = { params: { ...params, id: visit.id } };
    const [{ code }] = (await insist('clerk', 'GET /api/{tenantId}/bookings/{id}/tickets', input)).value;
    if (random() < 0.25) await cancel(visit, insist);
    await rushDoors(visit, code);
  }

  /** Answers what `look` finds, or nothing once the load has stopped. */
  async function watch(look) {
    for (; isRunning; await sleep(400)) {
      const found = await look();
      if (found) return found;
    }
  }

  /** The seats of the reading are given up soon, so that they keep passing from its list to those on it. */
  async function queueForReading() {
    const visit = addVisit();
    if ((await checkOut(visit, reading)).status === 409) await joinList(visit, reading);
    if (visit.entryId) {
      const findMail = () => smtp.mails.find(({ recipients }) => recipients.includes(visit.mail));
      const token = await watch(() => /token=(\S+)/.exec(findMail()?.text ?? '')?.[1]);
      const link = { params: { ...params, token } };
      const readEntry = () => ask('visitor', 'GET /api/{tenantId}/waiting-list/links/{token}', link);
      if (!(await watch(async () => (await readEntry()).value?.offeredUntil))) return;
      if (random() < 0.25) await insist('visitor', 'DELETE /api/{tenantId}/waiting-list/links/{token}', link);
      else visit.isTurnedAway = !(await checkOut(visit, reading, { waitingListToken: token })).value;
      visit.hasLeftList = true;
    }
    await sleep(1000 + random() * 2000);
    if (visit.id && isRunning) await cancel(visit, insist);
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
    const visit = addVisit();
    const offer = oneOf(offers.filter((other) => other !== reading));
    const times = offer.isStock ? {} : slot();
    const terms = {
      paymentProvider: oneOf(['invoice', 'giroCockpit']),
      couponCode: random() < 0.2 ? oneOf(coupons).id : null,
    };
    const { status, value: booking } = await checkOut(visit, offer, { ...times, ...terms }, 0.2);
    if (status === 409 && !offer.isStock) await joinList(visit, offer, times);
    if (!booking) return;

    if (booking.paymentProvider === 'giroCockpit') await payOnline(visit);
    else if (booking.priceEur > 0 && random() < 0.3) visit.isPaid = Boolean(await edit(visit, { isPayed: true }));

    const wish = random();
    if (wish < 0.3 && !offer.isStock) {
      visit.timeBegin = (await edit(visit, slot()))?.timeBegin;
    } else if (wish > 0.7) await cancel(visit);
  }

  async function keepAccounts() {
    async function call(route, body, id) {
      const { status, value, detail } = await insist('clerk', route, { params: { ...params, id }, body });
      if (status !== 200) throw new Error(`${route} got ${status}: ${detail}`);
      return value;
    }
    clubs.push(await keepClubAccount(call, clubs.length).catch(({ message }) => ({ refusal: message })));
  }

  async function work(visit) {
    for (; isRunning; await sleep(random() * 1500)) await visit();
  }
  const clients = [
    ...Array.from({ length: CLIENTS }, () => work(visitOnce)),
    ...Array.from({ length: WAITERS }, () => work(queueForReading)),
    work(attendConcert),
    work(keepAccounts),
  ];
  return {
    async stop() {
      isRunning = false;
      await Promise.all(clients);
      return { visits, clubs, answers };
    },
  };
}
