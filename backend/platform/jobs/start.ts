import { setMaxListeners } from 'node:events';
import type { Services } from '../services.ts';
import type { OutboxJob } from './outbox.ts';
import { repeat, type TimedJob } from './timed.ts';
import { workOffOutbox } from './worker.ts';

/** Starts all background work. Stopping waits for what is running. */
export function startJobs(
  services: Services,
  outboxJobs: readonly OutboxJob<never>[],
  timedJobs: readonly TimedJob[],
): { stop(): Promise<void> } {
  const outbox: TimedJob = {
    name: 'outbox',
    everyMs: 250,
    reachesOutside: true,
    // In a rush it rests between its batches, and catches up afterwards.
    run: async () => (await workOffOutbox(services, outboxJobs)) && !services.traffic.isHeavy,
  };
  const jobs = [outbox, ...timedJobs];
  const stopping = new AbortController();
  setMaxListeners(jobs.length + 1, stopping.signal);
  const running = jobs.map((job) => repeat(services, job, stopping.signal));
  return {
    async stop(): Promise<void> {
      stopping.abort();
      await Promise.all(running);
    },
  };
}
