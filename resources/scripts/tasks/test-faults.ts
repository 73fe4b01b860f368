import { build } from '../build.ts';
import { succeeds } from '../processes.ts';

await build(['server']);
const hasPassed = await succeeds([process.execPath, '--import', 'tsx', 'test/faults/run.ts', ...process.argv.slice(2)]);
process.exitCode = Number(!hasPassed);
