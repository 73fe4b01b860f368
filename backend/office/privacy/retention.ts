import { chunk } from 'es-toolkit';
import { eraseOldEntries } from '#backend/accounting/bank-statements/privacy.ts';
import { bookingsTable } from '#backend/booking/records/tables.ts';
import { tenantOfRow } from '#backend/people/tenants/queries.ts';
import { tenantsTable } from '#backend/people/tenants/tables.ts';
import { inTenant, inTransaction, systemContext, type TenantContext } from '#backend/platform/context.ts';
import { purgeEntries } from '#backend/platform/jobs/outbox.ts';
import type { TimedJob } from '#backend/platform/jobs/timed.ts';
import { sealedMailJob } from '#backend/platform/links/jobs.ts';
import { mailJob } from '#backend/platform/mail/job.ts';
import { addMonths, DAY_MS, HOUR_MS, instantAt, localDateOf } from '#common/domain/time.ts';
import { selectApplicantPks } from '../seasons/customers.ts';
import { anonymizeBookings, anonymizeCustomers, BATCH_SIZE, idleCustomers, isNamed, isUnsettled } from './anonymize.ts';

/** Little enough that a server that is asked to stop soon does. */
const MOST_PER_RUN = 2000;

/** How long a mail that belongs to no booking can be looked into, whether it was sent or given up. */
const SENT_MAIL_MS = 30 * DAY_MS;

/** Answers whether more is due. */
async function applyRetention(outer: TenantContext, months: number): Promise<boolean> {
  const { db } = outer;
  const cutOff = instantAt(addMonths(localDateOf(Date.now()), -months));
  await eraseOldEntries(db, localDateOf(cutOff));
  const ids = await db
    .from(bookingsTable)
    .whereRaw('COALESCE(timeEnd, timeCreated) < ?', [cutOff])
    .where(isNamed)
    .whereNot(isUnsettled(db))
    .limit(MOST_PER_RUN)
    .pluck('id');
  for (const batch of chunk(ids, BATCH_SIZE))
    await inTransaction(outer, (context) => anonymizeBookings(context, batch));
  if (ids.length === MOST_PER_RUN) return true;

  return db.transaction(async (transaction) => {
    const pks = await idleCustomers(transaction)
      .whereNotIn('pk', selectApplicantPks(transaction))
      .where('timeCreated', '<', cutOff)
      .limit(MOST_PER_RUN)
      .pluck('pk');
    await anonymizeCustomers(transaction, pks);
    return pks.length === MOST_PER_RUN;
  });
}

export const enforceRetention: TimedJob = {
  name: 'retention',
  everyMs: 6 * HOUR_MS,
  async run(services): Promise<boolean> {
    const { db } = services;
    await purgeEntries(db, (entries) =>
      entries
        .where({ bookingPk: null })
        .where(
          (spent) =>
            void spent
              .where({ state: 'done' })
              .orWhere(
                (failed) => void failed.where({ state: 'failed' }).whereIn('kind', [mailJob.kind, sealedMailJob.kind]),
              ),
        )
        .where('dueAt', '<', Date.now() - SENT_MAIL_MS),
    );
    let isMoreDue = false;
    for (const tenant of (await db.shared(tenantsTable)).map(tenantOfRow)) {
      const months = tenant.settings.retentionMonths;
      if (months !== null && (await applyRetention(inTenant(systemContext(services), tenant), months)))
        isMoreDue = true;
    }
    return isMoreDue;
  },
};
