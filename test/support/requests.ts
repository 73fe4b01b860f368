/** Requests made from the endpoints' declarations, about an office that has one of everything. */

import { splitRoute } from '#common/api/endpoint.ts';
import { api } from '#common/api/index.ts';
import { localDateOf } from '#common/domain/time.ts';
import { day, period } from './api.ts';
import { bookingBody, uniqueMail } from './factories.ts';
import { buildCamt, insertSepaRun } from './statements.ts';

/** In the booker's name, address and comment, and nowhere else. */
export const PRIVATE = /geheimrat/i;

export const wishBody = (customerId, room) => ({
  customerId,
  group: 'Turnen',
  minutes: 60,
  options: [{ bookableIds: [room.id], weekdays: [1], startTime: '08:00', endTime: '10:00' }],
});

export const tokenBody = (roleId) => ({ name: 'Heizung', roleId, validUntil: day() });

/** A ticket of an event of its own, sold at the box office. */
export async function sellAtBoxOffice(owner, { params }) {
  const event = await owner('PUT /api/{tenantId}/events', {
    params,
    query: { withTickets: true },
    body: {
      information: { name: 'Kabarett', startDate: day(), startTime: '19:00' },
      attendees: { needsRegistration: true, free: false, priceCategories: [{ name: 'Karte', price: 5 }] },
    },
  });
  const input = {
    params: { ...params, id: event.id },
    body: { bookableItems: [{ bookableId: event.ticketIds[0] }], method: 'CASH' },
  };
  const sale = await owner('POST /api/{tenantId}/events/{id}/box-office/sales', input);
  const { till } = await owner('GET /api/{tenantId}/events/{id}/box-office', { params: input.params });
  return { input, sale, till };
}

/** The records by the path segment that names their kind. A new kind of record is one more line here. */
export async function buildOffice({ owner, knex, buildTenant }) {
  const tenant = await buildTenant({ applications: [{ id: 'invoice', active: true }] });
  const { params } = tenant;
  const save = (kind, body) => owner(`PUT /api/{tenantId}/${kind}`, { params, body });
  const booker = { name: 'Gerda Geheimrat', mail: uniqueMail('geheimrat'), comment: 'Bei Geheimrat klingeln' };
  const hall = await tenant.buildBookable({
    amount: 1000,
    allowRecurringBooking: true,
    priceCategories: [{ priceEur: 10 }],
  });
  await save('workflow', { active: true, name: 'Vergabe', defaultState: 'neu', states: [{ id: 'neu', name: 'Neu' }] });
  const booking = await tenant.book(hall, { ...booker, isCommitted: true });
  const series = await tenant.book(hall, { ...booker, recurringBooking: { repeatUnit: 'week', repeatUntil: day(7) } });
  const member = await tenant.buildMember();
  const file = await owner('POST /api/{tenantId}/files', {
    params,
    body: { file: new File(['Hausordnung'], 'ordnung.txt') },
  });
  const hut = await tenant.buildBookable({ title: 'Hütte' });
  await tenant.book(hut, { mail: '' });
  const sold = await sellAtBoxOffice(owner, tenant);
  const records = {
    'waiting-list': await owner('POST /api/{tenantId}/waiting-list', {
      params,
      body: { ...booker, ...period('18:00', '20:00'), bookableId: hut.id },
    }),
    tenants: tenant,
    bookables: hall,
    catalogue: hall,
    bookings: booking,
    mybookings: booking,
    clubs: { id: booking.customerId },
    'recurring-bookings': { id: series.recurringBookingId },
    customers: await owner('GET /api/{tenantId}/customers/{id}', { params: { ...params, id: booking.customerId } }),
    coupons: await save('coupons', { id: 'SOMMER', description: 'Sommer', maxAmount: 9, type: 'fixed', discount: 1 }),
    'fee-groups': await save('fee-groups', { name: 'Jugend' }),
    'fee-schedules': await save('fee-schedules', {
      name: 'Entgeltordnung',
      validFrom: '2020-01-01',
      isDraft: true,
      bookableIds: [hall.id],
      components: [{ name: 'Miete', per: 'time', rates: [{ eur: 7 }] }],
    }),
    events: await save('events', {
      isPublic: true,
      information: { name: 'Konzert', startDate: day(), startTime: '19:00' },
    }),
    roles: await save('roles', { name: 'Hausmeister' }),
    'user-groups': await save('user-groups', { name: 'Vereine', tenantId: tenant.id }),
    charges: await owner('POST /api/{tenantId}/charges', {
      params,
      body: { bookingId: booking.id, kind: 'deposit', text: 'Schlüssel', amountEur: 50 },
    }),
    ledger: await owner('POST /api/{tenantId}/ledger', {
      params,
      body: { bookingIds: [booking.id], amountEur: 1, date: localDateOf(Date.now()), method: 'CASH' },
    }),
    seasons: await save('seasons', {
      name: 'Winter',
      firstDay: day(400),
      lastDay: day(420),
      applyUntil: day(300),
      bookableIds: [hall.id],
      ranks: ['Jugend', 'Erwachsene'],
    }),
    'bank-entries': (
      await owner('POST /api/{tenantId}/bank-statements', {
        params,
        body: { file: new File([buildCamt([{ cents: 100, name: booker.name, purpose: booking.id }])], 'auszug.xml') },
      })
    ).entries[0],
    'sepa-runs': await insertSepaRun(knex, params),
    handovers: await owner('POST /api/{tenantId}/handovers', { params, body: {} }),
    'plan-views': await save('plan-views', { name: 'Hallen', groups: [{ bookableIds: [hall.id] }] }),
    'api-tokens': await owner('POST /api/{tenantId}/api-tokens', { params, body: tokenBody(member.roleId) }),
    tills: sold.till,
    'till-sales': sold.sale,
    columns: { id: 'neu' },
    users: { id: member.mail },
  };
  /** What a field of this name holds in a request that is meant to get far. */
  const fields = {
    ...bookingBody(hall),
    ...params,
    bookableId: hall.id,
    ids: [booking.id],
    bookingId: booking.id,
    bookingIds: [booking.id],
    fileId: (
      await owner('POST /api/{tenantId}/bookings/{id}/files', {
        params: { ...params, id: booking.id },
        body: { file: new File(['Tischplan Geheimrat'], 'geheimrat.txt') },
      })
    ).id,
    wishId: (
      await owner('PUT /api/{tenantId}/seasons/{id}/wishes', {
        params: { ...params, id: records.seasons.id },
        body: wishBody(booking.customerId, hall),
      })
    ).id,
    taskId: booking.id,
    seasonId: records.seasons.id,
    customerId: booking.customerId,
    duplicateId: booking.customerId,
    eventId: records.events.id,
    userId: member.mail,
    roles: [records.roles.id],
    groups: [records['user-groups'].id],
    person: booker.mail,
    number: records.charges.invoiceNumber,
    title: (await owner('GET /api/{tenantId}/bookings/{id}', { params: { ...params, id: booking.id } })).attachments[0]
      .title,
  };
  // Nobody reads the mails of these records, and typesetting their PDFs would take longer than the requests.
  await knex('outbox')
    .where({ ...params, state: 'pending' })
    .whereIn('kind', ['mail', 'sealedMail'])
    .update({ state: 'done' });
  return { tenant, records, fields, fileName: file.filename };
}

export const routes = Object.keys(api);

export { isChange } from '#backend/platform/repeats/ways.ts';

/** The record whose id the path holds, or else the last one that it names. */
export const recordOf = (route, { records }) =>
  records[
    route
      .split('{id}')[0]
      .split('/')
      .findLast((segment) => segment in records)
  ];

const typeOf = (schema) => [schema.type].flat()[0];

const TEXTS = [
  'Halle',
  'kim@post.example',
  'https://stadt.example/seite',
  '18:30',
  '#0099db',
  'Nur-zum-Test-2027!',
  '2027-03',
  '',
];

/** A value that the schema accepts. `choose` picks one of several; by default the first, which makes the plainest one. */
function exampleOf(schema, known, choose = (options) => options[0], name = '') {
  if (schema.anyOf) return exampleOf(choose(schema.anyOf), known, choose, name);
  if ('const' in schema || schema.enum) return schema.const ?? choose(schema.enum);
  const type = typeOf(schema);
  if (
    name in known &&
    typeof known[name] === ({ array: 'object', integer: 'number' }[type] ?? type) &&
    choose([true, true, true, false])
  )
    return known[name];
  const { minimum = 0, maximum = 2 ** 31, minItems = 0, maxLength = 300 } = schema;
  switch (type) {
    case 'object': {
      const entries = Object.entries(schema.properties ?? {}).filter(
        ([key]) => schema.required?.includes(key) || key.startsWith('time') || choose([false, false, true]),
      );
      return Object.fromEntries(entries.map(([key, property]) => [key, exampleOf(property, known, choose, key)]));
    }
    case 'array':
      return Array.from({ length: choose([minItems, 1, 2]) }, () => exampleOf(schema.items, known, choose));
    case 'boolean':
      return choose([false, true]);
    case 'integer':
    case 'number':
      if (/^(time|valid)/.test(name)) return choose([period('18:00', '20:00').timeEnd, minimum, maximum]);
      return choose([Math.max(minimum, 1), Math.max(minimum, 2), minimum, maximum]);
    default: {
      if (schema.format === 'date') return choose([day(7), day(7), day(300), '1970-01-01', '2199-12-31']);
      const texts = [...TEXTS, '🏐'.repeat(Math.min(maxLength, 20_000)), `<b>'"%_\\?:x</b>{{`];
      return choose(
        texts.filter((text) => new RegExp(schema.pattern ?? '', 'u').test(text) && (text || !schema.minLength)),
      );
    }
  }
}

/** The parts of a request that the declaration accepts. */
export function inputOf(route, office, choose) {
  const { query, body, upload } = api[route];
  const known = { ...office.fields, id: recordOf(route, office)?.id ?? 'unknown' };
  const names = [...route.matchAll(/\{(\w+)\}/g)].map(([, name]) => name);
  return {
    params: Object.fromEntries(names.map((name) => [name, known[name] ?? 'unknown'])),
    query: query && exampleOf(query, { ...known, name: route.includes('/files') ? office.fileName : 'Muster' }, choose),
    body: (body ?? upload) && exampleOf(body ?? upload, known, choose),
  };
}

const textOf = (value) =>
  (typeof value === 'string'
    ? value
    : [value]
        .flat()
        .map((part) => (typeof part === 'string' ? part : JSON.stringify(part)))
        .join()
  ).toWellFormed();

const TABLE = 'Objekt;Beginn;Ende;Name\nHalle;01.03.2031 18:00;01.03.2031 20:00;Kim\n';

/** Sends the parts as they are, and reads the whole answer; of an event stream only the head. */
export async function send(client, route, { params, query, body, raw, file = new File([TABLE], 'liste.txt') }) {
  const { method, path } = splitRoute(route);
  const entriesOf = (fields) =>
    Object.entries(fields ?? {}).flatMap(([name, value]) => (value === undefined ? [] : [[name, textOf(value)]]));
  const address = path.replace(/\{(\w+)\}/g, (_, name) => encodeURIComponent(textOf(params[name] ?? '')));
  let content = raw ?? JSON.stringify(body);
  if (api[route].upload && !raw) {
    content = new FormData();
    for (const entry of [...entriesOf(body), ['file', file]]) content.append(...entry);
  }
  const response = await client.fetchPlainly(`${address}?${new URLSearchParams(entriesOf(query))}`, {
    method,
    body: method === 'GET' ? undefined : content,
  });
  const isEndless = response.headers.get('Content-Type')?.startsWith('text/event-stream');
  return {
    status: response.status,
    text: isEndless ? await response.body.cancel().then(() => '') : await response.text(),
  };
}
