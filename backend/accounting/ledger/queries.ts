import type { Knex } from 'knex';
import { TenantDb } from '#backend/platform/db/db.ts';
import type { Cents } from '#common/domain/money.ts';
import { Ledger, type Fund } from './ledger.ts';
import { loadSources } from './loading.ts';
import { allocationsTable, sourcesTable } from './tables.ts';

const TOTALS = {
  openCents: 'openCents',
  creditCents: 'creditCents',
  depositCents: 'depositCents',
  refundCents: 'IF(itemKey IS NULL, 0, creditCents - expectedCents)',
  advanceCents: "IF(kind = 'advance', creditCents, 0)",
};

export function sumAccount(db: TenantDb, customerPk: number): Promise<Record<keyof typeof TOTALS, Cents>> {
  const sums = Object.entries(TOTALS).map(([name, part]) => `CAST(COALESCE(SUM(${part}), 0) AS SIGNED) AS ${name}`);
  return (db.from(sourcesTable) as Knex.QueryBuilder).where({ customerPk }).first(db.knex.raw(sums.join()));
}

/** A condition on `charge_sources`: something is open, credited or deposited. */
export const HOLDS_MONEY = '(charge_sources.openCents > 0 OR creditCents > 0 OR depositCents > 0)';

/** The same, or a charge waits for its invoice. Either still needs its customer. */
export const IS_UNFINISHED = `(${HOLDS_MONEY} OR EXISTS (SELECT 1 FROM charges
  WHERE sourcePk = charge_sources.pk AND isStanding AND documentPk IS NULL AND charges.billing <> 'none'))`;

/** Those of the customers who have paid an advance that is not used up. */
export const findCustomersWithAdvance = (db: TenantDb, customerPks: readonly number[]): Promise<number[]> =>
  db
    .from(sourcesTable)
    .whereIn('customerPk', customerPks)
    .where('creditCents', '>', 0)
    .where({ kind: 'advance' })
    .pluck('customerPk');

/** Those of the funds whose payment has waited as an advance. */
export async function findAdvanced(db: TenantDb, funds: readonly Fund[]): Promise<Fund[]> {
  if (funds.length === 0) return [];
  const pks = await db
    .from(allocationsTable)
    .join('charge_sources', 'charge_sources.pk', 'sourcePk')
    .whereIn(
      'paymentPk',
      funds.map(({ payment }) => payment.pk),
    )
    .where('kind', 'advance')
    .pluck('paymentPk');
  return funds.filter(({ payment }) => pks.includes(payment.pk));
}

/** Reads the sources of one customer with one key, without a lock and so not for a change. */
export async function readSources(db: TenantDb, sourceKey: string, customerPk: number): Promise<Ledger> {
  const ledger = new Ledger();
  await loadSources(db, ledger, (rows) => void rows.where({ sourceKey, customerPk }));
  return ledger;
}
