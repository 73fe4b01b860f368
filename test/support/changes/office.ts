import { offerGivenUpTimes } from '#backend/office/season-publication/vacancies.ts';
import { period } from '../api.ts';
import { bookingBody, uniqueMail } from '../factories.ts';
import { wishBody } from '../requests.ts';
import { csv, word } from './scene.ts';

export function listOfficeChanges(scene) {
  const { knex, services, owner, buildUser, tenant, records, params, hall } = scene;
  const { of, save, confirmed } = scene;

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
  const person = async () => ({ body: { person: (await confirmed()).mail } });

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

  return {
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
    'POST /api/{tenantId}/privacy/erase': person,
    'POST /api/privacy/erase': person,
    'POST /api/{tenantId}/fee-schedules/{id}/enact': async () =>
      of(await save('fee-schedules', { ...records['fee-schedules'], id: null, bookableIds: [] })),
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
    'POST /api/{tenantId}/bookings/import': importing,
    'POST /api/{tenantId}/bookables/import': () => ({ body: csv('Titel;Typ', `${word()};Raum`) }),
    'POST /api/{tenantId}/customers/import': () => ({ body: csv('Verein;Ort', `${word()};Musterstadt`) }),
    'POST /api/{tenantId}/imports/{id}/undo': async () => {
      await owner('POST /api/{tenantId}/bookables/import', { params, body: csv('Titel;Typ', `${word()};Raum`) });
      return of((await owner('GET /api/{tenantId}/imports', { params }))[0]);
    },
    'POST /api/{tenantId}/closures/preview': closing,
    'POST /api/{tenantId}/closures': closing,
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
  };
}
