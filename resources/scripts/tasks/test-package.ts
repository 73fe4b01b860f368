import { succeeds, tool } from '../processes.ts';
import { provideTestPrograms } from '../system-packages.ts';

await provideTestPrograms();
const tests = tool('playwright', 'test', '--config', 'test/package/playwright.config.ts');
process.exitCode = Number(
  !(await succeeds(['xvfb-run', '--auto-servernum', '--server-args=-screen 0 1600x1000x24', ...tests])),
);
