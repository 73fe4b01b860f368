import { day } from '#test/support/api.ts';
import { basket, tenantInput } from '#test/support/factories.ts';
import { giroAccount } from '#test/support/giro-cockpit.ts';

const BANK = { id: 'invoice', active: true, iban: 'DE89370400440532013000', accountHolder: 'Stadtkasse' };

/** An office with little room for its load, so that bookings keep competing. Answers what the checker must know of it. */
export async function setUpOffice(api) {
  const body = tenantInput({ applications: [BANK, giroAccount], taxNumber: '201/123/45678' });
  const params = { tenantId: (await api('POST /api/tenants', { body })).id };
  const offers = [];

  async function addOffer(title, amount, { parts = [], ...fields } = {}) {
    const { id } = await api('PUT /api/{tenantId}/bookables', {
      params,
      body: {
        type: 'room',
        title,
        amount,
        isPublic: true,
        isScheduleRelated: true,
        autoCommitBooking: true,
        priceType: 'per-item',
        priceValueAddedTax: 19,
        priceCategories: [{ priceEur: 12.34 }],
        relatedBookableIds: parts.map((part) => part.id),
        ...fields,
      },
    });
    const covers = [id, ...parts.map((part) => part.id)];
    offers.push({ id, title, amount, covers, isStock: fields.type === 'ticket', items: basket({ id }) });
    return offers.at(-1);
  }

  const thirds = [await addOffer('Drittel A', 1), await addOffer('Drittel B', 1), await addOffer('Drittel C', 1)];
  await addOffer('Halle', 1, { parts: thirds });
  await addOffer('Lastenrad', 3, { type: 'resource', priceCategories: [] });

  async function addEvent(name, seats) {
    const { id: eventId } = await api('PUT /api/{tenantId}/events', {
      params,
      body: {
        isPublic: true,
        information: { name, startDate: day(), startTime: '19:00' },
        attendees: { needsRegistration: true, maxAttendees: seats },
      },
    });
    return Object.assign(await addOffer(name, seats, { type: 'ticket', isScheduleRelated: false, eventId }), {
      eventId,
    });
  }
  const [concert, reading] = [await addEvent('Konzert', 150), await addEvent('Lesung', 2)];
  const door = await api('POST /api/{tenantId}/events/{id}/door-links', {
    params: { ...params, id: concert.eventId },
    body: {},
  });

  const coupons = Array.from({ length: 10 }, (_, number) => ({ id: `FEST${number}`, maxAmount: 5 }));
  for (const coupon of coupons) {
    await api('PUT /api/{tenantId}/coupons', {
      params,
      body: { ...coupon, description: 'Stadtfest', type: 'percentage', discount: 10 },
    });
  }
  return { params, offers, coupons, concert, reading, doorToken: door.url.split('/').at(-1) };
}
