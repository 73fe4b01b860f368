import { uniq } from 'es-toolkit';
import { getInstance } from '#backend/people/instance/queries.ts';
import { tenantOfRow } from '#backend/people/tenants/queries.ts';
import { senderOf } from '#backend/people/tenants/sender.ts';
import { tenantsTable } from '#backend/people/tenants/tables.ts';
import { inTransaction, type Context } from '#backend/platform/context.ts';
import type { Query } from '#backend/platform/db/db.ts';
import type { HistoryAction } from '#backend/platform/history/actions.ts';
import { recordHistory } from '#backend/platform/history/commands.ts';
import { dropEntries, restartEntries, type OutboxRow } from '#backend/platform/jobs/outbox.ts';
import { sealedMailJob } from '#backend/platform/links/jobs.ts';
import { dropOrphanedMailFiles } from '#backend/platform/mail/files.ts';
import { mailJob } from '#backend/platform/mail/job.ts';
import { endPauses, identifyAccount } from '#backend/platform/mail/pauses.ts';
import { formatCount } from '#common/domain/format.ts';
import { notFound } from '#common/errors.ts';

const MAIL_KINDS = [mailJob.kind, sealedMailJob.kind];

/** The entries that someone may handle. */
type Reach<C> = (context: C) => Query<OutboxRow>;

async function lockEntries(rows: Query<OutboxRow>, ids: number[]): Promise<OutboxRow[]> {
  const entries = await rows.whereIn('pk', ids).forUpdate();
  if (entries.length === 0) throw notFound('Der Eintrag ist inzwischen zugestellt, verworfen oder wird noch versucht.');
  return entries;
}

const record = (context: Context, action: HistoryAction, count: number): Promise<void> =>
  recordHistory(context, [{ action, subjectId: '', note: formatCount(count, 'Eintrag', 'Einträge') }]);

/** Whoever asks for another try has mended something, so the accounts of these mails need not rest any longer. */
async function resumeAccounts({ db, services }: Context, entries: readonly OutboxRow[]): Promise<void> {
  const mails = entries.filter(({ kind }) => MAIL_KINDS.includes(kind));
  const tenantIds = uniq(mails.flatMap(({ tenantId }) => tenantId ?? []));
  const tenants = (await db.shared(tenantsTable).whereIn('id', tenantIds)).map(tenantOfRow);
  const { settings } = await getInstance(db);
  const senders = [...tenants, ...(mails.some(({ tenantId }) => tenantId === null) ? [null] : [])];
  await endPauses(
    db,
    senders.map((tenant) => identifyAccount(services, senderOf(services, settings, tenant))),
  );
}

/** An entry that is running just now is left to it, or it would go out twice. */
export const retryEntries = <C extends Context>(outer: C, reach: Reach<C>, ids: number[]): Promise<void> =>
  inTransaction(outer, async (context) => {
    const entries = await lockEntries(reach(context), ids);
    await resumeAccounts(context, entries);
    const resting = entries.filter(({ lease }) => lease === null).map(({ pk }) => pk);
    if (resting.length === 0) return;
    await restartEntries(context.db, resting);
    await record(context, 'outbox.retried', resting.length);
  });

export async function discardEntries<C extends Context>(outer: C, reach: Reach<C>, ids: number[]): Promise<void> {
  await inTransaction(outer, async (context) => {
    // A waiting mail may be what keeps pausing its account. A waiting call must still be made.
    const idle = reach(context)
      .whereNull('lease')
      .where((rows) => void rows.where({ state: 'failed' }).orWhereIn('kind', MAIL_KINDS));
    const pks = (await lockEntries(idle, ids)).map(({ pk }) => pk);
    await dropEntries(context.db, pks);
    await record(context, 'outbox.discarded', pks.length);
  });
  await dropOrphanedMailFiles(outer);
}
