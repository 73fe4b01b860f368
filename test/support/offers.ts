import { period } from './api.ts';

export const costs = (priceEur) => ({ priceCategories: [{ priceEur }] });
export const noon = (offset) => period('12:00', '13:00', offset);

/** A tenant of its own, with the calls by which staff manage its bookables and events. */
export async function buildOffice({ owner, buildTenant }) {
  const tenant = await buildTenant();
  const { params } = tenant;
  const one =
    (method, path) =>
    (id, as = owner) =>
      as(`${method} /api/{tenantId}/${path}`, { params: { ...params, id } });
  return {
    ...tenant,
    one,
    save: (body, as = owner) => as('PUT /api/{tenantId}/bookables', { params, body }),
    read: one('GET', 'bookables/{id}'),
    remove: one('DELETE', 'bookables/{id}'),
    booking: one('GET', 'bookings/{id}'),
    decline: (booking) => owner('PUT /api/{tenantId}/bookings', { params, body: { ...booking, isRejected: true } }),
    saveEvent: (body, { as = owner, withTickets = true, copyOf } = {}) =>
      as('PUT /api/{tenantId}/events', { params, body, query: { withTickets, copyOf } }),
    readEvent: one('GET', 'events/{id}'),
    removeEvent: one('DELETE', 'events/{id}'),
  };
}
