import { setTimeout as sleep } from 'node:timers/promises';
import type { Services } from '../services.ts';
import { isPaused } from '../system/pause.ts';

/** Work that every server repeats, so it must be safe when several do it at once. */
export interface TimedJob {
  name: string;
  everyMs: number;
  /** Set if it calls an outside service or issues documents: it then rests during the pause after a restore. */
  reachesOutside?: true;
  /** Answers true if more is waiting, and then runs again at once. One that takes long ends early on `shutdown`. */
  run(services: Services, shutdown?: AbortSignal): Promise<boolean | void>;
}

const PAUSE_AFTER_FAILURE_MS = 2000;

/** Repeats a job until the signal, and ends when the last run has. */
export async function repeat(services: Services, job: TimedJob, signal: AbortSignal): Promise<void> {
  while (!signal.aborted) {
    let pause = job.everyMs;
    try {
      const isResting = job.reachesOutside && (await isPaused(services.db));
      if (!isResting && (await job.run(services, signal))) continue;
    } catch (error) {
      services.log.error({ err: error, job: job.name }, 'timed job failed');
      pause = Math.max(pause, PAUSE_AFTER_FAILURE_MS);
    }
    await sleep(pause, undefined, { signal }).catch(() => {});
  }
}
