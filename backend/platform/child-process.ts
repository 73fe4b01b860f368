import { fork, type ChildProcess, type ForkOptions } from 'node:child_process';
import { basename, join } from 'node:path';
import pLimit from 'p-limit';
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

/** A start costs as much as a dozen orders, and a clerk's next one often follows within a minute. */
const IDLE_MS = 60_000;

/**
 * A child that answers one order at a time, and ends when it has been idle for a while. The answer is null if it has run out
 * of time or memory.
 */
export function createWorker<Order extends object, Answer extends object>(
  path: `${string}.child.ts`,
  { heapMb, timeLimitMs }: { heapMb: number; timeLimitMs: number },
): (order: Order) => Promise<Answer | null> {
  let child: ChildProcess | undefined;
  let idleTimer: NodeJS.Timeout | undefined;
  const inTurn = pLimit(1);

  function startChild(): ChildProcess {
    const started = forkChild(path, [], {
      serialization: 'advanced',
      execArgv: [`--max-old-space-size=${heapMb}`],
      // A library may quote the order in a warning, and orders hold personal data.
      stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
    });
    // It must not keep the server alive; it ends when its channel closes.
    started.unref();
    started.channel?.unref();
    return started.on('error', () => started.kill('SIGKILL'));
  }

  function stopChild(): void {
    child?.kill('SIGKILL');
    child = undefined;
  }

  function ask(order: Order): Promise<Answer | null> {
    clearTimeout(idleTimer);
    const worker = child?.connected ? child : (child = startChild());
    return new Promise((resolve) => {
      const limit = setTimeout(stopChild, timeLimitMs);
      const onExit = (): void => settle(null);
      function settle(answer: Answer | null): void {
        clearTimeout(limit);
        worker.off('message', settle).off('exit', onExit);
        idleTimer = setTimeout(stopChild, IDLE_MS).unref();
        resolve(answer);
      }
      worker.on('message', settle).on('exit', onExit).send(order);
    });
  }

  return (order) => inTurn(ask, order);
}
