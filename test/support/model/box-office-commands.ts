import { expect } from 'vitest';
import { day } from '../api.ts';
import { postalAddress } from '../billing.ts';
import { basket } from '../factories.ts';
import { adopt } from './booking-commands.ts';
import { anyFlag, anyIndex, anyOf, choose, defineCommand } from './command.ts';
import { priceBooking } from './model.ts';
import { pay } from './money-commands.ts';
import { inCents } from './office.ts';

/** Only the ticket of an event has seats with codes. */
async function provideSeat(office) {
  if (office.seat) return office.seat;
  const { id: eventId } = await office.call('PUT /api/{tenantId}/events', {
    body: { information: { name: 'Konzert', startDate: day(), startTime: '19:00' } },
  });
  return (office.seat = await office.tenant.buildBookable({ ...office.offers.ticket, id: null, eventId }));
}

async function cancelTicket(model, office, booking, { seat }) {
  const tickets = await office.call('GET /api/{tenantId}/bookings/{id}/tickets', { id: booking.id });
  expect(tickets, 'the seats').toHaveLength(booking.tickets);
  const params = { ...office.tenant.params, id: booking.id, code: choose(tickets, seat).code };
  const preview = await office.call('GET /api/{tenantId}/bookings/{id}/tickets/{code}/cancel', { params });
  await office.call('POST /api/{tenantId}/bookings/{id}/tickets/{code}/cancel', { params, body: {} });
  if (booking.tickets === 1) model.cancelBooking(booking);
  else model.changeBooking(booking, { tickets: booking.tickets - 1 });
  const priceCents = booking.state === 'cancelled' ? 0 : priceBooking(booking);
  expect(inCents(preview.priceEur), 'the price that the preview named').toBe(priceCents);
}

export const boxOfficeCommands = [
  defineCommand('buy seats', {
    input: { tickets: anyOf(1, 2, 3), hasCoupon: anyFlag, isPaid: anyFlag },
    among: (model) => model.listCustomers(),
    async run(model, office, { mail }, { isPaid, ...use }) {
      const order = await office.tenant.checkOut(basket([await provideSeat(office), use.tickets]), {
        ...postalAddress,
        mail,
        timeBegin: null,
        timeEnd: null,
        paymentProvider: 'invoice',
        ...(use.hasCoupon && { couponCode: 'FEST' }),
      });
      const booking = await adopt(model, office, order, mail, { ...use, hasSeats: true });
      const claims = { bookingIds: [booking.id], allowsOverpayment: true };
      if (isPaid) await pay(model, office, booking.customer, priceBooking(booking), claims);
    },
  }),
  defineCommand('cancel a ticket', {
    weight: 2,
    input: { seat: anyIndex },
    among: (model) => model.bookings.filter(({ hasSeats, state }) => hasSeats && state !== 'cancelled'),
    run: cancelTicket,
  }),
  defineCommand('sell at the box office', {
    weight: 2,
    input: { tickets: anyOf(1, 3), method: anyOf('CASH', 'CARD'), switchesMethod: anyFlag },
    among: (model) => [model],
    async run(model, office, _record, { tickets, method, switchesMethod }) {
      const seat = await provideSeat(office);
      let sale = await office.call('POST /api/{tenantId}/events/{id}/box-office/sales', {
        id: seat.eventId,
        body: { bookableItems: basket([seat, tickets]), method },
      });
      if (switchesMethod)
        sale = await office.call('POST /api/{tenantId}/till-sales/{id}/switch-method', { id: sale.id });
      // Marked as erased, both are audited but never chosen by a command that needs a person.
      const booking = await adopt(model, office, { id: sale.bookingId }, '', {
        tickets,
        hasSeats: true,
        isErased: true,
      });
      booking.customer.isErased = true;
      booking.sale = {
        id: sale.id,
        cents: model.addPayment(booking.customer, priceBooking(booking)).cents,
        refundedCents: 0,
      };
    },
  }),
  defineCommand('pay a ticket out at the box office', {
    input: { method: anyOf('CASH', 'CARD'), slip: anyOf(null, null, 'take-back', 'switch-method') },
    among: (model) => model.bookings.filter(({ sale }) => sale && sale.refundedCents < sale.cents),
    async run(model, office, booking, { method, slip }) {
      const { id: bookingId, sale } = booking;
      const countDue = () =>
        sale.cents - sale.refundedCents - (booking.state === 'cancelled' ? 0 : priceBooking(booking));
      // Few sales have lost a ticket, and a short run would never get to pay one out.
      if (countDue() === 0) await cancelTicket(model, office, booking, { seat: 0 });
      const cents = countDue();
      const { id } = await office.call('POST /api/{tenantId}/events/{id}/box-office/refunds', {
        id: office.seat.eventId,
        body: { bookingId, method, expectedPriceEur: cents / 100 },
      });
      if (slip) await office.call(`POST /api/{tenantId}/till-sales/{id}/${slip}`, { id });
      if (slip === 'take-back') return;
      sale.refundedCents += cents;
      model.addPayment(booking.customer, -cents);
    },
  }),
  defineCommand('take a sale back', {
    among: (model) => model.bookings.filter(({ sale }) => sale && sale.refundedCents === 0),
    async run(model, office, booking) {
      await office.call('POST /api/{tenantId}/till-sales/{id}/take-back', { id: booking.sale.id });
      model.addPayment(booking.customer, -booking.sale.cents);
      model.cancelBooking(booking);
      booking.sale = null;
    },
  }),
];
