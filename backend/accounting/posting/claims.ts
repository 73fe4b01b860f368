/** What a request means by its `bookingIds`, `invoiceNumber`, `itemIds` or `customerId`. */

import { difference, sumBy, uniq } from 'es-toolkit';
import { getRemainingCustomer } from '#backend/people/customers/queries.ts';
import { authorize } from '#backend/platform/authorize.ts';
import { inTransaction, type TenantContext } from '#backend/platform/context.ts';
import { TenantDb } from '#backend/platform/db/db.ts';
import { Claims } from '#common/api/accounting/ledger.ts';
import { defined } from '#common/defined.ts';
import { toCents, type Cents } from '#common/domain/money.ts';
import { fieldProblem, Problem } from '#common/errors.ts';
import { documentsTable } from '../documents/tables.ts';
import { isCredit, sumCents, type Source } from '../ledger/ledger.ts';
import { HOLDS_MONEY } from '../ledger/queries.ts';
import { listClaims, sumClaims, type Claim } from '../ledger/settling.ts';
import { chargesTable, sourcesTable, type ChargeRow } from '../ledger/tables.ts';
import { findMembers } from '../open-items/members.ts';
import { authorizeOnSources, changeLedger, type LedgerChange, type Scope } from './change.ts';

const FIELDS = ['bookingIds', 'invoiceNumber', 'itemIds', 'customerId'] as const;

export interface ClaimsChange extends LedgerChange {
  /** The field that names them, for a refusal. */
  field: (typeof FIELDS)[number];
  /** The open charges that are meant, the earliest first. */
  claims: Claim[];
  /** The sources whose credit is meant. */
  credited: Source[];
}

interface Selection extends Scope {
  isMeant?: (claim: Claim) => boolean;
  isCredited?: (source: Source) => boolean;
}

/** What staff added before a booking passed on is the booking's again, once both are with one customer. */
async function selectBookings(db: TenantDb, bookingIds: readonly string[]): Promise<Scope> {
  const rows = await db
    .from(sourcesTable)
    .whereIn('sourceKey', bookingIds)
    .select('pk', 'kind', 'sourceKey', 'customerPk', 'openCents');
  const payers = new Map(rows.filter(({ kind }) => kind === 'booking').map((row) => [row.sourceKey, row.customerPk]));
  const left = rows.filter(
    ({ kind, sourceKey, customerPk, openCents }) =>
      kind === 'former' && openCents > 0 && payers.get(sourceKey) === customerPk,
  );
  return { bookingIds, sourcePks: left.map(({ pk }) => pk) };
}

/** Whoever pays an invoice that has been replaced means the charges that took its place. */
async function selectInvoice(db: TenantDb, number: string): Promise<Selection> {
  const invoice = await db
    .from(documentsTable)
    .whereIn('number', [number, number.toUpperCase()])
    .where({ kind: 'invoice' })
    .first('pk');
  if (!invoice) throw fieldProblem('invoiceNumber', 'Diese Rechnung existiert nicht.', 'request.notFound');
  const sourcePks = await db.from(chargesTable).where({ documentPk: invoice.pk }).distinct().pluck('sourcePk');
  if (sourcePks.length === 0) throw fieldProblem('invoiceNumber', 'Diese Rechnung wurde storniert.');
  const isMeant = ({ source, charge }: Claim): boolean =>
    charge.documentPk === invoice.pk ||
    charge.dunnedPk === invoice.pk ||
    (charge.lineKey !== null &&
      source.charges.some(({ documentPk, lineKey }) => documentPk === invoice.pk && lineKey !== null));
  return { sourcePks, isMeant };
}

async function selectItems(db: TenantDb, itemIds: readonly string[]): Promise<Selection> {
  const members = await findMembers(db, itemIds);
  if (
    difference(
      itemIds,
      members.map(({ itemId }) => itemId),
    ).length > 0
  )
    throw new Problem('booking.wrongState', {
      detail: 'Einer der Posten ist inzwischen ausgeglichen oder wurde berechnet.',
    });
  const named = new Set(itemIds);
  const isNamed = ({ customerPk, itemKey }: Source | ChargeRow): boolean => named.has(`${customerPk}:${itemKey}`);
  return {
    sourcePks: uniq(members.map(({ pk }) => pk)),
    isMeant: ({ charge }) => isNamed(charge),
    isCredited: isNamed,
  };
}

/** The sources of a customer that have anything open, credited or deposited. */
async function selectAccount(db: TenantDb, customerPk: number): Promise<Scope> {
  const rows = db.from(sourcesTable).where({ customerPk }).whereRaw(HOLDS_MONEY);
  return { customerPks: [customerPk], sourcePks: await rows.pluck('pk') };
}

async function select(
  db: TenantDb,
  { bookingIds, invoiceNumber, itemIds, customerId = '' }: Claims,
): Promise<Selection> {
  if (bookingIds) return selectBookings(db, bookingIds);
  if (invoiceNumber) return selectInvoice(db, invoiceNumber);
  if (itemIds) return selectItems(db, itemIds);
  return selectAccount(db, (await getRemainingCustomer(db, customerId, 'customerId')).pk);
}

/** Runs `work` in a transaction, under the locks of the claims that the request names. */
export function changeClaims<Context extends TenantContext, Result>(
  outer: Context,
  input: Claims,
  work: (context: Context, change: ClaimsChange) => Result | Promise<Result>,
): Promise<Result> {
  const [field, other] = FIELDS.filter((name) => input[name] !== undefined);
  if (!field || other)
    throw fieldProblem(
      other ?? 'bookingIds',
      'Bitte nennen Sie entweder Buchungen, eine Rechnung, offene Posten oder einen Kunden.',
    );
  if (field === 'customerId') authorize(outer, 'manageFinances', 'update');

  return inTransaction(outer, async (context) => {
    const { isMeant = () => true, isCredited = () => true, ...scope } = await select(context.db, input);
    const { result } = await changeLedger(context, scope, (change) => {
      authorizeOnSources(context, change);
      const { ledger, sources } = change;
      const claims = listClaims(sources).filter(isMeant);
      const related = uniq(sources.flatMap(({ sourceKey, customerPk }) => ledger.listSources(sourceKey, customerPk)));
      return work(context, Object.assign(change, { field, claims, credited: related.filter(isCredited) }));
    });
    return result;
  });
}

export function getOnlyCustomerPk({ ledger, sources, field }: ClaimsChange): number {
  const pks = field === 'customerId' ? [...ledger.customers.keys()] : uniq(sources.map(({ customerPk }) => customerPk));
  if (pks.length > 1) throw fieldProblem(field, 'Eine Zahlung kann nur Buchungen desselben Kunden ausgleichen.');
  return defined(pks[0]);
}

/** What is open on the claims or still to be paid for the requests, less their credit. For a customer, their balance. */
export function countBalance({ field, claims, credited }: Pick<ClaimsChange, 'field' | 'claims' | 'credited'>): Cents {
  const expectedCents = field === 'customerId' ? 0 : sumBy(credited, (source) => source.expectedCents);
  return sumClaims(claims) + expectedCents - sumCents(credited.flatMap(({ funds }) => funds.filter(isCredit)));
}

export function assertBalanceAsSeen(change: ClaimsChange, expectedBalanceEur: number | undefined): void {
  if (expectedBalanceEur === undefined || toCents(expectedBalanceEur) === countBalance(change)) return;
  const detail = 'Der offene Betrag hat sich inzwischen geändert. Vielleicht ist diese Zahlung schon erfasst.';
  throw new Problem('booking.wrongState', { detail });
}
