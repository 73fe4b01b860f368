import { group as groupBy } from 'd3-array';
import { partition } from 'es-toolkit';
import { runTenantTasks } from '#backend/people/tenants/jobs.ts';
import type { TenantContext } from '#backend/platform/context.ts';
import type { TimedJob } from '#backend/platform/jobs/timed.ts';
import { defined } from '#common/defined.ts';
import { waitingTable, type WaitingRow } from '../waiting-tables.ts';
import { eraseEntries } from './commands.ts';
import { findErasureTime, listWishedUsages, lockEntries } from './entries.ts';
import { eraseEntryMails } from './mails.ts';
import { announceToEntries, dropEntries, noteChanged } from './offering.ts';

const BATCH_SIZE = 200;

async function tendEntries(context: TenantContext, seen: readonly WaitingRow[]): Promise<void> {
  const { catalogue, entries } = await lockEntries(context.db, seen);
  const now = Date.now();
  const due = entries.filter(({ dueAt }) => dueAt <= now);
  const [over, current] = partition(due, (entry) => findErasureTime(entry) <= now);
  await eraseEntries(context, over);
  await eraseEntryMails(context, over);

  const [lapsed, waiting] = partition(current, ({ offeredUntil }) => offeredUntil !== null);
  await announceToEntries(context, catalogue, 'lapsed', lapsed);
  await dropEntries(context, catalogue, lapsed);
  for (const entry of waiting)
    noteChanged(context, catalogue, [entry.bookableId], listWishedUsages(catalogue, entry)[0]);
}

/** Passes on the offers that have run out, and erases the entries whose date is over. */
export const tendWaitingLists: TimedJob = {
  name: 'waiting list',
  everyMs: 5000,
  reachesOutside: true,
  async run(services): Promise<boolean> {
    const { db } = services;
    const due = await db
      .acrossTenants(waitingTable)
      .where('dueAt', '<=', Date.now())
      .orderBy('dueAt')
      .limit(BATCH_SIZE);
    const lists = [...groupBy(due, ({ bookableId }) => bookableId).values()];
    const tasks = lists.map((entries) => ({ tenantId: defined(entries[0]).tenantId, entries }));
    await runTenantTasks(services, tasks, (context, { entries }) => tendEntries(context, entries));
    return due.length === BATCH_SIZE;
  },
};
