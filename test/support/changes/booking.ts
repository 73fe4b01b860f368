import { day, period } from '../api.ts';
import { bookingBody, uniqueMail } from '../factories.ts';
import { giroAccount } from '../giro-cockpit.ts';
import { buildPayingOffice } from '../online-payments.ts';
import { products } from '../pareva.ts';
import { sellAtBoxOffice } from '../requests.ts';
import { word } from './scene.ts';

export function listBookingChanges(scene) {
  const { knex, owner, visitor, buildUser, buildTenant, server, giro, pareva, tenant, records, params, hall, paying } =
    scene;
  const { of, save, confirmed, series, event, mailedToken, ownSession } = scene;

  const request = (more) => tenant.book(hall, { isCommitted: false, ...more });
  const filed = async () => {
    const booking = await confirmed();
    const body = { file: new File(['Tischplan'], 'plan.txt') };
    const { id } = await owner('POST /api/{tenantId}/bookings/{id}/files', { ...of(booking), body });
    return of(booking, { fileId: id });
  };
  async function ticket() {
    const { id: eventId } = await event();
    const seat = await tenant.buildBookable({ type: 'ticket', eventId, isScheduleRelated: false, amount: null });
    const booking = await tenant.book(seat, { isCommitted: true, timeBegin: null, timeEnd: null });
    const { code, pk } = await knex('tickets').where({ eventId }).first();
    return { event: of({ id: eventId }), booking: of(booking, { code }), code, ticketId: pk };
  }
  async function door() {
    const made = await ticket();
    const link = await owner('POST /api/{tenantId}/events/{id}/door-links', { ...made.event, body: {} });
    return { ...made, link, at: { as: visitor, params: { ...params, token: link.url.split('/').at(-1) } } };
  }
  async function cancellationLink() {
    const booking = await confirmed();
    await visitor('POST /api/{tenantId}/bookings/{id}/request-reject', { ...of(booking), body: {} });
    return { as: visitor, ...of(booking, { hook: await mailedToken() }) };
  }
  async function datesWish() {
    const { id, first } = await series();
    return { as: visitor, ...of({ id }), body: { ids: [first.id] } };
  }
  async function datesLink() {
    const wish = await datesWish();
    await visitor('POST /api/{tenantId}/recurring-bookings/{id}/request-reject', wish);
    return { as: visitor, params: { ...wish.params, hook: await mailedToken() } };
  }
  let evening = 0;
  const held = () => paying.order({ ...period('18:00', '20:00', evening++), paymentProvider: giroAccount.id });
  async function payment(outcome) {
    const booking = await held();
    await giro.finish(await paying.start(booking), outcome).notify();
    const [{ id: paymentId }] = await paying.tries(booking);
    return { booking, ...paying.of(booking, { paymentId }) };
  }
  async function ownHold() {
    const booking = await held();
    return { as: visitor, ...paying.of(booking), body: { orderKey: booking.orderKey, paymentProvider: 'invoice' } };
  }
  async function failedRental() {
    const town = await buildTenant({ applications: [pareva.account] });
    const units = [{ lockerSystem: 'pareva', id: products.small, amount: 1 }];
    const locker = await town.buildBookable({ autoCommitBooking: true, lockerDetails: { active: true, units } });
    const { id, lockerInfo } = await town.book(locker);
    await knex('bookings')
      .where({ id })
      .update({ lockerInfo: JSON.stringify([{ ...lockerInfo[0], state: 'failed', error: 'Out of order' }]) });
    return { params: { ...town.params, id, key: lockerInfo[0].key } };
  }
  const aRequest = async () => of(await request());
  const cardMove = async () => ({ body: { taskId: (await request()).id, operation: 'move', destination: 'neu' } });
  const workflow = () => ({ body: { name: word() } });
  async function waitingWish() {
    const room = await tenant.buildBookable();
    const booking = await tenant.book(room);
    return { booking, body: { bookableId: room.id, ...period('18:00', '20:00'), name: 'Kim', mail: uniqueMail() } };
  }
  const waiting = (body) => visitor('POST /api/{tenantId}/waiting-list', { params, body });
  async function offered() {
    const { booking, body } = await waitingWish();
    const entry = await waiting(body);
    await owner('POST /api/{tenantId}/bookings/{id}/reject', { ...of(booking), body: {} });
    return of(entry);
  }

  return {
    'POST /api/{tenantId}/waiting-list': async () => ({ as: visitor, body: (await waitingWish()).body }),
    'DELETE /api/{tenantId}/waiting-list/links/{token}': async () => {
      await offered();
      return { as: visitor, params: { ...params, token: await mailedToken() } };
    },
    'POST /api/{tenantId}/waiting-list/order': async () => {
      const { body } = await waitingWish();
      const entries = [await waiting(body), await waiting({ ...body, mail: uniqueMail() })];
      return { body: { ids: entries.map(({ id }) => id).toReversed() } };
    },
    'POST /api/{tenantId}/waiting-list/{id}/booking': offered,
    'DELETE /api/{tenantId}/waiting-list/{id}': offered,
    'POST /api/{tenantId}/mybookings/reject': async () => {
      const { api, mail } = await buildUser();
      return { as: api, body: { ids: [(await confirmed({ mail })).id] } };
    },
    'PUT /api/{tenantId}/coupons': () => ({ body: { ...records.coupons, id: word(), version: undefined } }),
    'DELETE /api/{tenantId}/coupons/{id}': () => of(records.coupons),
    'POST /api/{tenantId}/bookings/{id}/price-lines': async () => ({
      ...of(await confirmed()),
      body: { name: 'Bestuhlung', totalEur: 20, reason: 'Gewünscht' },
    }),
    'POST /api/{tenantId}/bookings/{id}/waive-cancellation-fee': async () => {
      const room = await tenant.buildBookable({ autoCommitBooking: true });
      const terms = { isDraft: false, bookableIds: [room.id], cancellationFees: [{ daysBefore: 365, percent: 50 }] };
      await save('fee-schedules', { ...records['fee-schedules'], id: null, ...terms });
      const booking = of(await tenant.book(room));
      await owner('POST /api/{tenantId}/bookings/{id}/reject', { ...booking, body: { cause: 'customer' } });
      return { ...booking, body: { reason: 'Krankheit' } };
    },
    'POST /api/{tenantId}/checkout': () => ({ as: visitor, body: bookingBody(hall) }),
    'POST /api/{tenantId}/checkout/proofs/{token}': async () => {
      await tenant.checkOut(hall, { recurringBooking: { repeatUnit: 'week', repeatUntil: day(7) } });
      return { as: visitor, params: { ...params, token: await mailedToken() } };
    },
    'PUT /api/{tenantId}/bookings': () => ({ body: bookingBody(hall) }),
    'POST /api/{tenantId}/bookings/{id}/commit': aRequest,
    'GET /api/{tenantId}/bookings/{id}/commit': aRequest,
    'POST /api/{tenantId}/bookings/{id}/reject': aRequest,
    'DELETE /api/{tenantId}/bookings/{id}': aRequest,
    'POST /api/{tenantId}/bookings/bulk-commit': async () => ({ body: { ids: [(await request()).id] } }),
    'POST /api/{tenantId}/bookings/bulk-reject': async () => ({ body: { ids: [(await request()).id] } }),
    'PUT /api/{tenantId}/recurring-bookings/{id}': async () => ({
      ...of(await series()),
      body: { repeatUntil: day(14) },
    }),
    'POST /api/{tenantId}/recurring-bookings/bulk-end': async () => ({
      body: { ids: [(await series()).id], lastDay: day(1) },
    }),
    'POST /api/{tenantId}/recurring-bookings/bulk-continuation': async () => ({
      body: { ids: [(await series()).id], repeatFrom: day(14), repeatUntil: day(28) },
    }),
    'POST /api/{tenantId}/recurring-bookings/{id}/dates': async () => ({
      ...of(await series()),
      body: period('18:00', '20:00', 3),
    }),
    'POST /api/{tenantId}/recurring-bookings/{id}/continuation': async () => ({
      ...of(await series()),
      body: { repeatUntil: day(28) },
    }),
    'POST /api/{tenantId}/mybookings/{id}/reject': async () => {
      const { as } = await ownSession();
      return { as, ...of(await tenant.checkOut(hall, {}, { as })) };
    },
    'POST /api/{tenantId}/bookings/{id}/request-reject': async () => ({ as: visitor, ...of(await confirmed()) }),
    'POST /api/{tenantId}/bookings/{id}/hooks/{hook}/release': cancellationLink,
    'GET /api/{tenantId}/bookings/{id}/hooks/{hook}/release': cancellationLink,
    'POST /api/{tenantId}/recurring-bookings/{id}/request-reject': datesWish,
    'POST /api/{tenantId}/recurring-bookings/{id}/hooks/{hook}/release': datesLink,
    'GET /api/{tenantId}/recurring-bookings/{id}/hooks/{hook}/release': datesLink,
    'POST /api/{tenantId}/workflow': async () => ({ params: (await buildTenant()).params, ...workflow() }),
    'PUT /api/{tenantId}/workflow': workflow,
    'PUT /api/{tenantId}/workflow/task': cardMove,
    'POST /api/{tenantId}/workflow/task-preview': cardMove,
    'PUT /api/{tenantId}/workflow/archive': async () => ({ body: { taskId: (await request()).id } }),
    'POST /api/{tenantId}/answer-files': async () => {
      await save('questions', { questions: [{ id: 'nachweis', label: 'Nachweis', type: 'file' }] });
      return { as: visitor, body: { questionId: 'nachweis', file: new File(['%PDF-1.4\n'], 'nachweis.pdf') } };
    },
    'POST /api/{tenantId}/bookings/{id}/series-answers': async () => {
      await save('questions', { questions: [{ id: 'sportart', label: 'Sportart' }] });
      const { first } = await series();
      await save('bookings', { id: first.id, answers: { sportart: 'Judo' } });
      return { ...of(first), body: { questionIds: ['sportart'] } };
    },
    'POST /api/{tenantId}/lockers/connection-test': () => ({ body: { applications: [pareva.account] } }),
    'POST /api/{tenantId}/bookings/{id}/lockers/{key}/retry': failedRental,
    'POST /api/{tenantId}/bookings/{id}/lockers/{key}/done': failedRental,
    'POST /api/{tenantId}/bookings/{id}/invoice': async () => of(await confirmed({ billing: 'collective' })),
    'POST /api/{tenantId}/bookings/{id}/receipt': async () => of(await confirmed({ isPayed: true })),
    'PUT /api/{tenantId}/bookings/{id}/letting/option': async () => ({
      ...of(await request()),
      body: { until: day(-7) },
    }),
    'POST /api/{tenantId}/bookings/{id}/letting/contract': async () => ({ ...of(await request()), body: {} }),
    'POST /api/{tenantId}/bookings/{id}/letting/statement': async () => {
      const booking = of(await confirmed());
      const body = { stage: 'return', damages: [{ text: 'Stuhl', amountEur: 20 }] };
      await owner('PUT /api/{tenantId}/bookings/{id}/letting/protocol', { ...booking, body });
      return { ...booking, body: {} };
    },
    'POST /api/{tenantId}/bookings/{id}/papers/accept': async () => {
      const booking = of(await request());
      const { contract } = await owner('POST /api/{tenantId}/bookings/{id}/letting/contract', { ...booking, body: {} });
      return { ...booking, as: visitor, body: { token: await mailedToken(), fileId: contract.fileId, name: 'Kim' } };
    },
    'POST /api/{tenantId}/bookings/{id}/files': () => ({ body: { file: new File(['Plan'], 'plan.txt') } }),
    'PUT /api/{tenantId}/bookings/{id}/files/{fileId}': async () => ({ ...(await filed()), body: { isShared: true } }),
    'DELETE /api/{tenantId}/bookings/{id}/files/{fileId}': filed,
    'POST /api/{tenantId}/events/{id}/box-office/quote': async () => (await sellAtBoxOffice(owner, tenant)).input,
    'POST /api/{tenantId}/events/{id}/box-office/sales': async () => (await sellAtBoxOffice(owner, tenant)).input,
    'POST /api/{tenantId}/events/{id}/box-office/payments': async () => {
      const { input } = await sellAtBoxOffice(owner, tenant);
      const { id: bookingId } = await tenant.book(input.body.bookableItems, { paymentProvider: 'onSite' });
      return { params: input.params, body: { bookingId, method: 'CARD' } };
    },
    'POST /api/{tenantId}/events/{id}/box-office/refunds': async () => {
      const { input, sale } = await sellAtBoxOffice(owner, tenant);
      const params = { ...input.params, id: sale.bookingId };
      await owner('POST /api/{tenantId}/bookings/{id}/reject', { params, body: {} });
      return { params: input.params, body: { bookingId: sale.bookingId, method: 'CASH' } };
    },
    'POST /api/{tenantId}/till-sales/{id}/take-back': async () => of((await sellAtBoxOffice(owner, tenant)).sale),
    'POST /api/{tenantId}/till-sales/{id}/switch-method': async () => of((await sellAtBoxOffice(owner, tenant)).sale),
    'POST /api/{tenantId}/tills/{id}/close': async () => ({
      ...of((await sellAtBoxOffice(owner, tenant)).till),
      body: { countedEur: 5 },
    }),
    'POST /api/{tenantId}/payments': async () => ({
      as: visitor,
      params: paying.params,
      body: { bookingId: (await held()).id },
    }),
    'POST /api/{tenantId}/payments/holds/{id}/other-way': ownHold,
    'POST /api/{tenantId}/payments/holds/{id}/give-up': ownHold,
    'POST /api/{tenantId}/payments/connection-test': () => ({ body: { applications: [giroAccount] } }),
    'POST /api/{tenantId}/payments/test-page/{paymentId}': async () => {
      const town = await buildPayingOffice(server, giroAccount);
      // No save can give a tenant the test page.
      await knex('tenants')
        .where({ id: town.id })
        .update({ settings: knex.raw(`REPLACE(settings, '"id":"giroCockpit"', '"id":"giroCockpit","isDemo":true')`) });
      const booking = await town.order();
      await town.start(booking);
      const [{ id: paymentId }] = await town.tries(booking);
      return { as: visitor, params: { ...town.params, paymentId }, body: { succeeds: true } };
    },
    'POST /api/{tenantId}/bookings/{id}/online-payments/check': () => payment(),
    'POST /api/{tenantId}/bookings/{id}/online-payments/link': async () => paying.of(await held()),
    'POST /api/{tenantId}/bookings/{id}/online-payments/{paymentId}/refund': async () => ({
      ...(await payment()),
      body: { amountEur: 5 },
    }),
    'POST /api/{tenantId}/bookings/{id}/online-payments/{paymentId}/clear': () => payment({ cents: 1 }),
    'POST /api/{tenantId}/bookings/{id}/online-payments/{paymentId}/outcome': async () => {
      const { booking, params: paid } = await payment();
      giro.mood = 'garbled';
      await paying.refund(booking, { id: paid.paymentId }, 5).catch(() => (giro.mood = 'fine'));
      const { id: paymentId } = (await paying.tries(booking)).at(-1);
      return { ...paying.of(booking, { paymentId }), body: { wasRefunded: true } };
    },
    'POST /api/{tenantId}/bookings/{id}/tickets/{code}/cancel': async () => (await ticket()).booking,
    'DELETE /api/{tenantId}/bookings/{id}/tickets/{code}/check-in': async () => {
      const { event: at, booking, code } = await ticket();
      await owner('POST /api/{tenantId}/events/{id}/check-in', { ...at, body: { code } });
      return booking;
    },
    'POST /api/{tenantId}/events/{id}/check-in': async () => {
      const { event: at, code } = await ticket();
      return { ...at, body: { code } };
    },
    'POST /api/{tenantId}/events/{id}/ticket-mails': async () => {
      const { event: at, code } = await ticket();
      await knex('tickets').where({ code }).update({ isUnsent: 1 });
      return at;
    },
    'DELETE /api/{tenantId}/events/{id}/door-links/{linkId}': async () => {
      const { event: at, link } = await door();
      return { params: { ...at.params, linkId: link.id } };
    },
    'POST /api/{tenantId}/doors/{token}/check-in': async () => {
      const { at, code } = await door();
      return { ...at, body: { id: word(), code } };
    },
    'POST /api/{tenantId}/doors/{token}/steps': async () => {
      const { at, ticketId } = await door();
      return { ...at, body: { steps: [{ action: 'admit', id: word(), ticketId, time: Date.now() }] } };
    },
  };
}
