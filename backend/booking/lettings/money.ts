/** What the ledger holds for a letting. */

import { sumBy } from 'es-toolkit';
import { listStanding } from '#backend/accounting/ledger/charging.ts';
import { Ledger, type Source } from '#backend/accounting/ledger/ledger.ts';
import { loadSources } from '#backend/accounting/ledger/loading.ts';
import type { Catalogue } from '#backend/offers/bookables/catalogue.ts';
import type { TenantDb } from '#backend/platform/db/db.ts';
import type { Cents } from '#common/domain/money.ts';
import { chargesFor } from '../records/charges.ts';
import type { BookingRecord } from '../records/record.ts';

/**
 * The booking's own source, and those that it left with the same customer before it came back to them, by passing on again
 * or by a merge. Its balance is that of them all. For a change, the caller holds the lock of the account.
 */
export async function loadOwnSources(db: TenantDb, booking: BookingRecord, ledger = new Ledger()): Promise<Source[]> {
  const { id: sourceKey, customerPk } = booking;
  await loadSources(db, ledger, (rows) => void rows.where({ sourceKey, customerPk }));
  return ledger.listSources(sourceKey, customerPk);
}

/** The deposits that the booking asks for once it is released, and those that staff have added. */
export function countDeposits(catalogue: Catalogue, booking: BookingRecord, sources: readonly Source[]): Cents {
  const added = sources.flatMap(listStanding).filter(({ lineKey }) => lineKey === null);
  const lines = [...chargesFor(catalogue, { ...booking, state: 'confirmed' }), ...added];
  return sumBy(lines, ({ kind, grossCents }) => (kind === 'deposit' ? grossCents : 0));
}
