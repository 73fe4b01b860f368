/** The standing payments by bank that references lead to. */

import { group as groupBy } from 'd3-array';
import { uniq } from 'es-toolkit';
import type { TenantDb } from '#backend/platform/db/db.ts';
import { allocationsTable, chargesTable, type PaymentRow } from '../ledger/tables.ts';
import { findStandingPayments } from '../sepa/recording.ts';
import type { Reference } from './references.ts';
import { entriesTable } from './tables.ts';

type Link = { key: string; paymentPk: number };

async function linkPayments(db: TenantDb, endToEndIds: string[], references: readonly Reference[]): Promise<Link[]> {
  const billed = await db
    .from(chargesTable)
    .whereIn('documentPk', uniq(references.flatMap(({ documentPk }) => documentPk ?? [])))
    .select('documentPk', 'sourcePk');
  const sourcePks = uniq([...billed, ...references].flatMap(({ sourcePk }) => sourcePk ?? []));
  const paid = await db.from(allocationsTable).whereIn('sourcePk', sourcePks).distinct('sourcePk', 'paymentPk');
  const bySource = groupBy(paid, ({ sourcePk }) => sourcePk);
  const entered = await db
    .from(entriesTable)
    .join('bank_entry_payments', 'entryPk', 'pk')
    .whereIn('endToEndId', endToEndIds)
    .where({ isReturn: 0 })
    .select<{ endToEndId: string; paymentPk: number }[]>('endToEndId', 'paymentPk');
  return [
    ...paid.map(({ sourcePk, paymentPk }) => ({ key: `source ${sourcePk}`, paymentPk })),
    ...billed.flatMap(({ documentPk, sourcePk }) =>
      (bySource.get(sourcePk) ?? []).map(({ paymentPk }) => ({ key: `invoice ${documentPk}`, paymentPk })),
    ),
    ...entered.map(({ endToEndId, paymentPk }) => ({ key: `id ${endToEndId}`, paymentPk })),
  ];
}

/** Cash and online money never passed through the account. */
const cameByBank = ({ kind, method, outsideId, reversesPk }: PaymentRow): boolean =>
  kind === 'payment' &&
  outsideId === null &&
  reversesPk === null &&
  ['TRANSFER', 'DEBIT_CARD', 'UNKNOWN'].includes(method);

const keyOf = ({ documentPk, sourcePk }: Reference): string =>
  documentPk ? `invoice ${documentPk}` : `source ${sourcePk}`;

/** Answers a function that gives the payments of some of the references, and those of the entries that had one of the ids. */
export async function findNamedPayments(
  db: TenantDb,
  references: readonly Reference[],
  endToEndIds: string[] = [],
): Promise<(some: readonly Reference[], endToEndId?: string) => PaymentRow[]> {
  const links = await linkPayments(db, endToEndIds, references);
  if (links.length === 0) return () => [];
  const standing = await findStandingPayments(db, uniq(links.map(({ paymentPk }) => paymentPk)));
  const payments = new Map(standing.filter(cameByBank).map((payment) => [payment.pk, payment]));
  const byKey = groupBy(links, ({ key }) => key);
  return (some, endToEndId = '') => {
    const found = [`id ${endToEndId}`, ...some.map(keyOf)].flatMap((key) => byKey.get(key) ?? []);
    return uniq(found.flatMap(({ paymentPk }) => payments.get(paymentPk) ?? []));
  };
}
