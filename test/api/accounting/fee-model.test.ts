import fc from 'fast-check';
import { createConnection } from 'mysql2/promise';
import { afterAll, expect, test } from 'vitest';
import { startAudit } from '#test/support/model/audit.ts';
import { shuffleCommands } from '#test/support/model/command.ts';
import { customerCommands } from '#test/support/model/customer-commands.ts';
import { addSchedule, feeCommands } from '#test/support/model/fee-commands.ts';
import { moneyCommands } from '#test/support/model/money-commands.ts';
import { openOffice } from '#test/support/model/office.ts';
import { startTestServer } from '#test/support/server.ts';

const { MODEL_SEED = '1', MODEL_RUNS } = process.env;
const numRuns = Number(MODEL_RUNS ?? 2);

const server = await startTestServer({}, { runsJobs: false });
const connection = await createConnection(server.environment.DATABASE_URL);
afterAll(() => connection.end());

// Every booking here has a deposit, which a refund or a final statement would end by an amount that only the allocations know.
const others = [...moneyCommands, ...customerCommands].filter(
  ({ name }) => !['refund a booking', 'settle a letting', 'erase'].includes(name),
);

test(
  'under a fee schedule too, the balances are as predicted and the books keep their rules',
  { timeout: numRuns * 120_000 },
  async () => {
    const done = new Set();
    async function setUp() {
      const { model, office } = await openOffice(server);
      await addSchedule(model, office, 1190);
      const audit = startAudit(model, office, connection);
      return { model, real: { office, finishStep: (name) => audit().then(() => done.add(name)) } };
    }
    await fc.assert(
      fc.asyncProperty(shuffleCommands([...feeCommands, ...others]), (sequence) => fc.asyncModelRun(setUp, sequence)),
      { seed: Number(MODEL_SEED), numRuns, unbiased: true, endOnFailure: !MODEL_RUNS, includeErrorInReport: true },
    );
    expect([...done]).toEqual(expect.arrayContaining(feeCommands.map(({ name }) => name)));
  },
);
