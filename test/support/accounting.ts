import { parse } from 'csv-parse/sync';
import { sum } from 'es-toolkit';
import { localDateOf } from '#common/domain/time.ts';
import { invoicing, pricedHall } from './billing.ts';
import { uniqueMail } from './factories.ts';
import { textOf } from './pdf.ts';

const readCents = (text) => Number(text.replace(',', ''));

export const centsIn = (rows, column) => sum(rows.map((row) => readCents(row[column])));

/** A tenant that takes payment by invoice, with a hall at 23,80 € a booking and all that its treasurer does. */
export async function buildTreasury({ owner, knex, buildTenant }, { offer = {}, settings = {} } = {}) {
  const tenant = await buildTenant({ ...invoicing, ...settings });
  const { params } = tenant;
  const at = (id) => ({ params: { ...params, id } });
  const post = (path, body, id) => owner(`POST /api/{tenantId}/${path}`, { params: { ...params, id }, body });
  const csv = async (name) =>
    parse(await (await owner.fetch(`/csv/${tenant.id}/${name}`)).text(), { delimiter: ';', columns: true, bom: true });
  const payFor = (claims, amountEur, more = {}) =>
    post('ledger', { ...claims, amountEur, date: localDateOf(Date.now()), method: 'TRANSFER', ...more });
  const saveCustomer = (body) => owner('PUT /api/{tenantId}/customers', { params, body });
  return {
    ...tenant,
    at,
    post,
    csv,
    payFor,
    saveCustomer,
    hall: await tenant.buildBookable({ ...pricedHall, ...offer }),
    read: (id) => owner('GET /api/{tenantId}/bookings/{id}', at(id)),
    edit: (id, changes) => owner('PUT /api/{tenantId}/bookings', { params, body: { id, ...changes } }),
    cancel: (id) => post('bookings/{id}/reject', {}, id),
    release: (id) => owner('POST /api/{tenantId}/bookings/{id}/commit', at(id)),
    collect: () => post('documents/collective', {}),
    pay: (bookingIds, amountEur, more) => payFor({ bookingIds }, amountEur, more),
    remind: (bookingIds) => post('open-items/reminders', { bookingIds }),
    buildClub: (company, more = {}) => saveCustomer({ company, mail: uniqueMail('kasse'), ...more }),
    account: (id) => owner('GET /api/{tenantId}/customers/{id}/account', at(id)),
    items: (query = {}) => owner('GET /api/{tenantId}/open-items', { params, query }),
    documents: async (query) => (await owner('GET /api/{tenantId}/documents', { params, query })).toReversed(),
    readPdf: async (number) => {
      const pdf = await owner.raw('GET /api/{tenantId}/documents/{number}/pdf', { params: { ...params, number } });
      return (await textOf(await pdf.arrayBuffer())).replaceAll(/\s+/g, ' ');
    },
    /** Kind, total in cents and mail address of each document, oldest first. */
    letters: async () =>
      (await knex('documents').where(params).orderBy('pk')).map(({ kind, grossCents, content }) => [
        kind,
        grossCents,
        JSON.parse(content).recipient.mail,
      ]),
    /** Account, rate, gross and tax in cents of the budget export, where they are not 0. `book` is `Gezahlt` or `Berechnet`. */
    booked: async (book = 'Gezahlt') =>
      (await csv('budget-accounts'))
        .map((row) => [
          row.Haushaltsstelle,
          parseInt(row.Steuersatz),
          readCents(row[`${book} brutto`]),
          readCents(row[`${book} Steuer`]),
        ])
        .filter(([, , gross, tax]) => gross !== 0 || tax !== 0),
  };
}
