import { cancel } from './booking-commands.ts';
import { anyIndex, anyOf, choose, defineCommand } from './command.ts';
import { pay, payCreditOut, setOff } from './money-commands.ts';
import { addCustomer, BILLINGS } from './office.ts';

const listCustomers = (model) => model.listCustomers();

/** An erasure keeps whatever is to come or unsettled, so without this it would seldom erase anything. */
async function closeAccount(model, office, customer) {
  for (const booking of model.listBookings('requested', 'confirmed'))
    if (booking.customer === customer && booking.day >= 0) await cancel(model, office, booking);
  await setOff(model, office, customer, { share: 100 });
  await payCreditOut(model, office, customer, { share: 100 });
  const { balanceEur } = await office.readAccount(customer);
  if (balanceEur > 0) await pay(model, office, customer, Math.round(balanceEur * 100), { customerId: customer.id });
}

export const customerCommands = [
  defineCommand('change the billing', {
    input: { billing: anyOf(...BILLINGS) },
    among: listCustomers,
    run: (_model, office, { id }, { billing }) =>
      office.call('PUT /api/{tenantId}/customers', { body: { id, billing } }),
  }),
  defineCommand('merge', {
    input: { duplicate: anyIndex, billing: anyOf(...BILLINGS) },
    among: (model) => (model.listCustomers().length > 1 ? model.listCustomers() : []),
    async run(model, office, customer, input) {
      const others = model.listCustomers().filter((other) => other !== customer);
      const duplicate = choose(others, input.duplicate);
      await office.call('POST /api/{tenantId}/customers/{id}/merge', {
        id: customer.id,
        body: { duplicateId: duplicate.id },
      });
      model.merge(customer, duplicate);
      await addCustomer(model, office, input.billing);
    },
  }),
  defineCommand('erase', {
    input: { closesAccount: anyOf(false, true), billing: anyOf(...BILLINGS) },
    among: listCustomers,
    async run(model, office, customer, { closesAccount, billing }) {
      if (closesAccount) await closeAccount(model, office, customer);
      await office.call('POST /api/{tenantId}/privacy/erase', { body: { person: customer.mail } });
      for (const booking of model.listBookings())
        booking.isErased = (await office.readBooking(booking)).name === 'Anonymisiert';
      for (const other of model.listCustomers()) {
        other.isErased = (await office.readAccount(other)).customer.name === 'Anonymisiert';
        if (other.isErased) await addCustomer(model, office, billing);
      }
    },
  }),
];
