/** Bookings of a hall that a fee schedule prices: rent by the hour, cleaning at another tax rate, and a deposit. */

import { expect } from 'vitest';
import { period } from '../api.ts';
import { postalAddress } from '../billing.ts';
import { basket } from '../factories.ts';
import { anyCents, anyFlag, anyIndex, anyOf, choose, defineCommand } from './command.ts';
import { inCents } from './office.ts';

const [CLEANING_CENTS, DEPOSIT_CENTS, WITHDRAWAL_PERCENT] = [2140, 5000, 50];

const anyHours = anyOf(1, 2, 3, 4);
const listLive = (model) => model.listBookings('requested', 'confirmed');

const describeSchedule = (office, rentCents) => ({
  name: 'Entgeltordnung',
  validFrom: '2020-01-01',
  bookableIds: [office.offers.hall.id],
  components: [
    { name: 'Miete', per: 'time', taxRate: 19, rates: [{ eur: rentCents / 100 }] },
    {
      name: 'Reinigung',
      per: 'booking',
      taxRate: 7,
      budgetAccount: '4240.rein',
      rates: [{ eur: CLEANING_CENTS / 100 }],
    },
    { name: 'Kaution', per: 'booking', isDeposit: true, rates: [{ eur: DEPOSIT_CENTS / 100 }] },
  ],
  cancellationFees: [{ daysBefore: 365, percent: WITHDRAWAL_PERCENT }],
});

/** Of two schedules with one date the later one holds. */
export function addSchedule(model, office, rentCents, more = {}) {
  model.rentCents = rentCents;
  return office.call('PUT /api/{tenantId}/fee-schedules', {
    body: { ...describeSchedule(office, rentCents), ...more },
  });
}

function reprice(model, booking, fields) {
  const { rentCents, hours, cleaningCents = CLEANING_CENTS, addedCents = 0 } = { ...booking, ...fields };
  model.changeBooking(booking, { ...fields, fixedCents: rentCents * hours + cleaningCents + addedCents });
}

const describeTime = (hours) => period('10:00', `${10 + hours}:00`);

const act = (office, { id }, action, body) => office.call(`POST /api/{tenantId}/bookings/{id}/${action}`, { id, body });

export const feeCommands = [
  defineCommand('book by the schedule', {
    weight: 3,
    input: {
      hours: anyHours,
      isCommitted: anyOf(true, true, false),
      paymentProvider: anyOf('invoice', null, 'onSite'),
    },
    among: (model) => model.listCustomers(),
    async run(model, office, customer, { on: _on, hours, ...terms }) {
      const use = { bookableItems: basket(office.offers.hall), ...describeTime(hours) };
      const { id, state } = await office.call('PUT /api/{tenantId}/bookings', {
        body: { ...use, ...postalAddress, ...terms, customerId: customer.id },
      });
      model.bookings.push({ id, state, customer, depositCents: DEPOSIT_CENTS });
      reprice(model, model.bookings.at(-1), { hours, rentCents: model.rentCents });
    },
  }),
  defineCommand('change the length', {
    input: { hours: anyHours },
    among: listLive,
    async run(model, office, booking, { hours }) {
      await office.call('PUT /api/{tenantId}/bookings', {
        body: { id: booking.id, ...describeTime(hours), priceEur: null },
      });
      reprice(model, booking, { hours, rentCents: model.rentCents });
    },
  }),
  defineCommand('change or waive a line', {
    input: { cents: anyCents, waives: anyFlag },
    among: listLive,
    async run(model, office, booking, { cents, waives }) {
      const { id: lineId } = (await office.readBooking(booking)).priceLines[1];
      const cleaningCents = waives ? 0 : cents;
      await act(office, booking, 'price-lines', { lineId, totalEur: cleaningCents / 100, reason: 'Absprache' });
      reprice(model, booking, { cleaningCents });
    },
  }),
  defineCommand('add a line', {
    input: { cents: anyCents },
    among: listLive,
    async run(model, office, booking, { cents }) {
      await act(office, booking, 'price-lines', { name: 'Stühle', totalEur: cents / 100, reason: 'Absprache' });
      reprice(model, booking, { addedCents: (booking.addedCents ?? 0) + cents });
    },
  }),
  defineCommand('withdraw', {
    weight: 3,
    input: { cause: anyOf('customer', 'customer', 'customer', 'office') },
    among: listLive,
    async run(model, office, booking, { cause }) {
      const isDue = cause === 'customer' && booking.state === 'confirmed';
      await act(office, booking, 'reject', { cause });
      model.cancelBooking(booking);
      booking.feeCents = isDue ? Math.round((booking.fixedCents * WITHDRAWAL_PERCENT) / 100) : 0;
    },
  }),
  defineCommand('waive the fee', {
    among: (model) => model.listBookings('cancelled').filter(({ feeCents }) => feeCents > 0),
    async run(model, office, booking) {
      await act(office, booking, 'waive-cancellation-fee', { reason: 'Krankheit' });
      model.changeBooking(booking, { feeCents: 0 });
    },
  }),
  defineCommand('release or revive', {
    weight: 2,
    among: (model) => model.listBookings('requested', 'cancelled'),
    async run(model, office, booking) {
      await act(office, booking, 'commit');
      model.changeBooking(booking, { state: 'confirmed', feeCents: 0 });
    },
  }),
  defineCommand('put a schedule in force', {
    input: { rentCents: anyCents, spared: anyIndex },
    among: (model) => model.listCustomers(),
    async run(model, office, _customer, { rentCents, spared }) {
      const { id } = await addSchedule(model, office, rentCents, { isDraft: true });
      const preview = await office.call('GET /api/{tenantId}/fee-schedules/{id}/repricing', { id });
      const due = listLive(model).filter(
        (it) => it.rentCents !== rentCents && it.cleaningCents === undefined && !it.addedCents,
      );
      expect(preview.bookings.map((it) => it.id).sort()).toEqual(due.map((it) => it.id).sort());
      const bookings = preview.bookings.filter((it) => it !== choose(preview.bookings, spared));
      await office.call('POST /api/{tenantId}/fee-schedules/{id}/enact', { id, body: { ...preview, bookings } });
      for (const chosen of bookings) {
        const booking = due.find((it) => it.id === chosen.id);
        reprice(model, booking, { rentCents });
        expect(inCents(chosen.newEur), 'the new price').toBe(booking.fixedCents);
      }
    },
  }),
];
