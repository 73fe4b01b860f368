import { setMaxListeners } from 'node:events';
import { dropExpiredSessions } from '#backend/features/auth/jobs.ts';
import { mailCaretakerSheets } from '../features/caretaker/mails.ts';
import { postponedDocumentsJob } from '../features/documents/consequence.ts';
import { renewPublicHolidays } from '../features/holidays/job.ts';
import { dropExpiredCounters } from '../features/limits/counters.ts';
import { dropExpiredLinks, sealedMailJob } from '../features/links/jobs.ts';
import { lockerJob } from '../features/lockers/job.ts';
import { tidyMailFiles } from '../features/mail/files.ts';
import { mailJob } from '../features/mail/job.ts';
import { checkOnlinePayments, lapseHolds } from '../features/online-payments/jobs.ts';
import { reportUndelivered } from '../features/outbox/notice.ts';
import { enforceRetention } from '../features/privacy/retention.ts';
import { dropExpiredAnswers } from '../features/repeats/store.ts';
import { recheckGrants } from '../features/sso/grants.ts';
import type { Services } from '../services.ts';
import type { OutboxJob } from './outbox.ts';
import { repeat, type TimedJob } from './timed.ts';
import { workOffOutbox } from './worker.ts';

const outboxJobs: OutboxJob<never>[] = [mailJob, sealedMailJob, lockerJob, postponedDocumentsJob];

const timedJobs: TimedJob[] = [
  {
    name: 'outbox',
    everyMs: 250,
    reachesOutside: true,
    // In a rush it rests between its batches, and catches up afterwards.
    run: async (services) => (await workOffOutbox(services, outboxJobs)) && !services.traffic.isHeavy,
  },
  dropExpiredSessions,
  dropExpiredLinks,
  dropExpiredAnswers,
  tidyMailFiles,
  reportUndelivered,
  mailCaretakerSheets,
  renewPublicHolidays,
  checkOnlinePayments,
  lapseHolds,
  dropExpiredCounters,
  recheckGrants,
  enforceRetention,
];

/** Starts all background work. Stopping waits for what is running. */
export function startJobs(services: Services): { stop(): Promise<void> } {
  const stopping = new AbortController();
  setMaxListeners(timedJobs.length + 1, stopping.signal);
  const running = timedJobs.map((job) => repeat(services, job, stopping.signal));
  return {
    async stop(): Promise<void> {
      stopping.abort();
      await Promise.all(running);
    },
  };
}
