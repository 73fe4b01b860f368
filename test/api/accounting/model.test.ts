import fc from 'fast-check';
import { createConnection } from 'mysql2/promise';
import { afterAll, expect, test } from 'vitest';
import { startAudit } from '#test/support/model/audit.ts';
import { bankCommands } from '#test/support/model/bank-commands.ts';
import { bookingCommands } from '#test/support/model/booking-commands.ts';
import { boxOfficeCommands } from '#test/support/model/box-office-commands.ts';
import { shuffleCommands } from '#test/support/model/command.ts';
import { customerCommands } from '#test/support/model/customer-commands.ts';
import { handoverCommands } from '#test/support/model/handover-commands.ts';
import { moneyCommands, pay } from '#test/support/model/money-commands.ts';
import { openOffice } from '#test/support/model/office.ts';
import { seasonCommands } from '#test/support/model/season-commands.ts';
import { findBlindRules } from '#test/support/model/spoiling.ts';
import { startTestServer } from '#test/support/server.ts';

const { MODEL_SEED = '1', MODEL_RUNS } = process.env;
const numRuns = Number(MODEL_RUNS ?? 3);

// Mails and PDFs change no amount, and would take most of the time.
const server = await startTestServer({}, { runsJobs: false });
const connection = await createConnection(server.environment.DATABASE_URL);
afterAll(() => connection.end());

const commands = [
  ...bookingCommands,
  ...seasonCommands,
  ...moneyCommands,
  ...bankCommands,
  ...customerCommands,
  ...handoverCommands,
  ...boxOfficeCommands,
];

test(
  'whatever is done in whatever order, the balances are as predicted and the books keep their rules',
  { timeout: numRuns * 120_000 },
  async () => {
    const done = new Set();
    async function setUp() {
      const { model, office } = await openOffice(server);
      const audit = startAudit(model, office, connection);
      return { model, real: { office, finishStep: (name) => audit().then(() => done.add(name)) } };
    }
    await fc.assert(
      fc.asyncProperty(shuffleCommands(commands), (sequence) => fc.asyncModelRun(setUp, sequence)),
      // Shortening a sequence that fails takes minutes, so only a long run does it.
      { seed: Number(MODEL_SEED), numRuns, unbiased: true, endOnFailure: !MODEL_RUNS, includeErrorInReport: true },
    );
    expect(
      commands.map(({ name }) => name).filter((name) => !done.has(name)),
      'commands that never ran',
    ).toEqual([]);
  },
);

test('the checks refuse spoilt books, a wrong export and a wrong balance', async () => {
  const { model, office } = await openOffice(server);
  const [customer] = model.customers;
  const { id } = await office.tenant.book(office.offers.hall, { customerId: customer.id, isCommitted: true });
  model.bookings.push({ id, customer, state: 'confirmed', room: 'hall', hours: 2 });
  await pay(model, office, customer, 1000, { bookingIds: [id] });
  const audit = startAudit(model, office, connection);
  await audit();

  expect(await findBlindRules(connection, office.tenant.id)).toEqual([]);

  const misbook = async (name) => (await office.readExport(name)).replaceAll('4240.hall', '4240.room');
  await expect(startAudit(model, { ...office, readExport: misbook }, connection)()).rejects.toThrow('exports: ');
  model.bookings[0].hours = 3;
  await expect(audit()).rejects.toThrow(`the balance of ${customer.id}`);
});
