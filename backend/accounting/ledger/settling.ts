/** Which money settles which charge by itself. */

import { group as groupBy } from 'd3-array';
import { partition, pick, sumBy, uniq } from 'es-toolkit';
import { TenantDb } from '#backend/platform/db/db.ts';
import type { Cents } from '#common/domain/money.ts';
import {
  accountColumns,
  findBookingId,
  isCredit,
  isRelief,
  Ledger,
  type Fund,
  type Source,
  type Use,
} from './ledger.ts';
import { loadSources } from './loading.ts';
import { chargesTable, type ChargeRow } from './tables.ts';

export interface Claim {
  source: Source;
  charge: ChargeRow;
}

export const earliestFirst = (sources: readonly Source[]): Source[] =>
  sources.toSorted((a, b) => a.timeUsed - b.timeUsed || (a.bookingPk ?? 0) - (b.bookingPk ?? 0));

/** The open charges of the sources, the earliest first. A booking's own come before those that staff added, however new they are. */
export const listClaims = (sources: readonly Source[]): Claim[] =>
  earliestFirst(sources).flatMap((source) =>
    source.charges
      .filter(({ openCents }) => openCents > 0)
      .toSorted((a, b) => Number(a.lineKey === null) - Number(b.lineKey === null))
      .map((charge) => ({ source, charge })),
  );

export const sumClaims = (claims: readonly Claim[]): Cents => sumBy(claims, ({ charge }) => charge.openCents);

export const settling = (charge: ChargeRow): Use => ({
  usedAs: 'settles',
  chargePk: charge.pk,
  returnPk: null,
  ...pick(charge, accountColumns),
});

/** The credit that can be paid out or set off. What is held for a request is not among it. */
export function listSpareCredit(source: Source): { fund: Fund; cents: Cents }[] {
  let reserved = source.expectedCents;
  return source.funds
    .filter((fund) => isCredit(fund) && !isRelief(fund.payment))
    .map((fund) => {
      const cents = Math.max(0, fund.cents - reserved);
      reserved -= fund.cents - cents;
      return { fund, cents };
    })
    .filter(({ cents }) => cents > 0);
}

/** Settles the claims in turn with up to `most` of the fund. Answers how much that was. */
export function settleWith(ledger: Ledger, fund: Fund, claims: readonly Claim[], most = fund.cents): Cents {
  let rest = most;
  for (const { source, charge } of claims) {
    if (rest === 0) break;
    const cents = Math.min(rest, charge.openCents);
    ledger.move(fund, cents, settling(charge), source);
    rest -= cents;
  }
  return most - rest;
}

const isOwn = ({ charge }: Claim): boolean => charge.lineKey !== null;

const wasForAddedCharge = ({ source, chargePk }: Fund): boolean =>
  source.charges.some(({ pk, lineKey }) => pk === chargePk && lineKey === null);

/**
 * A release or a write-off passes only from a booking's own charges to those that replace them. A write-off comes last, so that
 * it shrinks with the claim.
 */
function settleOwnCharges(ledger: Ledger, source: Source): void {
  const claims = listClaims(ledger.listSources(source.sourceKey, source.customerPk));
  const [deposits, others] = partition(claims, ({ charge }) => charge.kind === 'deposit');
  const [releases, writeOffs] = partition(
    source.funds.filter((fund) => isCredit(fund) && isRelief(fund.payment) && !wasForAddedCharge(fund)),
    ({ payment }) => payment.kind === 'release',
  );
  for (const fund of releases) settleWith(ledger, fund, deposits.filter(isOwn));
  for (const { fund, cents } of listSpareCredit(source)) settleWith(ledger, fund, [...others, ...deposits], cents);
  for (const fund of writeOffs) settleWith(ledger, fund, others.filter(isOwn));
}

const findInvoicePk = ({ source, chargePk }: Fund): number | null =>
  source.charges.find(({ pk }) => pk === chargePk)?.documentPk ?? null;

const listFreed = (ledger: Ledger): { fund: Fund; cents: Cents }[] =>
  ledger.sources.flatMap(listSpareCredit).filter(({ fund }) => fund.usedAs === 'freed');

async function settleWithFreed(db: TenantDb, ledger: Ledger): Promise<void> {
  const freed = listFreed(ledger);
  const groupKeys = uniq(freed.flatMap(({ fund }) => fund.source.groupKey ?? []));
  const invoicePks = uniq(freed.flatMap(({ fund }) => findInvoicePk(fund) ?? []));
  if (groupKeys.length + invoicePks.length === 0) return;
  const billed = await db
    .from(chargesTable)
    .whereIn('documentPk', invoicePks)
    .where('openCents', '>', 0)
    .pluck('sourcePk');
  await loadSources(db, ledger, (rows) => {
    rows.whereIn('customerPk', uniq(freed.map(({ fund }) => fund.source.customerPk))).where('openCents', '>', 0);
    void rows.where((either) => void either.whereIn('groupKey', groupKeys).orWhereIn('pk', billed));
  });
  let claims = listClaims(ledger.sources);
  for (const { fund, cents } of freed) {
    const { customerPk, groupKey } = fund.source;
    const invoicePk = findInvoicePk(fund);
    const isRelated = ({ source, charge }: Claim): boolean =>
      (groupKey !== null && source.groupKey === groupKey) ||
      (invoicePk !== null && (charge.documentPk === invoicePk || charge.correctsPk === invoicePk));
    settleWith(
      ledger,
      fund,
      claims.filter((claim) => claim.source.customerPk === customerPk && isRelated(claim)),
      cents,
    );
    claims = claims.filter(({ charge }) => charge.openCents > 0);
  }
}

async function settleWithAdvances(db: TenantDb, ledger: Ledger): Promise<void> {
  const advances = ledger.sources.filter(({ kind }) => kind === 'advance').flatMap(listSpareCredit);
  if (advances.length === 0) return;
  const customerPks = uniq(advances.map(({ fund }) => fund.source.customerPk));
  await loadSources(db, ledger, (rows) => void rows.whereIn('customerPk', customerPks).where('openCents', '>', 0));
  const claims = groupBy(
    listClaims(ledger.sources.filter(({ trust }) => trust !== 'guest')),
    ({ source }) => source.customerPk,
  );
  for (const { fund } of advances) settleWith(ledger, fund, claims.get(fund.source.customerPk) ?? []);
}

/** A booking that has passed on and come back, or whose two customers were merged, has left charges on a source of their own. */
async function loadLeftCharges(db: TenantDb, ledger: Ledger): Promise<void> {
  const credited = ledger.sources.filter((source) => findBookingId(source) && listSpareCredit(source).length > 0);
  const keys = credited.map(({ sourceKey, customerPk }) => [sourceKey, customerPk]);
  if (keys.length === 0) return;
  await loadSources(
    db,
    ledger,
    (rows) => void rows.whereIn(['sourceKey', 'customerPk'], keys).where('openCents', '>', 0),
  );
}

/** Credit settles its own booking; freed money also its series and its invoice; an advance anything. */
export async function settleByItself(db: TenantDb, ledger: Ledger): Promise<void> {
  await loadLeftCharges(db, ledger);
  for (const source of ledger.sources) if (source.funds.some(isCredit)) settleOwnCharges(ledger, source);
  await settleWithFreed(db, ledger);
  await settleWithAdvances(db, ledger);
}
