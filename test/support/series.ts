import { day } from './api.ts';

export const priced = (priceEur: number) => ({
  priceType: 'per-hour',
  priceValueAddedTax: 0,
  priceCategories: [{ priceEur, interval: { start: null, end: null } }],
});

/** Four Mondays, from 18:00 to 20:00. */
export const weekly = (more = {}) => ({ recurringBooking: { repeatUnit: 'week', repeatUntil: day(21), ...more } });

export const SIMULATE = { query: { simulate: true } };

/** A tenant whose halls allow series, at 10 € an hour. */
export async function buildSeriesOffice({ buildTenant, owner, knex }) {
  const office = await buildTenant();
  const { params } = office;
  return {
    ...office,
    buildHall: (more) => office.buildBookable({ allowRecurringBooking: true, ...priced(10), ...more }),
    read: (id, as = owner) => as('GET /api/{tenantId}/recurring-bookings/{id}', { params: { ...params, id } }),
    change: (id, body, { as = owner, ...input } = {}) =>
      as('PUT /api/{tenantId}/recurring-bookings/{id}', { params: { ...params, id }, body, ...input }),
    subjectsFor: async (mail) =>
      (await knex('outbox').where('payload', 'like', `%"to":"${mail}"%`).orderBy('pk').pluck('payload')).map(
        (payload) => JSON.parse(payload).subject,
      ),
  };
}
