/** The bank's side: statements come in, debits and refunds go out. Anything else may happen while a debit is on its way. */

import { expect } from 'vitest';
import { addDays, localDateOf } from '#common/domain/time.ts';
import { buildBankCsv, buildCamt, buildMt940, PAYER_IBAN, uniqueEntry } from '../statements.ts';
import { anyCents, anyIndex, anyOf, choose, defineCommand, takeShare, unlessRefused } from './command.ts';
import { addCharge } from './money-commands.ts';
import { inCents } from './office.ts';

const today = () => localDateOf(Date.now());

const listCustomers = (model) => model.listCustomers();

const FORMATS = { camt: buildCamt, mt940: buildMt940, csv: buildBankCsv };

const anyFormat = anyOf(...Object.keys(FORMATS));

async function upload(office, entries, format = 'camt') {
  const body = { file: new File([FORMATS[format](entries)], 'auszug') };
  return (await office.call('POST /api/{tenantId}/bank-statements', { body })).entries;
}

const saveAccount = (office, { id }, more) =>
  office.call('PUT /api/{tenantId}/customers/{id}/bank-account', {
    id,
    body: { holder: 'Kim', iban: PAYER_IBAN, ...more },
  });

const readOrders = (office, { id }) => office.call('GET /api/{tenantId}/sepa-runs/{id}/orders', { id });

const findCustomer = (model, id) => model.customers.find((customer) => customer.id === id);

const hasMoneyLeft = (model, customer) =>
  model.payments.some((other) => other.customer === customer && other.cents < 0);

function reverse(model, payment) {
  payment.isReversed = true;
  model.addPayment(payment.customer, -payment.cents);
}

const listStanding = (model) => model.bankEntries.filter(({ payment }) => !payment.isReversed);

export const bankCommands = [
  defineCommand('read a statement', {
    weight: 2,
    input: { item: anyIndex, share: anyOf(100, 100, 40, 150), format: anyFormat, again: anyFormat },
    among: listCustomers,
    async run(model, office, _customer, { item, share, format, again }) {
      const items = (await office.call('GET /api/{tenantId}/open-items')).filter(({ invoiceNumber }) => invoiceNumber);
      if (items.length === 0) return false;
      const { invoiceNumber, balanceEur, customerId } = choose(items, item);
      const entry = uniqueEntry({ cents: takeShare(inCents(balanceEur), share) });
      // In another format, the same payer's same sum on the same day is rightly taken for one that is known.
      if (model.bankEntries.some((known) => known.entry.cents === entry.cents)) return false;
      Object.assign(entry, { purpose: `${invoiceNumber.toLowerCase()} danke`, endToEndId: entry.reference });
      const [{ id, status }] = await upload(office, [entry], format);
      expect(status).toBeOneOf(['booked', 'proposed']);
      if (status === 'proposed') await office.call('POST /api/{tenantId}/bank-entries/{id}/confirm', { id, body: {} });
      expect(await upload(office, [entry], again), 'the same entry again').toMatchObject([{ status: 'duplicate' }]);

      const payments = await office.call('GET /api/{tenantId}/bank-entries/{id}/payments', { id });
      expect(
        payments.reduce((total, { amountEur }) => total + inCents(amountEur), 0),
        'what was booked',
      ).toBe(entry.cents);
      expect(
        payments.map((payment) => payment.customerId),
        'the payer',
      ).toEqual([customerId]);
      const payment = model.addPayment(findCustomer(model, customerId), entry.cents, { id: payments[0].id });
      model.bankEntries.push({ id, entry, payment });
    },
  }),
  defineCommand('take an entry back', {
    input: { isReturn: anyOf(true, false) },
    among: listStanding,
    async run(model, office, { id, entry, payment }, { isReturn }) {
      if (payment.customer.isErased) return false;
      const back = uniqueEntry({
        purpose: 'Rückgabe',
        endToEndId: entry.endToEndId,
        cents: -entry.cents - 300,
        isReturn,
      });
      const isDone = isReturn
        ? (await upload(office, [back]))[0].status === 'booked'
        : await unlessRefused(
            'bank.notPossible',
            unlessRefused(
              'payment.notReversible',
              office.call('POST /api/{tenantId}/bank-entries/{id}/reopen', { id }),
            ),
          );
      if (isDone) return reverse(model, payment);
      const hasErased = model.bookings.some(({ isErased }) => isErased);
      expect(hasMoneyLeft(model, payment.customer) || hasErased, 'a reason why the payment stands').toBe(true);
    },
  }),
  defineCommand('send a debit', {
    input: { cents: anyCents },
    among: listCustomers,
    async run(model, office, customer, { cents }) {
      await saveAccount(office, customer, { mandateDate: today() });
      await addCharge(model, office, customer, null, { kind: 'extra', cents, taxRate: 19 });
      await office.call('POST /api/{tenantId}/documents/collective', { body: { customerIds: [customer.id] } });
      const body = { kind: 'debit', date: addDays(today(), 14) };
      const makeRun = () => unlessRefused('bank.notPossible', office.call('POST /api/{tenantId}/sepa-runs', { body }));
      const run = await makeRun();
      expect(await makeRun(), 'a second run').toBe(null);
      // With a mandate, the booking of a guest would stay a request.
      await saveAccount(office, customer);
      for (const { id, amountEur } of run ? await readOrders(office, run) : [])
        model.debits.push({ id, customer, cents: inCents(amountEur) });
    },
  }),
  defineCommand('have a debit executed', {
    input: { format: anyFormat },
    among: (model) => model.debits,
    async run(model, office, debit, { format }) {
      const { id, customer, cents } = debit;
      expect(await upload(office, [{ cents, purpose: id, endToEndId: id }], format)).toMatchObject([
        { status: 'booked' },
      ]);
      model.debits = model.debits.filter((other) => other !== debit);
      model.addPayment(customer, cents);
    },
  }),
  defineCommand('send refunds', {
    input: { isDiscarded: anyOf(false, false, true) },
    among: listCustomers,
    async run(model, office, _customer, { isDiscarded }) {
      for (const customer of model.listCustomers()) await saveAccount(office, customer);
      const run = await unlessRefused(
        'bank.notPossible',
        office.call('POST /api/{tenantId}/sepa-runs', { body: { kind: 'refund' } }),
      );
      if (!run) return false;
      for (const { customerId, amountEur } of await readOrders(office, run)) {
        const refund = model.addPayment(findCustomer(model, customerId), -inCents(amountEur));
        if (isDiscarded) reverse(model, refund);
      }
      await office.call(`POST /api/{tenantId}/sepa-runs/{id}/${isDiscarded ? 'discard' : 'execute'}`, { id: run.id });
    },
  }),
];
