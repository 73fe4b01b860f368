import { fork, type ChildProcess, type ForkOptions } from 'node:child_process';
import { basename, join } from 'node:path';
import { packageRoot } from './package-info.ts';

const runsFromSource = import.meta.url.endsWith('.ts');

/** Starts a `*.child.ts` program, named by its path below `backend/`. The build makes each an entry of its own. */
export function forkChild(path: `${string}.child.ts`, args: string[] = [], options: ForkOptions = {}): ChildProcess {
  const script = runsFromSource
    ? join(packageRoot, 'backend', path)
    : join(packageRoot, 'dist', 'server', `${basename(path, '.ts')}.js`);
  const execArgv = [...(runsFromSource ? ['--import', 'tsx'] : []), ...(options.execArgv ?? [])];
  return fork(script, args, { cwd: packageRoot, ...options, execArgv });
}
