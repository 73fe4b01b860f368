import { day } from '../api.ts';
import { basket } from '../factories.ts';
import { anyOf, defineCommand } from './command.ts';
import { PRICES } from './model.ts';

async function addEvent({ call, tenant, offers }) {
  const { id: eventId } = await call('PUT /api/{tenantId}/events', {
    body: { information: { name: 'Konzert', startDate: day(), startTime: '19:00' } },
  });
  return tenant.buildBookable({ ...offers.ticket, id: null, eventId });
}

export const boxOfficeCommands = [
  defineCommand('sell at the box office', {
    input: { tickets: anyOf(1, 3), method: anyOf('CASH', 'CARD'), slip: anyOf(null, 'take-back', 'switch-method') },
    among: (model) => [model],
    async run(model, office, _record, { tickets, method, slip }) {
      office.seat ??= await addEvent(office);
      const sale = await office.call('POST /api/{tenantId}/events/{id}/box-office/sales', {
        id: office.seat.eventId,
        body: { bookableItems: basket([office.seat, tickets]), method },
      });
      if (slip) await office.call(`POST /api/{tenantId}/till-sales/{id}/${slip}`, { id: sale.id });
      const { customerId } = await office.readBooking({ id: sale.bookingId });
      // Marked so, the nameless customer is audited but never chosen by a command that needs a person.
      model.provideCustomer(customerId).isErased = true;
      // A sale is paid as it arises, so it adds to the cash and to no balance.
      if (slip !== 'take-back') model.addPayment(null, PRICES.ticket * tickets);
    },
  }),
];
