import { fork } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';

/** Runs `work` while a visitor keeps opening an offer. `waits` are the milliseconds that each of these requests took. */
export async function probe({ tenantUrl, offers }, work) {
  const child = fork(new URL('prober.ts', import.meta.url), [`${tenantUrl}/bookables/public/${offers[0].id}`], {
    execArgv: ['--import', 'tsx'],
  });
  const failure = new AbortController();
  child.once('exit', () => failure.abort(new Error('A request beside the work has failed.')));
  const hear = async () => (await once(child, 'message', { signal: failure.signal }))[0];
  try {
    await hear();
    const result = await work();
    // The last request may still be under way.
    await sleep(100);
    child.send('report', () => {});
    return { result, waits: await hear() };
  } finally {
    child.kill();
  }
}
