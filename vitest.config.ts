import { availableParallelism } from 'node:os';
import { basename } from 'node:path';
import { defineConfig, type Plugin } from 'vitest/config';
import { BaseSequencer, type TestSpecification } from 'vitest/node';
import { shareHiddenClasses } from './resources/scripts/spreads.ts';

// Set before the workers start: the rules speak Europe/Berlin, and must not lean on the machine's zone.
process.env.TZ = 'UTC';

/** A fresh clone knows no times yet, and one of these at the end would leave the other workers idle. */
const SLOW_FILES = new Set([
  'backup',
  'start',
  'model',
  'fee-model',
  'ledger',
  'fuzz',
  'upgrade',
  'outside-database',
  'access',
  'repeats',
]);

class SlowFilesFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]): Promise<TestSpecification[]> {
    const rank = ({ moduleId }: TestSpecification): number => (SLOW_FILES.has(basename(moduleId, '.test.ts')) ? 0 : 1);
    return (await super.sort(files)).sort((one, other) => rank(one) - rank(other));
  }
}

/** The API tests run the server's code as its build has it. */
const quickenSpreads: Plugin = {
  name: 'quicken-spreads',
  enforce: 'post',
  transform: {
    filter: { id: /\/(backend|common)\/.*\.ts$/, code: /\{\s*\.\.\./ },
    handler: (code, id) => ({ code: shareHiddenClasses(code, id), map: null }),
  },
};

const shared = {
  // Loading the server anew for each file would take longer than its tests. So no test may mock a module.
  isolate: false,
  // A worker runs much code a few times each, so inlining and collecting on further threads cost more than they save.
  execArgv: ['--no-turbo-inlining', '--single-threaded-gc', '--min-semi-space-size=64', '--max-semi-space-size=64'],
  // Only against a hang: a test shares two cores with four others.
  testTimeout: 120_000,
  hookTimeout: 180_000,
};

export default defineConfig({
  cacheDir: '.cache/vitest',
  test: {
    // One more than there are cores, since a worker often waits for a database, a mail or another process.
    maxWorkers: Math.min(availableParallelism() + 1, 5),
    sequence: { sequencer: SlowFilesFirst },
    projects: [
      { test: { ...shared, name: 'unit', include: ['test/unit/**/*.test.{ts,tsx}'] } },
      {
        plugins: [quickenSpreads],
        test: {
          ...shared,
          name: 'api',
          include: ['test/api/**/*.test.ts'],
          globalSetup: 'test/support/global-setup.ts',
        },
      },
    ],
  },
});
