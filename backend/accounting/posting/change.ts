/** Changes that begin with the money, and not with a booking. */

import { uniq } from 'es-toolkit';
import { getTenant } from '#backend/people/tenants/queries.ts';
import { authorize } from '#backend/platform/authorize.ts';
import { inTenant, inTransaction, systemContext, type TenantContext } from '#backend/platform/context.ts';
import type { OutboxJob } from '#backend/platform/jobs/outbox.ts';
import { defined } from '#common/defined.ts';
import { Problem } from '#common/errors.ts';
import type { Issued } from '../documents/issue.ts';
import type { Source } from '../ledger/ledger.ts';
import { loadSourcesByPk, openAccounts } from '../ledger/loading.ts';
import { sourcesTable } from '../ledger/tables.ts';
import { POSTPONED_DOCUMENTS, startPosting, type Posting } from './closing.ts';

declare module '#backend/platform/hooks.ts' {
  interface Hooks {
    /**
     * Locks the bookings and brings their sources into the posting, runs `work`, and closes the posting. Every booking then
     * follows its account: it shows what is paid and its documents, and one that was held for its payment is released.
     */
    postForBookings(
      context: TenantContext,
      posting: Posting,
      bookingIds: readonly string[],
      work: (bookings: readonly LockedBooking[]) => Promise<void>,
    ): Promise<void>;
  }
}

interface LockedBooking {
  source: Source;
  /** The one who acts has entered it, or is its booker. */
  isOwn: boolean;
  isRequest: boolean;
}

/** What a change concerns, as far as can be told before its locks. */
export interface Scope extends Pick<Posting, 'sparesOffers'> {
  bookingIds?: readonly string[];
  sourcePks?: readonly number[];
  customerPks?: readonly number[];
}

export interface LedgerChange extends Posting {
  /** Those of the scope. */
  sources: Source[];
  bookings: readonly LockedBooking[];
}

/** Credit that arises on a former source belongs to its booking, if that has come back to the same customer. */
async function findReturnedBookings(
  db: TenantContext['db'],
  rows: readonly Pick<Source, 'customerPk' | 'kind' | 'sourceKey'>[],
): Promise<string[]> {
  const former = rows
    .filter(({ kind }) => kind === 'former')
    .map(({ sourceKey, customerPk }) => [sourceKey, customerPk]);
  if (former.length === 0) return [];
  return db
    .from(sourcesTable)
    .where({ kind: 'booking' })
    .whereIn(['sourceKey', 'customerPk'], former)
    .pluck('sourceKey');
}

/** The caller is in a transaction. Answers what `work` answers, whose new entries have their keys by then. */
export async function changeLedger<Result>(
  context: TenantContext,
  { bookingIds = [], sourcePks = [], customerPks = [], sparesOffers }: Scope,
  work: (change: LedgerChange) => Result | Promise<Result>,
): Promise<{ result: Result; issued: Issued[] }> {
  const { db, services } = context;
  const change: LedgerChange = { ...startPosting(), sparesOffers, sources: [], bookings: [] };
  const { ledger } = change;
  const rows = await db.from(sourcesTable).whereIn('pk', sourcePks).select('customerPk', 'kind', 'sourceKey');
  const keys = uniq([
    ...bookingIds,
    ...(await findReturnedBookings(db, rows)),
    ...rows.filter(({ kind }) => kind === 'booking').map(({ sourceKey }) => sourceKey),
  ]);
  const results: Result[] = [];
  await services.hooks.postForBookings(context, change, keys, async (bookings) => {
    await openAccounts(db, ledger, [...customerPks, ...rows.map(({ customerPk }) => customerPk)]);
    const named = await loadSourcesByPk(db, ledger, sourcePks);
    change.bookings = bookings;
    change.sources = uniq([...(bookingIds.length > 0 ? bookings.map(({ source }) => source) : []), ...named]);
    results.push(await work(change));
  });
  return { result: results[0] as Result, issued: change.issued };
}

/** The right on one's own records reaches the money of one's own bookings, and nothing else of an account. A deleted customer's account is closed. */
export function authorizeOnSources(context: TenantContext, { ledger, sources, bookings }: LedgerChange): void {
  const own = new Set(
    bookings
      .filter(({ isOwn }) => isOwn)
      .flatMap(({ source }) => ledger.listSources(source.sourceKey, source.customerPk)),
  );
  const isOwn = sources.length > 0 && sources.every((source) => own.has(source));
  authorize(context, 'manageFinances', 'update', isOwn ? context.viewer?.pk : null);
  if ([...ledger.customers.values()].some(({ isListed }) => !isListed)) throw new Problem('customer.deleted');
}

export const postponedDocumentsJob: OutboxJob<{ sourcePks: number[] }> = {
  ...POSTPONED_DOCUMENTS,
  async run(services, scope, { tenantId }): Promise<void> {
    const tenant = await getTenant(services.db, defined(tenantId));
    await inTransaction(inTenant(systemContext(services), tenant), (context) =>
      changeLedger(context, scope, () => null),
    );
  },
};
