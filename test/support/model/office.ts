import { randomUUID } from 'node:crypto';
import { invoicing, postalAddress } from '../billing.ts';
import { uniqueMail } from '../factories.ts';
import { COUPON_PERCENT, Model, PRICES } from './model.ts';

export const BILLINGS = ['onRelease', 'collective', 'none'];

export const inCents = (euros) => Math.round(euros * 100);

export async function addCustomer(model, office, billing) {
  const mail = uniqueMail();
  const body = { name: `Kim ${randomUUID().slice(0, 8)}`, mail, billing, ...postalAddress };
  model.provideCustomer((await office.call('PUT /api/{tenantId}/customers', { body })).id, mail);
}

/** A tenant with a customer for each way of billing, and offers at several tax rates and accounts that never fill up. */
export async function openOffice({ buildTenant, owner }) {
  const tenant = await buildTenant({ ...invoicing, taxExemptionText: 'Steuerfrei nach § 4 Nr. 22 UStG' });
  const addOffer = (name, priceValueAddedTax, more) =>
    tenant.buildBookable({
      title: name,
      amount: null,
      autoCommitBooking: true,
      allowRecurringBooking: true,
      priceType: 'per-hour',
      priceIsGross: true,
      priceCategories: [{ priceEur: PRICES[name] / 100 }],
      priceValueAddedTax,
      budgetAccount: `4240.${name}`,
      ...more,
    });
  const office = {
    tenant,
    offers: {
      hall: await addOffer('hall', 19),
      room: await addOffer('room', 7, { costCentre: 'Kultur' }),
      projector: await addOffer('projector', 19, { type: 'resource', priceType: 'per-item' }),
      ticket: await addOffer('ticket', 0, { type: 'ticket', priceType: 'per-item', isScheduleRelated: false }),
    },
    /** As the owner. `id` fills the route's parameter of that name. */
    call: (route, { id, ...input } = {}) => owner(route, { params: { ...tenant.params, id }, ...input }),
    readBooking: ({ id }) => office.call('GET /api/{tenantId}/bookings/{id}', { id }),
    readAccount: ({ id }) => office.call('GET /api/{tenantId}/customers/{id}/account', { id }),
    readExport: async (name) => (await owner.fetch(`/csv/${tenant.id}/${name}`)).text(),
  };
  await office.call('PUT /api/{tenantId}/coupons', {
    body: { id: 'FEST', description: 'Stadtfest', type: 'percentage', discount: COUPON_PERCENT, maxAmount: 1000 },
  });
  const model = new Model();
  for (const billing of BILLINGS) await addCustomer(model, office, billing);
  return { model, office };
}
