import { setMaxListeners } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Services } from '../services.ts';
import type { OutboxJob } from './outbox.ts';
import { repeat, type TimedJob } from './timed.ts';
import { startBatch, type Batch } from './worker.ts';

/** Mails and their PDFs would take a whole core from those who wait for an answer. An urgent one still leaves within five seconds. */
const LONGEST_REST_MS = 3000;
const REST_STEP_MS = 250;

async function giveWay({ traffic }: Services): Promise<void> {
  for (let rested = 0; traffic.isHeavy && rested < LONGEST_REST_MS; rested += REST_STEP_MS) await sleep(REST_STEP_MS);
}

/** Starts all background work. Stopping waits for what is running. */
export function startJobs(
  services: Services,
  outboxJobs: readonly OutboxJob<never>[],
  timedJobs: readonly TimedJob[],
): { stop(): Promise<void> } {
  let latest: Batch | null = null;
  const outbox: TimedJob = {
    name: 'outbox',
    everyMs: 250,
    reachesOutside: true,
    // Two batches overlap, so that the next PDFs are typeset while the last mails leave.
    async run() {
      const previous = latest;
      latest = await startBatch(services, outboxJobs);
      await previous?.ended;
      if (latest) await giveWay(services);
      return Boolean(previous ?? latest);
    },
  };
  const jobs = [outbox, ...timedJobs];
  const stopping = new AbortController();
  setMaxListeners(jobs.length + 1, stopping.signal);
  const running = jobs.map((job) => repeat(services, job, stopping.signal));
  return {
    async stop(): Promise<void> {
      stopping.abort();
      await Promise.all(running);
      await latest?.ended;
    },
  };
}
