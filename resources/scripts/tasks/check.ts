import { checks } from '../checks.ts';
import { succeeds } from '../processes.ts';

for (const [name, command] of Object.entries(checks)) {
  const hasPassed = await succeeds(command);
  console.log(`${name}: ${hasPassed ? 'passed' : 'FAILED'}`);
  if (!hasPassed) process.exitCode = 1;
}
