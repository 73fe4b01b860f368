import { randomUUID } from 'node:crypto';
import { day } from '../api.ts';
import { giroAccount } from '../giro-cockpit.ts';
import { buildPayingOffice } from '../online-payments.ts';
import { buildOffice } from '../requests.ts';

export const csv = (...lines) => ({ file: new File([lines.join('\n')], 'liste.csv') });
export const word = () => randomUUID().slice(0, 8);

/** An office with a record of each kind, and the ways to make further records that several modules need. */
export async function buildScene(server, standIns) {
  const { knex, services, owner, buildUser } = server;
  const office = await buildOffice(server);
  const { tenant, records } = office;
  const { params } = tenant;
  const hall = records.bookables;
  const paying = await buildPayingOffice(server, giroAccount);
  await owner('PUT /api/tenants', {
    body: { id: paying.id, applications: [giroAccount, { id: 'invoice', active: true }] },
  });
  await owner('PUT /api/instances', { body: { applications: [standIns.realm.application()] } });

  const of = ({ id }, more = {}) => ({ params: { ...params, id, ...more } });
  const save = (kind, body) => owner(`PUT /api/{tenantId}/${kind}`, { params, body });
  const confirmed = (more) => tenant.book(hall, { isCommitted: true, ...more });
  const series = async () => {
    const first = await confirmed({ recurringBooking: { repeatUnit: 'week', repeatUntil: day(7) } });
    return { id: first.recurringBookingId, first };
  };
  const customer = () => save('customers', { company: `Verein ${word()}` });
  const event = () => save('events', { information: { name: 'Lesung', startDate: day(), startTime: '19:00' } });

  /** Of the link in the mail that was queued last. */
  async function mailedToken() {
    const { payload } = await knex('outbox').where('payload', 'like', '%"sealed"%').orderBy('pk', 'desc').first();
    return /(?:token|hookId)=([\w-]+)/.exec(services.secrets.open(JSON.parse(payload).sealed))[1];
  }
  const ownSession = async () => ({ as: (await buildUser()).api });

  return {
    ...server,
    ...standIns,
    server,
    office,
    tenant,
    records,
    params,
    hall,
    paying,
    of,
    save,
    confirmed,
    series,
    customer,
    event,
    mailedToken,
    ownSession,
  };
}
