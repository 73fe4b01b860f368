import { build } from '../build.ts';
import { succeeds } from '../processes.ts';
import { provideTestPrograms } from '../system-packages.ts';

await Promise.all([provideTestPrograms(), build()]);
const bench = [process.execPath, '--import', 'tsx', 'test/bench/run.ts', ...process.argv.slice(2)];
process.exitCode = Number(
  !(await succeeds(['xvfb-run', '--auto-servernum', '--server-args=-screen 0 1600x1000x24', ...bench])),
);
