import { existsSync, readFileSync, rmSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import type { JSONReport, JSONReportSuite } from '@playwright/test/reporter';
import { Option, program } from 'commander';
import type { JsonTestResults } from 'vitest/node';
import { packageRoot } from '#backend/platform/package-info.ts';
import { build } from '../build.ts';
import { checks } from '../checks.ts';
import { provideElectronRuntime } from '../electron-runtime.ts';
import { succeeds, tool, type Command } from '../processes.ts';
import { provideTestPrograms } from '../system-packages.ts';

interface Tally {
  passed: number;
  failed: number;
  /** Repeated in the summary, since the end of a long log is often all that is seen. */
  causes?: string[];
  seconds?: number;
}

interface Options {
  check?: boolean;
  engines?: string[];
  browserEngine?: string;
}

type Variables = Record<string, string | undefined>;

const ENGINES = ['mysql', 'mariadb'];

/** Beside the browser tests no core is idle, and each further worker loads and warms up the server again. */
const SIDE_BY_SIDE_WORKERS = Math.min(availableParallelism(), 4);

const reportFiles = {
  vitest: join(packageRoot, '.cache', 'vitest-report.json'),
  playwright: join(packageRoot, '.cache', 'playwright-report.json'),
};
const tallies = new Map<string, Tally>();

function single(hasPassed: boolean): Tally {
  return { passed: Number(hasPassed), failed: Number(!hasPassed) };
}

/** A runner that fails outside of any test, in a set-up or by a crash, counts as one failure. */
async function runTests<Report>(
  command: Command,
  env: Variables,
  reportFile: string,
  count: (report: Report) => Tally,
): Promise<Tally> {
  rmSync(reportFile, { force: true });
  const hasPassed = await succeeds(command, { env });
  if (!existsSync(reportFile)) return single(false);
  const tally = count(JSON.parse(readFileSync(reportFile, 'utf8')) as Report);
  return { ...tally, failed: Math.max(tally.failed, Number(!hasPassed)) };
}

const causeOf = (title: string, message = ''): string =>
  `${title}: ${stripVTControlCharacters(message).replace(/\s+/g, ' ').slice(0, 400)}`;

const causesIn = ({ specs, suites = [] }: JSONReportSuite): string[] => [
  ...specs.filter(({ ok }) => !ok).map(({ title, tests }) => causeOf(title, tests[0]?.results[0]?.error?.message)),
  ...suites.flatMap(causesIn),
];

function runVitest(projects: string[], env: Variables, options: string[] = []): Promise<Tally> {
  const reporters = ['--reporter=default', '--reporter=json', `--outputFile.json=${reportFiles.vitest}`];
  return runTests<JsonTestResults>(
    tool('vitest', 'run', ...projects.map((name) => `--project=${name}`), ...options, ...reporters),
    env,
    reportFiles.vitest,
    (report) => ({
      passed: report.numPassedTests,
      failed: report.numFailedTests,
      causes: report.testResults
        .flatMap(({ assertionResults }) => assertionResults)
        .filter(({ status }) => status === 'failed')
        .map(({ title, failureMessages }) => causeOf(title, failureMessages?.[0])),
    }),
  );
}

function runPlaywright(env: Variables): Promise<Tally> {
  const command = tool('playwright', 'test', '--reporter=list,json');
  // Always a screen of its own, so that the keys which the tests press never reach the developer's windows.
  const screen: Command = ['xvfb-run', '--auto-servernum', '--server-args=-screen 0 1600x1000x24', ...command];
  return runTests<JSONReport>(
    process.platform === 'linux' ? screen : command,
    { ...env, PLAYWRIGHT_JSON_OUTPUT_FILE: reportFiles.playwright },
    reportFiles.playwright,
    ({ stats, suites }) => ({
      passed: stats.expected,
      failed: stats.unexpected + stats.flaky,
      causes: suites.flatMap(causesIn),
    }),
  );
}

const secondsSince = (start: number): number => Math.round((performance.now() - start) / 1000);

async function runStage(name: string, run: () => Promise<Tally>): Promise<void> {
  const start = performance.now();
  const tally = await run();
  tallies.set(name, { ...tally, seconds: secondsSince(start) });
}

/** Stands in the summary with its time, but counts as no test. */
async function runSetUp(name: string, provide: () => Promise<unknown>): Promise<void> {
  const start = performance.now();
  await provide();
  tallies.set(name, { passed: 0, failed: 0, seconds: secondsSince(start) });
}

async function runChecks(): Promise<void> {
  for (const [name, command] of Object.entries(checks))
    await runStage(name, async () => single(await succeeds(command)));
}

async function runAll({ check, engines = [], browserEngine = engines[0] }: Options): Promise<void> {
  const on = (engine?: string): Variables => (engine ? { TEST_DATABASE_URL: '', TEST_DATABASE_ENGINE: engine } : {});
  const [first, ...others] = engines;
  const setUp = Promise.all([
    runSetUp('programs', provideTestPrograms),
    runSetUp('Electron', provideElectronRuntime),
    runSetUp('build', build),
  ]);
  // The checks have the cores while the set-up downloads and the first database is made.
  const checking = check && runChecks();
  // Side by side, each uses the cores while the other waits for a page, a mail or its last file.
  const runBoth = (): Promise<unknown> =>
    Promise.all([
      runStage('unit and API', () => runVitest(['unit', 'api'], on(first), [`--maxWorkers=${SIDE_BY_SIDE_WORKERS}`])),
      runStage('browser and desktop', () => runPlaywright(on(browserEngine))),
    ]);
  await setUp.then(runBoth).finally(() => checking);
  for (const engine of others) await runStage(`API on ${engine}`, () => runVitest(['api'], on(engine)));
}

function printSummary(): void {
  const total = { passed: 0, failed: 0 };
  console.log();
  for (const [name, { passed, failed, causes = [], seconds }] of tallies) {
    const figures = [passed + failed > 0 && `${passed} of ${passed + failed}`, seconds !== undefined && `${seconds} s`];
    console.log(`${failed > 0 ? 'FAIL' : 'ok  '} ${name} (${figures.filter(Boolean).join(', ')})`);
    for (const cause of causes.slice(0, 5)) console.log(`     ${cause}`);
    total.passed += passed;
    total.failed += failed;
  }
  console.log(`${total.passed} passed, ${total.failed} failed`);
  process.exitCode = Number(total.failed > 0);
}

program
  .name('npm test --')
  .description('Installs what the tests need and runs them all.')
  .option('--check', 'check format, types and lint as well')
  .addOption(new Option('--engines <engines...>', 'run the API tests on each of these').choices(ENGINES))
  .addOption(new Option('--browser-engine <engine>', 'run the browser and desktop tests on this').choices(ENGINES))
  .parse();

await runAll(program.opts()).catch((error: Error) => {
  console.error(error.message);
  tallies.set('set-up', single(false));
});
printSummary();
