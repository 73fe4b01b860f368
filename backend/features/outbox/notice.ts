import { countOf } from '#backend/http/paging.ts';
import { enqueue, outboxTable } from '#backend/jobs/outbox.ts';
import type { TimedJob } from '#backend/jobs/timed.ts';
import { formatCount } from '#common/domain/format.ts';
import { DAY_MS, MINUTE_MS } from '#common/domain/time.ts';
import { getInstance } from '../instance/queries.ts';
import { greeting, type MailContent } from '../mail/content.ts';
import { mailJob } from '../mail/job.ts';
import { installationTable } from '../system/tables.ts';

const noticeOf = (to: string, count: number): MailContent => ({
  to,
  subject: `${formatCount(count, 'Nachricht', 'Nachrichten')} nicht zugestellt`,
  blocks: [
    greeting(''),
    { text: 'nicht alles konnte zugestellt werden. Die Liste nennt die Ursachen und erlaubt einen neuen Versuch.' },
    { button: 'Liste öffnen', url: '/admin/instanz/postausgang' },
  ],
});

/** Tells the instance's address for system mail of new failures, at most once a day. */
export const reportUndelivered: TimedJob = {
  name: 'undelivered',
  everyMs: 15 * MINUTE_MS,
  reachesOutside: true,
  run: (services) =>
    services.db.transaction(async (db) => {
      const now = Date.now();
      const { mailAddress } = (await getInstance(db)).settings;
      const due = db.shared(installationTable).where('failuresReportedAt', '<=', now - DAY_MS);
      const last = await due.clone().first('failuresReportedAt');
      if (!mailAddress || !last) return;
      const fresh = db.shared(outboxTable).where({ state: 'failed' }).where('dueAt', '>', last.failuresReportedAt);
      const count = await countOf(fresh);
      // Of several servers, only one changes the row.
      if (count > 0 && (await due.update({ failuresReportedAt: now })) > 0) {
        await enqueue(db, mailJob, [{ payload: noticeOf(mailAddress, count) }]);
      }
    }),
};
