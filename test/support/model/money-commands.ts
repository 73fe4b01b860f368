/** The clerk reads on the screen what is open or credited, and enters a share of it. */

import { expect } from 'vitest';
import {
  anyCents,
  anyFlag,
  anyIndex,
  anyOf,
  anyShare,
  choose,
  defineCommand,
  takeShare,
  unlessRefused,
} from './command.ts';
import { inCents } from './office.ts';

const today = () => new Date().toLocaleDateString('sv', { timeZone: 'Europe/Berlin' });

const listCustomers = (model) => model.listCustomers();
const listBookings = (model) => model.listBookings();
const listReleased = (model) => model.listBookings('confirmed');

const readBalance = (office, { id }) => office.call('GET /api/{tenantId}/bookings/{id}/balance', { id });

/** Below 0 it is a refund. Answers false for 0. */
export async function pay(model, office, customer, cents, claims) {
  if (cents === 0) return false;
  const { id, customerId } = await office.call('POST /api/{tenantId}/ledger', {
    body: { ...claims, amountEur: Math.abs(cents) / 100, isRefund: cents < 0, date: today(), method: 'CASH' },
  });
  expect(customerId, 'the payer').toBe(customer.id);
  model.addPayment(customer, cents, { id });
}

export async function setOff(_model, office, customer, { share }) {
  const { openEur, refundEur, advanceEur } = await office.readAccount(customer);
  const amountEur = takeShare(inCents(Math.min(openEur, refundEur + advanceEur)), share) / 100;
  if (amountEur === 0) return false;
  const body = { customerId: customer.id, amountEur };
  expect(await office.call('POST /api/{tenantId}/ledger/set-off', { body })).toEqual({ amountEur });
}

export async function payCreditOut(model, office, customer, { share }) {
  const { refundEur, advanceEur } = await office.readAccount(customer);
  return pay(model, office, customer, -takeShare(inCents(refundEur + advanceEur), share), { customerId: customer.id });
}

export async function addCharge(model, office, customer, booking, { kind, cents, taxRate }) {
  const { id } = await office.call('POST /api/{tenantId}/charges', {
    body: {
      ...(booking ? { bookingId: booking.id } : { customerId: customer.id }),
      kind,
      text: 'Nach Absprache',
      amountEur: cents / 100,
      taxRate,
    },
  });
  model.charges.push({ id, customer, booking, cents, isDeposit: kind === 'deposit' });
}

const anyCharge = { kind: anyOf('extra', 'cancellation', 'dunning'), cents: anyCents, taxRate: anyOf(0, 7, 19) };

export const moneyCommands = [
  defineCommand('pay a booking', {
    weight: 2,
    input: { share: anyShare },
    among: listBookings,
    async run(model, office, booking, { share }) {
      const cents = takeShare(Math.max(0, inCents((await readBalance(office, booking)).balanceEur)), share);
      return pay(model, office, booking.customer, cents, { bookingIds: [booking.id] });
    },
  }),
  defineCommand('pay an open item', {
    weight: 2,
    input: { item: anyIndex, share: anyShare, namesInvoice: anyFlag },
    among: listCustomers,
    async run(model, office, customer, { item, share, namesInvoice }) {
      const items = await office.call('GET /api/{tenantId}/open-items', { query: { customerId: customer.id } });
      const owed = items.filter(({ balanceEur }) => balanceEur > 0);
      if (owed.length === 0) return false;
      const { id, invoiceNumber, balanceEur } = choose(owed, item);
      const claims = namesInvoice && invoiceNumber ? { invoiceNumber } : { itemIds: [id] };
      return pay(model, office, customer, takeShare(inCents(balanceEur), share), claims);
    },
  }),
  defineCommand('overpay', {
    input: { cents: anyCents },
    among: listBookings,
    async run(model, office, booking, { cents }) {
      const openCents = Math.max(0, inCents((await readBalance(office, booking)).balanceEur));
      await pay(model, office, booking.customer, openCents + cents, {
        bookingIds: [booking.id],
        allowsOverpayment: true,
      });
    },
  }),
  defineCommand('pay an advance', {
    input: { cents: anyCents },
    among: listCustomers,
    run: (model, office, customer, { cents }) => pay(model, office, customer, cents, { customerId: customer.id }),
  }),
  defineCommand('refund a booking', {
    input: { share: anyShare },
    // A refund would end a deposit too, by an amount that only the allocations know.
    among: (model) =>
      listBookings(model).filter(
        ({ customer }) => !model.charges.some((it) => it.isDeposit && it.customer === customer),
      ),
    async run(model, office, booking, { share }) {
      // Most bookings are unpaid, and a short run would never get to refund one.
      if ((await office.readBooking(booking)).paidEur === 0)
        await pay(model, office, booking.customer, 500, { bookingIds: [booking.id], allowsOverpayment: true });
      const { paidEur } = await office.readBooking(booking);
      return pay(model, office, booking.customer, -takeShare(inCents(paidEur), share), { bookingIds: [booking.id] });
    },
  }),
  defineCommand('pay a credit out', { input: { share: anyShare }, among: listCustomers, run: payCreditOut }),
  defineCommand('set off', {
    weight: 2,
    input: { share: anyShare },
    among: listCustomers,
    // Few customers have a credit beside a claim, so it goes on to the next.
    async run(model, office, chosen, input) {
      for (const customer of [chosen, ...model.listCustomers()])
        if ((await setOff(model, office, customer, input)) !== false) return;
      return false;
    },
  }),
  defineCommand('reverse a payment', {
    weight: 2,
    among: (model) => model.payments.filter(({ id, isReversed }) => id && !isReversed),
    async run(model, office, payment) {
      const { id, customer, cents } = payment;
      const reversing = office.call('POST /api/{tenantId}/ledger/{id}/reverse', { id, body: {} });
      const hasMoneyLeft = cents > 0 && model.payments.some((other) => other.customer === customer && other.cents < 0);
      if (!(await (hasMoneyLeft ? unlessRefused('payment.notReversible', reversing) : reversing))) return;
      payment.isReversed = true;
      model.addPayment(customer, -cents);
    },
  }),
  defineCommand('write off', {
    input: { share: anyShare, kind: anyOf('writeOff', 'waiver') },
    among: listReleased,
    async run(model, office, booking, { share, kind }) {
      const { priceEur, paidEur, forgivenEur } = await office.readBooking(booking);
      const cents = takeShare(inCents(priceEur - paidEur - forgivenEur), share);
      if (cents <= 0) return false;
      const { id } = await office.call('POST /api/{tenantId}/ledger/write-off', {
        body: { bookingIds: [booking.id], kind, reason: 'Uneinbringlich', amountEur: cents / 100 },
      });
      model.writeOffs.push({ id, customer: booking.customer });
      booking.customer.forgivenCents += cents;
    },
  }),
  defineCommand('reverse a write-off', {
    among: (model) => model.writeOffs,
    async run(model, office, writeOff) {
      // It may have ended already, together with its claim.
      const reversing = office.call('POST /api/{tenantId}/ledger/{id}/reverse', { id: writeOff.id, body: {} });
      const reversal = await unlessRefused('payment.notReversible', reversing);
      writeOff.customer.forgivenCents += inCents(reversal?.amountEur ?? 0);
      model.writeOffs = model.writeOffs.filter((other) => other !== writeOff);
    },
  }),
  defineCommand('charge a booking', {
    input: anyCharge,
    among: (model) => model.listBookings('confirmed', 'cancelled'),
    run: (model, office, booking, input) => addCharge(model, office, booking.customer, booking, input),
  }),
  defineCommand('charge a customer', {
    input: anyCharge,
    among: listCustomers,
    run: (model, office, customer, input) => addCharge(model, office, customer, null, input),
  }),
  defineCommand('dun an invoice', {
    input: { item: anyIndex },
    among: listCustomers,
    async run(model, office, _customer, { item }) {
      const items = await office.call('GET /api/{tenantId}/open-items');
      const invoices = items.filter(({ invoiceNumber }) => invoiceNumber);
      if (invoices.length === 0) return false;
      const { id: itemId, customerId } = choose(invoices, item);
      const customer = model.customers.find(({ id }) => id === customerId);
      await office.ageItem(itemId);
      const body = { notices: [{ itemId, level: 1 }] };
      if (!(await unlessRefused('entity.stale', office.call('POST /api/{tenantId}/dunning/runs', { body }))))
        return false;
      const { id, bookingId } = (await office.readAccount(customer)).entries.findLast(({ kind }) => kind === 'dunning');
      model.charges.push({ id, customer, booking: model.bookings.find((one) => one.id === bookingId), cents: 250 });
    },
  }),
  defineCommand('take a charge back', {
    among: (model) => model.charges,
    async run(model, office, charge) {
      await office.call('POST /api/{tenantId}/charges/{id}/reverse', { id: charge.id, body: {} });
      model.removeCharge(charge);
    },
  }),
  defineCommand('ask for a deposit', {
    input: { cents: anyCents, isPaid: anyFlag },
    among: listReleased,
    async run(model, office, booking, { cents, isPaid }) {
      await addCharge(model, office, booking.customer, booking, { kind: 'deposit', cents });
      const openCents = Math.max(0, inCents((await readBalance(office, booking)).balanceEur));
      if (isPaid) await pay(model, office, booking.customer, openCents, { bookingIds: [booking.id] });
    },
  }),
  defineCommand('release a deposit', {
    weight: 2,
    input: { keptShare: anyOf(0, 40, 100, 130), paysOut: anyFlag },
    among: (model) => model.charges.filter(({ isDeposit }) => isDeposit),
    async run(model, office, deposit, { keptShare, paysOut }) {
      const { id, customer, booking } = deposit;
      const keptCents = takeShare(deposit.cents, keptShare);
      const { refundEur } = await office.call('POST /api/{tenantId}/charges/{id}/release', {
        id,
        body: {
          ...(keptCents > 0 && { keep: { text: 'Schaden', amountEur: keptCents / 100 } }),
          ...(paysOut && { payout: { date: today(), method: 'CASH' } }),
        },
      });
      expect(inCents(refundEur), 'what goes back').toBeLessThanOrEqual(deposit.cents);
      model.removeCharge(deposit);
      if (paysOut) model.addPayment(customer, -inCents(refundEur));
      if (keptCents === 0) return;
      const { entries } = await office.readAccount(customer);
      const kept = entries.findLast(({ type, text }) => type === 'charge' && text === 'Schaden');
      model.charges.push({ id: kept.id, customer, booking, cents: keptCents });
    },
  }),
  defineCommand('settle a letting', {
    weight: 2,
    input: { units: anyOf(0, 7, 124), damageCents: anyCents, paysOut: anyFlag },
    among: (model) => listReleased(model).filter(({ isSettled }) => !isSettled),
    async run(model, office, booking, { units, damageCents, paysOut }) {
      const { id, customer } = booking;
      const readings = [{ name: 'Strom', start: 1000, end: 1000 + units, unitPriceEur: 0.45, taxRate: 19 }];
      const preview = await office.call('PUT /api/{tenantId}/bookings/{id}/letting/protocol', {
        id,
        body: { stage: 'return', readings, damages: [{ text: 'Stuhl', amountEur: damageCents / 100 }] },
      });
      const { statement } = await office.call('POST /api/{tenantId}/bookings/{id}/letting/statement', {
        id,
        body: {
          expectedRestEur: preview.statement.restEur,
          ...(paysOut && { payout: { date: today(), method: 'CASH' } }),
        },
      });
      booking.isSettled = true;
      for (const charge of model.charges)
        if ((charge.booking ?? charge.formerBooking) === booking && charge.customer === customer && charge.isDeposit)
          model.removeCharge(charge);
      if (statement.isPaidOut) model.addPayment(customer, -inCents(statement.restEur));

      const posted = await office.call('GET /api/{tenantId}/bookings/{id}/charges', { id });
      for (const [word, cents] of [
        ['Strom', units * 45],
        ['Schadenersatz', damageCents],
      ])
        if (cents > 0)
          model.charges.push({ id: posted.findLast(({ text }) => text.startsWith(word)).id, customer, booking, cents });
      const leftEur = statement.isPaidOut ? 0 : statement.restEur;
      expect(
        inCents((await readBalance(office, booking)).balanceEur) + inCents(leftEur),
        'what the statement leaves',
      ).toBe(0);
    },
  }),
  defineCommand('bill', {
    weight: 2,
    among: listCustomers,
    async run(_model, office, { id: customerId }) {
      const run = await office.call('POST /api/{tenantId}/documents/collective', {
        body: { customerIds: [customerId] },
      });
      if (run.some(({ obstacle }) => obstacle)) return;
      const query = { customerId, status: 'unbilled' };
      expect(await office.call('GET /api/{tenantId}/open-items', { query }), 'what the run has left').toEqual([]);
    },
  }),
];
