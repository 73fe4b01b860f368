import { succeeds, tool } from '../processes.ts';
import { provideTestPrograms } from '../system-packages.ts';

await provideTestPrograms();
const command = tool('playwright', 'test', '--config', 'test/pictures', ...process.argv.slice(2));
process.exitCode = Number(!(await succeeds(command)));
