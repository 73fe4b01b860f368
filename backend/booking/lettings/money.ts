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

/** Reads without a lock. */
export async function findSource(db: TenantDb, { id }: BookingRecord): Promise<Source | undefined> {
  const ledger = new Ledger();
  await loadSources(db, ledger, (rows) => void rows.where({ sourceKey: id, kind: 'booking' }));
  return ledger.findBookingSource(id);
}

/** The deposits that the booking asks for once it is released, and those that staff have added. */
export function countDeposits(catalogue: Catalogue, booking: BookingRecord, source: Source | undefined): Cents {
  const added = source ? listStanding(source).filter(({ lineKey }) => lineKey === null) : [];
  const lines = [...chargesFor(catalogue, { ...booking, state: 'confirmed' }), ...added];
  return sumBy(lines, ({ kind, grossCents }) => (kind === 'deposit' ? grossCents : 0));
}
