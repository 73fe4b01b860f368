import { getInstance } from '#backend/people/instance/queries.ts';
import { senderOf } from '#backend/people/tenants/sender.ts';
import { countOf } from '#backend/platform/http/paging.ts';
import { enqueue, outboxTable } from '#backend/platform/jobs/outbox.ts';
import type { TimedJob } from '#backend/platform/jobs/timed.ts';
import { greeting, type MailContent } from '#backend/platform/mail/content.ts';
import { mailJob } from '#backend/platform/mail/job.ts';
import { hasMailServer } from '#backend/platform/mail/sender.ts';
import { installationTable } from '#backend/platform/system/tables.ts';
import { formatCount } from '#common/domain/format.ts';
import { DAY_MS, HOUR_MS, MINUTE_MS } from '#common/domain/time.ts';
import { undelivered } from './queries.ts';

const noticeOf = (to: string, count: number): MailContent => ({
  to,
  subject: `${formatCount(count, 'Nachricht', 'Nachrichten')} nicht zugestellt`,
  blocks: [
    greeting(''),
    { text: 'nicht alles konnte zugestellt werden. Die Liste nennt die Ursachen und erlaubt einen neuen Versuch.' },
    { button: 'Liste öffnen', url: '/admin/instanz/postausgang' },
  ],
});

/** An entry that has failed for this long, such as a mail of a paused account, needs someone to look at it. */
const STUCK_MS = HOUR_MS;

/** Tells the instance's address for system mail of what was given up or is stuck, at most once a day. */
export const reportUndelivered: TimedJob = {
  name: 'undelivered',
  everyMs: 15 * MINUTE_MS,
  reachesOutside: true,
  run: (services) =>
    services.db.transaction(async (db) => {
      const now = Date.now();
      const { settings } = await getInstance(db);
      const { mailAddress } = settings;
      const due = db.shared(installationTable).where('failuresReportedAt', '<=', now - DAY_MS);
      const last = await due.clone().first('failuresReportedAt');
      if (!mailAddress || !last || !hasMailServer(services, senderOf(services, settings, null))) return;
      const fresh = db.shared(outboxTable).where({ state: 'failed' }).where('dueAt', '>', last.failuresReportedAt);
      const stuck = undelivered(db)
        .where({ state: 'pending' })
        .whereBetween('timeCreated', [last.failuresReportedAt - STUCK_MS, now - STUCK_MS])
        // While the instance's own mails are stuck, so would the notice be.
        .whereNotNull('tenantId');
      const count = (await countOf(fresh)) + (await countOf(stuck));
      // Of several servers, only one changes the row.
      if (count > 0 && (await due.update({ failuresReportedAt: now })) > 0) {
        await enqueue(db, mailJob, [{ payload: noticeOf(mailAddress, count) }]);
      }
    }),
};
