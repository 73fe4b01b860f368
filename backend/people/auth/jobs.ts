import type { TimedJob } from '#backend/platform/jobs/timed.ts';
import { HOUR_MS } from '#common/domain/time.ts';
import { sessionsTable } from './sessions.ts';

export const dropExpiredSessions: TimedJob = {
  name: 'sessions',
  everyMs: HOUR_MS,
  async run({ db }): Promise<void> {
    await db.shared(sessionsTable).where('expiresAt', '<=', Date.now()).delete();
  },
};
