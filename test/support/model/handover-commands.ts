/** The treasury takes over batches at any moment, and reports payments by their Kassenzeichen. */

import { parse } from 'csv-parse/sync';
import { expect } from 'vitest';
import { groupBy, sum } from './books.ts';
import { anyCents, anyIndex, choose, defineCommand, unlessRefused } from './command.ts';
import { inCents } from './office.ts';

const readCents = (text) => Number(text.replace(',', ''));

/** Answers whether there was anything to take. */
async function takeBatch(model, office) {
  const { fingerprint, totalEur } = await office.call('GET /api/{tenantId}/handovers/preview');
  const batch = await unlessRefused(
    'handover.nothingPending',
    office.call('POST /api/{tenantId}/handovers', { body: { fingerprint } }),
  );
  if (!batch) return false;
  const file = await office.download(`handovers/${batch.id}/file`);
  const lines = parse(file, { delimiter: ';', columns: true, bom: true }).map((row) => ({
    reference: row.Kassenzeichen,
    customerId: row.Kundennummer,
    cents: readCents(row.Betrag),
  }));
  expect([sum(lines), inCents(batch.totalEur)], 'the sum of a batch').toEqual([inCents(totalEur), inCents(totalEur)]);
  model.handed.push(...lines);
  return true;
}

function findCustomer(model, id) {
  const customer = model.customers.find((candidate) => candidate.id === id);
  return customer.mergedInto ? findCustomer(model, customer.mergedInto.id) : customer;
}

export const handoverCommands = [
  defineCommand('hand over', {
    weight: 2,
    among: (model) => [model],
    async run(model, office) {
      if (!(await takeBatch(model, office))) return false;
      while (await takeBatch(model, office));
      const handed = groupBy(model.handed, ({ customerId }) => findCustomer(model, customerId).id);
      for (const [customerId, cents] of await office.readClaims())
        expect(sum(handed.get(customerId) ?? []), `what the treasury expects from ${customerId}`).toBe(cents);
    },
  }),
  defineCommand("read the treasury's payments, twice", {
    input: { cents: anyCents, line: anyIndex },
    among: (model) => (model.handed.length > 0 ? [model] : []),
    async run(model, office, _record, { cents, line }) {
      const { reference, customerId } = choose(model.handed, line);
      const date = new Date().toLocaleDateString('sv', { timeZone: 'Europe/Berlin' });
      const body = { file: new File([`Kassenzeichen;Betrag;Datum\n${reference};${cents / 100};${date}\n`], 'ist.csv') };
      const read = async () => (await office.call('POST /api/{tenantId}/treasury-payments', { body })).lines[0].status;
      const status = await read();
      expect(['booked', 'recorded', 'known']).toContain(status);
      expect(await read()).toBe('known');
      if (status === 'booked') model.addPayment(findCustomer(model, customerId), cents);
    },
  }),
];
