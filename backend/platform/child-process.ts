import { fork, type ChildProcess, type ForkOptions } from 'node:child_process';
import { basename, join } from 'node:path';
import { packageRoot } from './package-info.ts';

/** Under tsx, as in development, the children run from their source too. Built, they start four times as fast. */
const runsFromSource = process.execArgv.includes('tsx');

/** Starts a `*.child.ts` program, named by its path below `backend/`. The build makes each an entry of its own. */
export function forkChild(path: `${string}.child.ts`, args: string[] = [], options: ForkOptions = {}): ChildProcess {
  const script = runsFromSource
    ? join(packageRoot, 'backend', path)
    : join(packageRoot, 'dist', 'server', `${basename(path, '.ts')}.js`);
  const execArgv = [...(runsFromSource ? ['--import', 'tsx'] : []), ...(options.execArgv ?? [])];
  return fork(script, args, { cwd: packageRoot, ...options, execArgv });
}
