import { randomUUID } from 'node:crypto';
import { once } from 'es-toolkit';
import { invoicing, postalAddress } from '../billing.ts';
import { uniqueMail } from '../factories.ts';
import { isRelief, readBooks, sum } from './books.ts';
import { COUPON_PERCENT, Model, PRICES } from './model.ts';

export const BILLINGS = ['onRelease', 'collective', 'none'];

export const inCents = (euros) => Math.round(euros * 100);

export async function addCustomer(model, office, billing) {
  const mail = uniqueMail();
  const body = { name: `Kim ${randomUUID().slice(0, 8)}`, mail, billing, ...postalAddress };
  model.provideCustomer((await office.call('PUT /api/{tenantId}/customers', { body })).id, mail);
}

/**
 * What a treasury that knows all expects from each customer, by their number. A charge that waits for its invoice counts only
 * if it was handed over before it began to wait, and one that an import brought as paid is in another program's books.
 */
function sumClaims({ customers, charges, allocations, handed }) {
  const handedPks = new Set(handed.map(({ chargePk }) => chargePk));
  const paidElsewhere = new Set(
    allocations
      .filter(({ usedAs, payment }) => usedAs === 'settles' && payment.timeRecorded === null)
      .map(({ chargePk }) => chargePk),
  );
  const isClaim = ({ pk, stands, documentPk, billing }) =>
    stands && (documentPk !== null || handedPks.has(pk) || (billing === 'none' && !paidElsewhere.has(pk)));
  const count = ({ grossCents, settling }) => grossCents - sum(settling.filter(({ payment }) => isRelief(payment)));
  return customers.map(({ pk }) => [
    `K-${String(pk).padStart(5, '0')}`,
    charges
      .filter((charge) => charge.customerPk === pk && isClaim(charge))
      .reduce((total, charge) => total + count(charge), 0),
  ]);
}

/** A tenant with a customer for each way of billing, and offers at several tax rates and accounts that never fill up. */
export async function openOffice({ buildTenant, buildUser, owner, knex }) {
  const tenant = await buildTenant({
    ...invoicing,
    dunningLevels: [{ title: 'Mahnung', text: 'bitte zahlen Sie.', feeEur: 2.5 }],
    cashReferencePattern: '{NNNNNN}{P}',
    creditorId: 'DE98ZZZ09999999999',
    taxExemptionText: 'Steuerfrei nach § 4 Nr. 22 UStG',
  });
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
    /** A further room, which only one can use at a time. Answers its name among the offers. */
    async addCourt() {
      const name = `court ${Object.keys(office.offers).length}`;
      office.offers[name] = await addOffer('court', 19, { amount: 1 });
      return name;
    },
    provideCoach: once(buildUser),
    /** As the owner. `id` fills the route's parameter of that name. */
    call: (route, { id, ...input } = {}) => owner(route, { params: { ...tenant.params, id }, ...input }),
    readBooking: ({ id }) => office.call('GET /api/{tenantId}/bookings/{id}', { id }),
    readAccount: ({ id }) => office.call('GET /api/{tenantId}/customers/{id}/account', { id }),
    download: async (path) => (await owner.fetch(`/api/${tenant.id}/${path}`)).text(),
    readClaims: async () => sumClaims(await readBooks({ query: (sql, values) => knex.raw(sql, values) }, tenant.id)),
    /** No time passes in a sequence, so an invoice is made overdue. */
    ageItem: (id) => knex('open_items').where({ id }).update({ dueDate: '2020-01-01' }),
    readExport: async (name) => (await owner.fetchPlainly(`/csv/${tenant.id}/${name}`)).text(),
  };
  await office.call('PUT /api/{tenantId}/coupons', {
    body: { id: 'FEST', description: 'Stadtfest', type: 'percentage', discount: COUPON_PERCENT, maxAmount: 1000 },
  });
  const model = new Model();
  for (const billing of BILLINGS) await addCustomer(model, office, billing);
  return { model, office };
}
