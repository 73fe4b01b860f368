/** For each change, a request that succeeds. One that is not listed here is made from its declaration alone. */

import { randomUUID } from 'node:crypto';
import { offerGivenUpTimes } from '#backend/office/season-publication/vacancies.ts';
import { addDays, localDateOf } from '#common/domain/time.ts';
import { clientFor, day, period } from './api.ts';
import { invoicing } from './billing.ts';
import { bookingBody, PASSWORD, tenantInput, uniqueMail } from './factories.ts';
import { giroAccount } from './giro-cockpit.ts';
import { buildPayingOffice } from './online-payments.ts';
import { products } from './pareva.ts';
import { buildOffice, inputOf, sellAtBoxOffice, tokenBody, wishBody } from './requests.ts';
import { activateApp, codeAt, startSetup } from './second-factor.ts';
import { buildCamt, insertSepaRun, PAYER_IBAN, uniqueEntry } from './statements.ts';

const csv = (...lines) => ({ file: new File([lines.join('\n')], 'liste.csv') });
const word = () => randomUUID().slice(0, 8);

/** Answers a function that prepares a route's request: its input, and in `as` who sends it. No job may be running. */
export async function prepareChanges(server, { giro, pareva, realm }) {
  const { url, knex, services, owner, visitor, buildUser, buildTenant } = server;
  const office = await buildOffice(server);
  const { tenant, records } = office;
  const { params } = tenant;
  const hall = records.bookables;
  const paying = await buildPayingOffice(server, giroAccount);
  await owner('PUT /api/tenants', {
    body: { id: paying.id, applications: [giroAccount, { id: 'invoice', active: true }] },
  });
  await owner('PUT /api/instances', { body: { applications: [realm.application()] } });

  const of = ({ id }, more = {}) => ({ params: { ...params, id, ...more } });
  const save = (kind, body) => owner(`PUT /api/{tenantId}/${kind}`, { params, body });
  const request = (more) => tenant.book(hall, { isCommitted: false, ...more });
  const confirmed = (more) => tenant.book(hall, { isCommitted: true, ...more });
  const series = async () => {
    const first = await confirmed({ recurringBooking: { repeatUnit: 'week', repeatUntil: day(7) } });
    return { id: first.recurringBookingId, first };
  };
  const customer = () => save('customers', { company: `Verein ${word()}` });
  const paid = ({ id }, more) =>
    owner('POST /api/{tenantId}/ledger', {
      params,
      body: { bookingIds: [id], amountEur: 5, date: localDateOf(Date.now()), method: 'CASH', ...more },
    });
  const deposit = async () => ({
    bookingId: (await confirmed()).id,
    kind: 'deposit',
    text: 'Schlüssel',
    amountEur: 50,
  });
  const charged = async () => owner('POST /api/{tenantId}/charges', { params, body: await deposit() });
  const statement = async () => {
    const entry = uniqueEntry({ cents: 100, purpose: (await confirmed()).id });
    return { body: { file: new File([buildCamt([entry])], 'auszug.xml') } };
  };
  const bankEntry = async () =>
    (await owner('POST /api/{tenantId}/bank-statements', { params, ...(await statement()) })).entries[0];
  const bankAccount = { holder: 'Kim Konto', iban: PAYER_IBAN };
  const filed = async () => {
    const booking = await confirmed();
    const body = { file: new File(['Tischplan'], 'plan.txt') };
    const { id } = await owner('POST /api/{tenantId}/bookings/{id}/files', { ...of(booking), body });
    return of(booking, { fileId: id });
  };
  const event = () => save('events', { information: { name: 'Lesung', startDate: day(), startTime: '19:00' } });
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
  const member = async (rights) => ({ body: { userId: (await tenant.buildMember(rights)).mail } });
  const caretaker = () => save('caretaker-mails', { mail: uniqueMail() });
  const round = () => save('seasons', { ...records.seasons, id: null });
  const wishing = async () => ({ ...of(await round()), body: wishBody(records.customers.id, hall) });
  const wished = async () => {
    const input = await wishing();
    const { id } = await owner('PUT /api/{tenantId}/seasons/{id}/wishes', input);
    return { params: { ...input.params, wishId: id } };
  };
  const placing = async () => {
    const { params: ids } = await wished();
    const slot = { bookableId: hall.id, weekday: 1, startTime: '08:00', endTime: '09:00' };
    return { params: ids, body: { action: 'place', wishId: ids.wishId, slot } };
  };
  const closing = async () => {
    const room = await tenant.buildBookable();
    await tenant.book(room);
    const body = { bookableIds: [room.id], ...period('08:00', '22:00') };
    const { fingerprint } = await owner('POST /api/{tenantId}/closures/preview', { params, body });
    return { body: { ...body, reason: 'Wasserschaden', fingerprint } };
  };
  const displacing = async () => {
    const room = await tenant.buildBookable();
    await tenant.book(room);
    const body = { booking: bookingBody(room) };
    const { fingerprint } = await owner('POST /api/{tenantId}/displacements/preview', { params, body });
    return { body: { ...body, reason: 'Punktspiel', fingerprint } };
  };
  const writing = async () => {
    const body = { bookingIds: [(await confirmed()).id] };
    const { fingerprint } = await owner('POST /api/{tenantId}/messages/preview', { params, body });
    return { body: { ...body, subject: 'Duschen', text: 'Sie sind defekt.', fingerprint } };
  };
  const importing = async () => {
    const { title } = await tenant.buildBookable({ title: `Saal ${word()}` });
    return { body: csv('Objekt;Datum;Von;Bis;Name', `${title};01.03.2031;18:00;20:00;Kim`) };
  };

  /** Of the link in the mail that was queued last. */
  async function mailedToken() {
    const { payload } = await knex('outbox').where('payload', 'like', '%"sealed"%').orderBy('pk', 'desc').first();
    return /(?:token|hookId)=([\w-]+)/.exec(services.secrets.open(JSON.parse(payload).sealed))[1];
  }
  async function signUp() {
    const id = uniqueMail();
    await visitor('POST /auth/signup', { body: { id, firstName: 'Kim', lastName: 'Neu', password: PASSWORD } });
    return id;
  }
  async function withSecondFactor() {
    const { api, mail } = await buildUser();
    const { recoveryCodes } = await activateApp(api);
    return { as: api, ...of({ id: mail }), body: { password: PASSWORD, code: recoveryCodes[0] } };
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
  async function failedMail(tenantId) {
    const entry = {
      kind: 'mail',
      payload: '{}',
      state: 'failed',
      attempts: 9,
      lastError: '550',
      dueAt: 1,
      timeCreated: 1,
    };
    return { body: { ids: await knex('outbox').insert({ ...entry, tenantId }) } };
  }

  let evening = 0;
  let closedDays = 0;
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
  async function bareToken() {
    const name = word();
    realm.addUser(name);
    return { as: clientFor(url), body: { token: await realm.tokenFor(name) } };
  }
  const ownSession = async () => ({ as: (await buildUser()).api });
  const aRequest = async () => of(await request());
  const person = async () => ({ body: { person: (await confirmed()).mail } });
  const cardMove = async () => ({ body: { taskId: (await request()).id, operation: 'move', destination: 'neu' } });
  const workflow = () => ({ body: { name: word() } });

  /** A club with its admin, who sends the request. */
  async function club() {
    const { api, mail } = await buildUser();
    return { as: api, ...of(await save('customers', { company: 'TSV', members: [{ mail, role: 'admin' }] })) };
  }
  async function invitation() {
    const [own, { api, mail }] = [await club(), await buildUser()];
    await own.as('PUT /api/{tenantId}/clubs/{id}/members', { ...own, body: { mail, role: 'coach' } });
    return { ...own, as: api, query: { mail } };
  }
  /** A round in which the office's customer has a time, and this club waits for it. */
  async function planned(customerId) {
    const room = await tenant.buildBookable();
    const season = of(await save('seasons', { ...records.seasons, id: null, bookableIds: [room.id] }));
    const wish = (id) => owner('PUT /api/{tenantId}/seasons/{id}/wishes', { ...season, body: wishBody(id, room) });
    const { id: wishId } = await wish(records.customers.id);
    if (customerId) await wish(customerId);
    const slot = { bookableId: room.id, weekday: 1, startTime: '08:00', endTime: '09:00' };
    await owner('POST /api/{tenantId}/seasons/{id}/changes', { ...season, body: { action: 'place', wishId, slot } });
    return { ...season, body: {} };
  }
  async function offeredTime() {
    const own = await club();
    const season = await planned(own.params.id);
    await owner('POST /api/{tenantId}/seasons/{id}/publication', season);
    const { seriesId } = await knex('season_grants').orderBy('pk', 'desc').first();
    const ids = await knex('bookings').where({ recurringBookingId: seriesId }).pluck('id');
    await owner('POST /api/{tenantId}/bookings/bulk-reject', { params, body: { ids } });
    await offerGivenUpTimes.run(services);
    const { id: offerId } = await knex('season_offers').orderBy('pk', 'desc').first();
    return { ...own, params: { ...own.params, seasonId: season.params.id, offerId }, body: { accepts: true } };
  }
  async function clubRequest() {
    const body = { company: `SV ${word()}`, street: 'Ring 1', zipCode: '01234', location: 'Musterstadt' };
    await owner('POST /api/{tenantId}/club-requests', { params, body });
    return of((await owner('GET /api/{tenantId}/club-requests', { params })).at(-1));
  }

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

  const cases = {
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
    'PUT /api/{tenantId}/clubs/{id}/members': async () => ({
      ...(await club()),
      body: { mail: uniqueMail(), role: 'coach' },
    }),
    'DELETE /api/{tenantId}/clubs/{id}/members': invitation,
    'POST /api/{tenantId}/clubs/{id}/join': invitation,
    'PUT /api/{tenantId}/clubs/{id}/seasons/{seasonId}/application': async () => {
      const own = await club();
      const wishes = [{ ...wishBody(own.params.id, hall), group: 'Jugend' }];
      return { ...own, params: { ...own.params, seasonId: records.seasons.id }, body: { wishes } };
    },
    'POST /api/{tenantId}/clubs/{id}/seasons/{seasonId}/offers/{offerId}': offeredTime,
    'POST /api/{tenantId}/seasons/{id}/offers/{offerId}': async () => {
      const { params: ids, body } = await offeredTime();
      return { params: { ...ids, id: ids.seasonId }, body };
    },
    'POST /api/{tenantId}/seasons/{id}/publication': () => planned(),
    'POST /api/{tenantId}/club-requests/{id}/confirm': clubRequest,
    'POST /api/{tenantId}/club-requests/{id}/decline': clubRequest,
    'POST /api/{tenantId}/mybookings/reject': async () => {
      const { api, mail } = await buildUser();
      return { as: api, body: { ids: [(await confirmed({ mail })).id] } };
    },
    'POST /auth/signup': () => ({
      as: visitor,
      body: { id: uniqueMail(), firstName: 'Kim', lastName: 'Neu', password: PASSWORD },
    }),
    'POST /auth/verify': async () => ({ as: visitor, body: { token: await signUp().then(mailedToken) } }),
    'POST /auth/resendverificationemail': async () => ({ as: visitor, body: { id: await signUp() } }),
    'POST /auth/reset': async () => ({ as: visitor, body: { email: (await buildUser()).mail } }),
    'POST /auth/resetpassword': async () => {
      const { api, mail } = await buildUser();
      return { as: api, body: { id: mail, currentPassword: PASSWORD, password: `${PASSWORD}neu` } };
    },
    'POST /auth/signin': async () => ({
      as: clientFor(url),
      body: { id: (await buildUser()).mail, password: PASSWORD },
    }),
    'POST /api/user/second-factor/setup': withSecondFactor,
    'POST /api/user/second-factor/activate': async () => {
      const { api } = await buildUser();
      return { as: api, body: { code: codeAt((await startSetup(api)).secret) } };
    },
    'POST /api/user/second-factor/recovery-codes': withSecondFactor,
    'POST /api/user/second-factor/remove': withSecondFactor,
    'DELETE /api/users/{id}/second-factor': async () => ({ params: (await withSecondFactor()).params }),
    'POST /api/{tenantId}/api-tokens': () => ({ body: tokenBody(records.roles.id) }),
    'POST /auth/signout': ownSession,
    'GET /auth/signout': ownSession,
    'POST /auth/sso/start': () => ({ as: clientFor(url) }),
    'POST /auth/sso/finish': async () => {
      const [as, name] = [clientFor(url), word()];
      realm.addUser(name);
      const callback = await realm.visit((await as('POST /auth/sso/start', { body: {} })).url, name);
      return { as, body: { answer: callback.search } };
    },
    'POST /auth/sso/signup': bareToken,
    'POST /auth/sso/signin': async () => {
      const input = await bareToken();
      await clientFor(url)('POST /auth/sso/signup', input);
      return input;
    },

    'POST /api/tenants': () => ({ body: tenantInput() }),
    'PUT /api/tenants': () => ({ body: { id: tenant.id, name: word() } }),
    'DELETE /api/tenants/{tenantId}': async () => ({ params: (await buildTenant()).params }),
    'PUT /api/users': async () => ({ body: { id: (await buildUser()).mail, firstName: 'Ada' } }),
    'DELETE /api/users/{id}': async () => of({ id: (await buildUser()).mail }),
    'POST /api/tenants/{tenantId}/add-user': async () => ({ body: { userId: (await buildUser()).mail } }),
    'POST /api/tenants/{tenantId}/remove-user': member,
    'POST /api/tenants/{tenantId}/add-owner': member,
    // She takes away her own right to ask.
    'POST /api/tenants/{tenantId}/remove-owner': async () => {
      await member({ isOwner: true });
      const { api, mail } = await tenant.buildMember({ isOwner: true });
      return { as: api, body: { userId: mail } };
    },
    'PUT /api/{tenantId}/roles': () => ({ body: { name: word() } }),
    'DELETE /api/{tenantId}/roles/{id}': async () => of(await save('roles', { name: word() })),
    'PUT /api/{tenantId}/user-groups': () => ({ body: { name: word() } }),
    'DELETE /api/{tenantId}/user-groups/{id}': async () => of(await save('user-groups', { name: word() })),
    'POST /api/{tenantId}/privacy/erase': person,
    'POST /api/privacy/erase': person,

    'PUT /api/{tenantId}/bookables': () => ({ body: { type: 'room', title: word() } }),
    'DELETE /api/{tenantId}/bookables/{id}': async () => of(await tenant.buildBookable({ title: word() })),
    'PUT /api/{tenantId}/events': () => ({ body: { information: records.events.information } }),
    'POST /api/{tenantId}/events/{id}/call-off': async () => of(await event()),
    'POST /api/{tenantId}/events/{id}/postpone': async () => ({
      ...of(await event()),
      body: { information: { startDate: day(3), startTime: '19:00' } },
    }),
    'DELETE /api/{tenantId}/events/{id}': async () => of(await event()),
    'PUT /api/{tenantId}/coupons': () => ({ body: { ...records.coupons, id: word(), version: undefined } }),
    'DELETE /api/{tenantId}/coupons/{id}': () => of(records.coupons),
    'POST /api/{tenantId}/fee-schedules/{id}/enact': async () =>
      of(await save('fee-schedules', { ...records['fee-schedules'], id: null, bookableIds: [] })),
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
    'PUT /api/{tenantId}/seasons': () => ({ body: { ...records.seasons, id: null } }),
    'DELETE /api/{tenantId}/seasons/{id}': async () => of(await round()),
    'PUT /api/{tenantId}/seasons/{id}/wishes': wishing,
    'DELETE /api/{tenantId}/seasons/{id}/wishes/{wishId}': wished,
    'POST /api/{tenantId}/seasons/{id}/wishes/import': async () => {
      const { id, title } = await tenant.buildBookable({ title: word() });
      return {
        ...of(await save('seasons', { ...records.seasons, id: null, bookableIds: [id] })),
        body: csv('Kundennummer;Minuten;Raum;Tag;Von;Bis', `${records.customers.id};60;${title};Mo;8:00;10:00`),
      };
    },
    'POST /api/{tenantId}/seasons/{id}/proposal': async () => of(await round()),
    'POST /api/{tenantId}/seasons/{id}/changes': placing,
    'POST /api/{tenantId}/seasons/{id}/changes/{changeId}/undo': async () => {
      const input = await placing();
      const { id } = await owner('POST /api/{tenantId}/seasons/{id}/changes', input);
      return { params: { ...input.params, changeId: id } };
    },
    'PUT /api/{tenantId}/seasons/{id}/ranks': async () => {
      const input = await wished();
      return { ...input, body: { wishIds: [input.params.wishId], rank: 1 } };
    },
    'PUT /api/{tenantId}/seasons/{id}/caps': async () => ({
      ...(await wished()),
      body: { customerId: records.customers.id, minutes: 60 },
    }),
    'PUT /api/{tenantId}/fee-groups': () => ({ body: { name: word() } }),
    'DELETE /api/{tenantId}/fee-groups/{id}': () => of(records['fee-groups']),
    'PUT /api/{tenantId}/fee-schedules': () => ({ body: { ...records['fee-schedules'], id: null, name: word() } }),
    'DELETE /api/{tenantId}/fee-schedules/{id}': () => of(records['fee-schedules']),
    'POST /api/{tenantId}/files': () => ({ body: { file: new File(['Plan'], 'plan.txt') } }),
    'POST /api/{tenantId}/holidays/reading': () => {
      const entry = ['UID:1', 'SUMMARY:Ferien', `DTSTART;VALUE=DATE:${day().replaceAll('-', '')}`];
      return { body: csv('BEGIN:VCALENDAR', 'BEGIN:VEVENT', ...entry, 'END:VEVENT', 'END:VCALENDAR') };
    },
    'POST /api/{tenantId}/bookings/import': importing,
    'POST /api/{tenantId}/bookables/import': () => ({ body: csv('Titel;Typ', `${word()};Raum`) }),
    'POST /api/{tenantId}/customers/import': () => ({ body: csv('Verein;Ort', `${word()};Musterstadt`) }),
    'POST /api/{tenantId}/imports/{id}/undo': async () => {
      await owner('POST /api/{tenantId}/bookables/import', { params, body: csv('Titel;Typ', `${word()};Raum`) });
      return of((await owner('GET /api/{tenantId}/imports', { params }))[0]);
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
    'POST /api/{tenantId}/closures/preview': closing,
    'POST /api/{tenantId}/closures': closing,
    'POST /api/{tenantId}/handovers': () => charged().then(() => ({ body: {} })),
    'PUT /api/{tenantId}/handover-settings': () => ({ body: { treasuryName: word() } }),
    'POST /api/{tenantId}/closed-period': () => ({ body: { until: addDays('2001-01-01', closedDays++) } }),
    'POST /api/{tenantId}/treasury-payments': async () => ({
      body: csv('Kassenzeichen;Betrag;Datum', `${(await charged()).invoiceNumber};5;${localDateOf(Date.now())}`),
    }),
    'PUT /api/{tenantId}/questions': () => ({ body: { questions: [{ id: 'nachweis', label: word(), type: 'file' }] } }),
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
    'POST /api/{tenantId}/messages/preview': writing,
    'POST /api/{tenantId}/messages': writing,
    'POST /api/{tenantId}/displacements/preview': displacing,
    'POST /api/{tenantId}/displacements': displacing,
    'POST /api/{tenantId}/closures/{id}/lift': async () =>
      of(await owner('POST /api/{tenantId}/closures', { params, ...(await closing()) })),
    'POST /api/{tenantId}/calendar-feeds': () => ({ body: { label: 'Handy', bookableId: hall.id } }),
    'DELETE /api/{tenantId}/calendar-feeds/{id}': async () =>
      of(await owner('POST /api/{tenantId}/calendar-feeds', { params, body: { label: 'Alt', bookableId: hall.id } })),
    'PUT /api/{tenantId}/caretaker-mails': () => ({ body: { mail: uniqueMail() } }),
    'POST /api/{tenantId}/caretaker-mails/{id}/send': async () => of(await caretaker()),
    'DELETE /api/{tenantId}/caretaker-mails/{id}': async () => of(await caretaker()),
    'PUT /api/{tenantId}/plan-views': () => ({ body: { name: 'Nord', groups: [{ bookableIds: [hall.id] }] } }),
    'DELETE /api/{tenantId}/plan-views/{id}': async () =>
      of(await save('plan-views', { name: 'Süd', groups: [{ bookableIds: [hall.id] }] })),
    'POST /api/{tenantId}/named-clubs': async () => ({
      body: { named: [(await save('customers', { company: 'TSV Plan' })).id] },
    }),
    'POST /api/{tenantId}/lockers/connection-test': () => ({ body: { applications: [pareva.account] } }),
    'POST /api/{tenantId}/bookings/{id}/lockers/{key}/retry': failedRental,
    'POST /api/{tenantId}/bookings/{id}/lockers/{key}/done': failedRental,

    'PUT /api/{tenantId}/customers': () => ({ body: { company: word() } }),
    'POST /api/{tenantId}/customers/{id}/merge': async () => ({
      ...of(await customer()),
      body: { duplicateId: (await customer()).id },
    }),
    'DELETE /api/{tenantId}/customers/{id}': async () => of(await customer()),
    'POST /api/{tenantId}/bookings/{id}/invoice': async () => of(await confirmed({ billing: 'collective' })),
    'POST /api/{tenantId}/bookings/{id}/receipt': async () => of(await confirmed({ isPayed: true })),
    'POST /api/{tenantId}/documents/collective': async () => ({ body: { recurringBookingId: (await series()).id } }),
    'POST /api/{tenantId}/ledger': async () => ({
      body: { bookingIds: [(await confirmed()).id], amountEur: 5, date: localDateOf(Date.now()), method: 'CASH' },
    }),
    'POST /api/{tenantId}/ledger/{id}/reverse': async () => ({ ...of(await paid(await confirmed())), body: {} }),
    'POST /api/{tenantId}/bank-statements': statement,
    'POST /api/{tenantId}/bank-entries/{id}/confirm': async () => of(await bankEntry()),
    'POST /api/{tenantId}/bank-entries/{id}/assign': async () => ({
      ...of(await bankEntry()),
      body: { shares: [{ customerId: (await customer()).id, amountEur: 1 }] },
    }),
    'POST /api/{tenantId}/bank-entries/set-aside': async () => ({ body: { ids: [(await bankEntry()).id] } }),
    'POST /api/{tenantId}/bank-entries/{id}/reopen': async () =>
      of(await owner('POST /api/{tenantId}/bank-entries/{id}/confirm', { ...of(await bankEntry()), body: {} })),
    'PUT /api/{tenantId}/customers/{id}/bank-account': async () => ({ ...of(await customer()), body: bankAccount }),
    'DELETE /api/{tenantId}/customers/{id}/bank-account': async () => {
      const holder = of(await customer());
      await owner('PUT /api/{tenantId}/customers/{id}/bank-account', { ...holder, body: bankAccount });
      return holder;
    },
    'POST /api/{tenantId}/sepa-runs': async () => {
      const town = await buildTenant(invoicing);
      const { id, customerId } = await town.book(await town.buildBookable(), { isCommitted: true });
      const body = {
        bookingIds: [id],
        amountEur: 5,
        date: localDateOf(Date.now()),
        method: 'CASH',
        allowsOverpayment: true,
      };
      await owner('POST /api/{tenantId}/ledger', { params: town.params, body });
      await owner('PUT /api/{tenantId}/customers/{id}/bank-account', {
        params: { ...town.params, id: customerId },
        body: bankAccount,
      });
      return { params: town.params, body: { kind: 'refund' } };
    },
    'POST /api/{tenantId}/sepa-runs/{id}/execute': async () => of(await insertSepaRun(knex, params)),
    'POST /api/{tenantId}/sepa-runs/{id}/discard': async () => of(await insertSepaRun(knex, params)),
    'POST /api/{tenantId}/ledger/set-off': async () => {
      const first = await confirmed();
      await paid(first, { amountEur: first.priceEur + 5, allowsOverpayment: true });
      return { body: { bookingIds: [(await confirmed({ customerId: first.customerId })).id] } };
    },
    'POST /api/{tenantId}/ledger/write-off': async () => ({
      body: { bookingIds: [(await confirmed()).id], kind: 'waiver', reason: 'Härtefall', amountEur: 1 },
    }),
    'POST /api/{tenantId}/charges': async () => ({ body: await deposit() }),
    'POST /api/{tenantId}/charges/{id}/reverse': async () => ({ ...of(await charged()), body: {} }),
    'POST /api/{tenantId}/charges/{id}/release': async () => ({ ...of(await charged()), body: {} }),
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
    'POST /api/{tenantId}/open-items/reminders': async () => ({ body: { bookingIds: [(await confirmed()).id] } }),
    'POST /api/{tenantId}/dunning/runs': async () => {
      const { invoiceNumber: number } = await charged();
      await knex('open_items')
        .where({ ...params, number })
        .update({ dueDate: '2020-01-01' });
      const [itemId] = await knex('open_items')
        .where({ ...params, number })
        .pluck('id');
      return { body: { notices: [{ itemId, level: 1 }] } };
    },
    'POST /api/{tenantId}/events/{id}/box-office/quote': async () => (await sellAtBoxOffice(owner, tenant)).input,
    'POST /api/{tenantId}/events/{id}/box-office/sales': async () => (await sellAtBoxOffice(owner, tenant)).input,
    'POST /api/{tenantId}/events/{id}/box-office/payments': async () => {
      const { input } = await sellAtBoxOffice(owner, tenant);
      const { id: bookingId } = await tenant.book(input.body.bookableItems, { paymentProvider: 'onSite' });
      return { params: input.params, body: { bookingId, method: 'CARD' } };
    },
    'POST /api/{tenantId}/till-sales/{id}/take-back': async () => of((await sellAtBoxOffice(owner, tenant)).sale),
    'POST /api/{tenantId}/till-sales/{id}/switch-method': async () => of((await sellAtBoxOffice(owner, tenant)).sale),
    'POST /api/{tenantId}/tills/{id}/close': async () => ({
      ...of((await sellAtBoxOffice(owner, tenant)).till),
      body: { countedEur: 5 },
    }),
    'POST /api/{tenantId}/dunning/holds': async () => ({
      body: { bookingIds: [(await confirmed()).id], reason: 'Widerspruch' },
    }),
    'POST /api/{tenantId}/dunning/holds/lift': async () => {
      const body = { bookingIds: [(await confirmed()).id] };
      await owner('POST /api/{tenantId}/dunning/holds', { params, body: { ...body, reason: 'Widerspruch' } });
      return { body };
    },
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
    'POST /api/instances/outbox/retry': () => failedMail(null),
    'POST /api/instances/outbox/discard': () => failedMail(null),
    'POST /api/{tenantId}/outbox/retry': () => failedMail(tenant.id),
    'POST /api/{tenantId}/outbox/discard': () => failedMail(tenant.id),
  };
  return async (route) => ({ as: owner, ...inputOf(route, office), ...(await cases[route]?.()) });
}
