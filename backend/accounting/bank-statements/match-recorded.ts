/** Money that is in the books already, because staff have typed it in or the treasury has reported it. */

import type { TenantDb } from '#backend/platform/db/db.ts';
import { formatDate } from '#common/domain/format.ts';
import { formatCents } from '#common/domain/money.ts';
import { daysBetween, localDateOf } from '#common/domain/time.ts';
import { listLabels } from './match-claims.ts';
import type { Match, Matchable } from './match.ts';
import { findNamedPayments } from './payments.ts';
import type { Reference } from './references.ts';
import { entryPaymentsTable } from './tables.ts';

/** A payment may be typed in any time after the bank's day. One that is dated long before it is an earlier instalment. */
const MOST_DAYS_EARLIER = 10;

/**
 * Answers a function that corrects the match of one of the entries. If it may be such money, it is never sure, and no other item
 * is guessed for it.
 */
export async function findRecordedPayments(
  db: TenantDb,
  named: readonly { entry: Matchable; references: Reference[] }[],
): Promise<(entry: Matchable, references: readonly Reference[], match: Match | null) => Match | null> {
  const all = named.flatMap(({ entry, references }) => (entry.cents > 0 ? references : []));
  const findPayments = await findNamedPayments(db, all);
  const pks = findPayments(all).map(({ pk }) => pk);
  if (pks.length === 0) return (_entry, _references, match) => match;
  const onStatements = new Set(await db.from(entryPaymentsTable).whereIn('paymentPk', pks).pluck('paymentPk'));

  return (entry, references, match) => {
    const twin = findPayments(references).find(
      ({ pk, cents, method, timePaid }) =>
        cents === entry.cents &&
        method !== 'DEBIT_CARD' &&
        !onStatements.has(pk) &&
        daysBetween(localDateOf(timePaid), entry.date) <= MOST_DAYS_EARLIER,
    );
    if (!twin) return match;
    const known = `Eine Zahlung über ${formatCents(twin.cents)} vom ${formatDate(twin.timePaid)} ist schon erfasst.`;
    const reason = `${match?.reason ?? `${listLabels(references)}: Dort ist nichts mehr offen.`} ${known}`;
    return { action: match?.action ?? null, isSure: false, reason };
  };
}
