import type { TenantDb } from '#backend/platform/db/db.ts';
import { fromJson } from '#backend/platform/db/table.ts';
import { enqueue } from '#backend/platform/jobs/outbox.ts';
import type { TimedJob } from '#backend/platform/jobs/timed.ts';
import { greeting, type MailBlock } from '#backend/platform/mail/content.ts';
import { mailJob } from '#backend/platform/mail/job.ts';
import type { SheetDay } from '#common/api/office/caretaker.ts';
import { formatDay } from '#common/domain/format.ts';
import { addDays, instantAt, localDateOf, MINUTE_MS, mondayOf } from '#common/domain/time.ts';
import { sheetOf } from './sheet.ts';
import { caretakerMailsTable, type CaretakerMailRow } from './tables.ts';

/** The next time that the town's clocks show `sendTime`. */
export function nextTurnOf(sendTime: string, now: number): number {
  const today = localDateOf(now);
  return instantAt(instantAt(today, sendTime) > now ? today : addDays(today, 1), sendTime);
}

function blocksOf({ date, entries }: SheetDay): MailBlock[] {
  if (entries.length === 0) return [{ text: `${formatDay(date)}: keine Belegung` }];
  const facts = entries.map(({ times, place, who, phone, note }): [string, string] => [
    times,
    [place, who, phone && `Tel. ${phone}`, note].filter(Boolean).join('\n'),
  ]);
  return [{ text: formatDay(date) }, { facts }];
}

/** An empty day is mailed too, so that silence never has to be read as "nobody comes". */
export async function queueSheet(db: TenantDb, recipient: CaretakerMailRow, now: number): Promise<void> {
  const today = localDateOf(now);
  const last = recipient.span === 'week' ? addDays(mondayOf(today), 6) : today;
  const days = await sheetOf(db, fromJson(recipient.bookableIds), today, last);
  const subject = `Hausmeisterplan für ${formatDay(today)}${last === today ? '' : ` bis ${formatDay(last)}`}`;
  const blocks = [greeting(''), { text: 'hier ist die Belegung nach dem jetzigen Stand.' }, ...days.flatMap(blocksOf)];
  await enqueue(db, mailJob, [{ payload: { to: recipient.mail, subject, blocks } }]);
}

/** Whichever server moves the turn on also queues the mail, in the same transaction; the others find it moved. */
const takeTurn = (outer: TenantDb, recipient: CaretakerMailRow, now: number): Promise<void> =>
  outer.transaction(async (db) => {
    const { pk, version, sendTime } = recipient;
    const nextAt = nextTurnOf(sendTime, now);
    const isOurs = await db
      .from(caretakerMailsTable)
      .where({ pk, version, nextAt: recipient.nextAt })
      .update({ nextAt });
    // A turn missed on an earlier day is not made up for if today's is still to come.
    if (isOurs && localDateOf(nextAt) !== localDateOf(now)) await queueSheet(db, recipient, now);
  });

export const mailCaretakerSheets: TimedJob = {
  name: 'caretaker',
  everyMs: MINUTE_MS,
  reachesOutside: true,
  async run({ db }): Promise<void> {
    const now = Date.now();
    const due = await db.acrossTenants(caretakerMailsTable).where('nextAt', '<=', now).orderBy('nextAt');
    for (const recipient of due) await takeTurn(db.forTenant(recipient.tenantId), recipient, now);
  },
};
