import { day } from './api.ts';
import { basket, uniqueMail } from './factories.ts';

/** An event on day 0 with tickets at 12 € and 8 €, in a tenant that `owner` may change. */
export async function buildConcert({ owner, visitor }, tenantId, { name = 'Neujahrskonzert', seats = 100 } = {}) {
  const params = { tenantId };
  const event = await owner('PUT /api/{tenantId}/events', {
    params,
    query: { withTickets: true },
    body: {
      isPublic: true,
      information: { name, startDate: day(), startTime: '19:00', endTime: '21:30' },
      eventLocation: { name: 'Bürgerhaus' },
      attendees: {
        needsRegistration: true,
        maxAttendees: seats,
        free: false,
        priceCategories: [
          { name: 'Normal', price: 12 },
          { name: 'Ermäßigt', price: 8 },
        ],
      },
    },
  });
  const of = ({ id }, more = {}) => ({ params: { ...params, id, ...more } });
  const [normal, reduced] = [12, 8].map((price) => event.tickets.find(({ priceEur }) => priceEur === price));
  const ticketsOf = (booking, query) => owner('GET /api/{tenantId}/bookings/{id}/tickets', { ...of(booking), query });
  return {
    event,
    normal,
    reduced,
    of,
    ticketsOf,
    buy: async (amount = 1, more = {}) => {
      const buyer = { name: 'Paula Petersen', mail: uniqueMail(), paymentProvider: 'invoice' };
      const body = { ...buyer, bookableItems: basket([normal, amount]), ...more };
      const booking = await visitor('POST /api/{tenantId}/checkout', { params, body });
      return { ...booking, codes: (await ticketsOf(booking)).map(({ code }) => code) };
    },
    checkIn: (code, as = owner) => as('POST /api/{tenantId}/events/{id}/check-in', { ...of(event), body: { code } }),
    admission: () => owner('GET /api/{tenantId}/events/{id}/admission', of(event)),
    async openDoor(doorName) {
      const link = await owner('POST /api/{tenantId}/events/{id}/door-links', {
        ...of(event),
        body: { name: doorName },
      });
      return { ...link, params: { ...params, token: link.url.split('/').at(-1) } };
    },
  };
}
