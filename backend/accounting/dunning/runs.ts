import { randomUUID } from 'node:crypto';
import { pick } from 'es-toolkit';
import type { TenantContext } from '#backend/platform/context.ts';
import type { TenantDb } from '#backend/platform/db/db.ts';
import type { DunningCase, DunningOrder, DunningRun } from '#common/api/accounting/dunning.ts';
import { defined } from '#common/defined.ts';
import { toCents } from '#common/domain/money.ts';
import { addDays, localDateOf } from '#common/domain/time.ts';
import { Problem } from '#common/errors.ts';
import { findProposedItemIds } from '../bank-statements/queries.ts';
import type { OpenItemRow } from '../open-items/tables.ts';
import { changeClaims } from '../posting/claims.ts';
import { findCases, selectOverdue } from './cases.ts';
import { listDebts } from './debts.ts';
import { assertOfficeDuns, sendNotices, type Notice } from './notices.ts';
import { noticesTable } from './tables.ts';

const MOST_RUNS = 100;

const SUMS = `runId AS id, MIN(timeSent) AS timeSent, CAST(SUM(way = 'mail') AS SIGNED) AS mailCount,
  CAST(SUM(way = 'letter') AS SIGNED) AS letterCount, SUM(openCents + earlierFeeCents) / 100 AS openEur,
  SUM(feeCents) / 100 AS feeEur`;

export async function listRuns(db: TenantDb, id?: string): Promise<DunningRun[]> {
  const rows = id ? db.from(noticesTable).where({ runId: id }) : db.from(noticesTable).whereNotNull('runId');
  return rows.groupBy('runId').orderByRaw('MIN(pk) DESC').limit(MOST_RUNS).select<DunningRun[]>(db.knex.raw(SUMS));
}

const isSame = (seenEur: number | undefined, nowEur: number): boolean =>
  seenEur === undefined || toCents(seenEur) === toCents(nowEur);

/** Says what is no longer as the preview showed it, or nothing. */
function explainDifference(seen: DunningOrder['notices'][number], now: DunningCase): string | undefined {
  const { stage, next, openEur } = now;
  if (stage === 'held') return 'hat eine Mahnsperre';
  if (now.hasProposedPayment) return 'ist laut Kontoauszug wohl bezahlt';
  if (stage !== 'due' || next?.level !== seen.level) return 'wurde schon gemahnt oder ist noch nicht an der Reihe';
  if (!next.way) return 'hat weder eine E-Mail-Adresse noch eine Anschrift';
  if (!isSame(seen.openEur, openEur)) return 'ist inzwischen mit einem anderen Betrag offen';
  if (!isSame(seen.feeEur, next.feeEur) || (seen.way ?? next.way) !== next.way)
    return 'bekäme inzwischen eine andere Gebühr oder ginge auf anderem Weg hinaus';
  return undefined;
}

function assertAsPreviewed({ notices }: DunningOrder, cases: readonly DunningCase[]): void {
  const byItem = new Map(cases.map((one) => [one.itemId, one]));
  for (const seen of notices) {
    const now = byItem.get(seen.itemId);
    const difference = now ? explainDifference(seen, now) : 'ist nicht überfällig';
    if (difference)
      throw new Problem('entity.stale', {
        detail: `${now ? `Die Rechnung ${now.invoiceNumber}` : 'Eine der Rechnungen'} ${difference}. Es wurde nichts gemahnt.`,
      });
  }
}

/** All or nothing. Two clerks who send the same preview meet at the accounts' locks, and the second finds it stale. */
export async function runDunning(outer: TenantContext, order: DunningOrder): Promise<DunningRun> {
  assertOfficeDuns(outer.tenant);
  const itemIds = order.notices.map(({ itemId }) => itemId);
  const proposedIds = await findProposedItemIds(outer);
  return changeClaims(outer, { itemIds }, async (context, { ledger, claims }) => {
    const { db, tenant } = context;
    const items = (await selectOverdue(context).whereIn('id', itemIds)) as OpenItemRow[];
    const cases = await findCases(context, items, proposedIds);
    assertAsPreviewed(order, cases);

    const runId = randomUUID();
    const nextByNumber = new Map(cases.map(({ invoiceNumber, next }) => [invoiceNumber, defined(next)]));
    const notices = (await listDebts(db, ledger, claims)).map((debt): Notice => {
      const { level, way } = defined(nextByNumber.get(defined(debt.invoice).letter.number));
      const terms = defined(tenant.settings.dunningLevels[level - 1]);
      const payUntil = addDays(localDateOf(ledger.time), terms.daysToPay);
      const feeCents = toCents(terms.feeEur);
      return {
        ...debt,
        terms: { ...pick(terms, ['title', 'text']), runId, level, way: defined(way), feeCents, payUntil },
      };
    });
    await sendNotices(context, ledger, notices);
    return defined((await listRuns(db, runId))[0]);
  });
}
