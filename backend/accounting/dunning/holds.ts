/** A hold lies on the sources of the claims, so that it outlasts a corrected invoice. */

import { uniq } from 'es-toolkit';
import type { TenantContext } from '#backend/platform/context.ts';
import type { TenantDb } from '#backend/platform/db/db.ts';
import { recordHistory } from '#backend/platform/history/commands.ts';
import type { HoldInput, HoldLifting } from '#common/api/accounting/dunning.ts';
import { formatDate } from '#common/domain/format.ts';
import { localDateOf } from '#common/domain/time.ts';
import { fieldProblem, Problem } from '#common/errors.ts';
import type { Source } from '../ledger/ledger.ts';
import { chargesTable, sourcesTable } from '../ledger/tables.ts';
import { findHolds } from '../open-items/queries.ts';
import { holdsTable } from '../open-items/tables.ts';
import { changeClaims, type ClaimsChange } from '../posting/claims.ts';
import { findInvoicePk } from './debts.ts';
import { noteOnSources } from './notices.ts';

const listOwing = ({ claims }: ClaimsChange): Source[] => uniq(claims.map(({ source }) => source));

/** With the paid bookings of the same invoices, which a returned debit can open again. */
async function listSourcePks(db: TenantDb, change: ClaimsChange): Promise<number[]> {
  const invoicePks = uniq(change.claims.flatMap((claim) => findInvoicePk(claim) ?? []));
  const billed = await db
    .from(chargesTable)
    .whereIn('documentPk', invoicePks)
    .where({ isStanding: 1 })
    .pluck('sourcePk');
  return uniq([...listOwing(change).map(({ pk }) => pk), ...billed]);
}

export const putOnHold = (outer: TenantContext, { reason, until, expectsNone, ...claims }: HoldInput): Promise<void> =>
  changeClaims(outer, claims, async (context, change) => {
    const { db } = context;
    if (until !== null && until < localDateOf(Date.now())) throw fieldProblem('until', 'Dieser Tag ist schon vorbei.');
    if (change.claims.length === 0) throw new Problem('booking.wrongState', { detail: 'Hier ist nichts offen.' });
    const owingPks = listOwing(change).map(({ pk }) => pk);
    const [standing] = expectsNone ? (await findHolds(db, owingPks)).values() : [];
    if (standing)
      throw new Problem('entity.stale', { detail: `Inzwischen gilt schon eine Mahnsperre: ${standing.reason}` });
    const pks = await listSourcePks(db, change);
    await db.from(holdsTable).whereIn('sourcePk', pks).delete();
    await db.insert(
      holdsTable,
      pks.map((sourcePk) => ({ sourcePk, reason, lastDay: until })),
    );
    const note = until ? `${reason} (bis ${formatDate(until)})` : reason;
    await recordHistory(context, noteOnSources(listOwing(change), 'dunningHeld', note));
  });

export const liftHold = (outer: TenantContext, { expectedReason, ...claims }: HoldLifting): Promise<void> =>
  changeClaims(outer, claims, async (context, change) => {
    const { db } = context;
    const pks = await listSourcePks(db, change);
    const reasons = [...(await findHolds(db, pks)).values()].map(({ reason }) => reason);
    if (expectedReason !== undefined && reasons.length > 0 && !reasons.includes(expectedReason))
      throw new Problem('entity.stale', { detail: `Inzwischen gilt eine andere Mahnsperre: ${reasons[0]}` });
    if ((await db.from(holdsTable).whereIn('sourcePk', pks).delete()) > 0)
      await recordHistory(context, noteOnSources(listOwing(change), 'dunningResumed'));
  });

/** A reason can speak of the person, so it goes when they are erased. */
export async function eraseHoldReasons(
  db: TenantDb,
  column: 'customerPk' | 'sourceKey',
  values: readonly (number | string)[],
): Promise<void> {
  await db
    .from(holdsTable)
    .whereIn('sourcePk', db.from(sourcesTable).whereIn(column, values).select('pk'))
    .update({ reason: '' });
}
