import { setMaxListeners } from 'node:events';
import { postponedDocumentsJob } from '#backend/accounting/documents/consequence.ts';
import { lockerJob } from '#backend/booking/lockers/job.ts';
import { checkOnlinePayments, lapseHolds } from '#backend/booking/online-payments/jobs.ts';
import { renewPublicHolidays } from '#backend/offers/holidays/job.ts';
import { mailCaretakerSheets } from '#backend/office/caretaker/mails.ts';
import { enforceRetention } from '#backend/office/privacy/retention.ts';
import { dropExpiredSessions } from '#backend/people/auth/jobs.ts';
import { recheckGrants } from '#backend/people/sso/grants.ts';
import { dropExpiredCounters } from '../limits/counters.ts';
import { dropExpiredLinks, sealedMailJob } from '../links/jobs.ts';
import { tidyMailFiles } from '../mail/files.ts';
import { mailJob } from '../mail/job.ts';
import { reportUndelivered } from '../outbox/notice.ts';
import { dropExpiredAnswers } from '../repeats/store.ts';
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
