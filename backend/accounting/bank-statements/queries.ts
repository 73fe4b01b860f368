import { pick, zip } from 'es-toolkit';
import { customerIdOf } from '#backend/people/customers/tables.ts';
import type { TenantContext } from '#backend/platform/context.ts';
import { anyMatches, patternsOf } from '#backend/platform/db/contains.ts';
import type { TenantDb } from '#backend/platform/db/db.ts';
import type { ListSource } from '#backend/platform/http/paging.ts';
import { digestOf } from '#backend/platform/tokens.ts';
import type { BankEntry, BankEntryFilter } from '#common/api/accounting/bank-statements.ts';
import { parseDecimal } from '#common/domain/input.ts';
import { toCents, toEuros } from '#common/domain/money.ts';
import { notFound } from '#common/errors.ts';
import { openSealed } from '../bank-accounts/sealing.ts';
import { paymentsTable, type PaymentRow } from '../ledger/tables.ts';
import type { Action, Share } from './match.ts';
import { matchEntries } from './matching.ts';
import { entriesTable, entryPaymentsTable, WAITING, type EntryRow } from './tables.ts';

export const readEntryPk = (id: string): number => (/^\d{1,15}$/.test(id) ? Number(id) : 0);

export async function getEntry(db: TenantDb, id: string): Promise<EntryRow> {
  const entry = await db
    .from(entriesTable)
    .where({ pk: readEntryPk(id) })
    .first();
  if (!entry) throw notFound('Dieser Umsatz existiert nicht.');
  return entry;
}

export const isWaiting = ({ state }: EntryRow): boolean => state === 'new' || state === 'waiting';

export const mayReopen = ({ state, isFinal, isErased }: EntryRow): boolean =>
  (state === 'booked' || state === 'setAside') && !isFinal && !isErased;

export type OpenedEntry = Omit<EntryRow, 'isReturn'> & { iban: string; isReturn: boolean };

export const openEntry = ({ services }: TenantContext, row: EntryRow): OpenedEntry => ({
  ...row,
  iban: openSealed(services.secrets, row.sealedIban),
  isReturn: Boolean(row.isReturn),
});

export const fingerprintAction = (action: Action): string => digestOf(JSON.stringify(action));

const presentShare = ({ customerPk, name = '', number = null, cents }: Share): BankEntry['proposedShares'][number] => ({
  customerId: customerIdOf(customerPk),
  name,
  invoiceNumber: number,
  amountEur: toEuros(cents),
});

export async function presentEntries(context: TenantContext, rows: readonly EntryRow[]): Promise<BankEntry[]> {
  const opened = zip(
    rows,
    rows.map((row) => openEntry(context, row)),
  );
  const waiting = opened.filter(([row]) => isWaiting(row)).map(([, entry]) => entry);
  const matches = new Map(zip(waiting, await matchEntries(context.db, waiting, 'alone')));
  return opened.map(([row, entry]) => {
    const match = matches.get(entry);
    return {
      id: String(row.pk),
      ...pick(entry, ['date', 'name', 'iban', 'purpose', 'isReturn']),
      amountEur: toEuros(row.cents),
      status: match ? (match.action ? 'proposed' : 'open') : row.state === 'booked' ? 'booked' : 'setAside',
      reason: match?.reason ?? row.reason,
      proposal: match?.action ? fingerprintAction(match.action) : null,
      proposedShares: match?.action?.type === 'pay' ? match.action.shares.map(presentShare) : [],
      mayReopen: mayReopen(row),
    };
  });
}

const STATES = { waiting: WAITING, booked: ['booked'], setAside: ['setAside', 'itemized'] };

export function listEntries(context: TenantContext, filter: BankEntryFilter): ListSource<EntryRow, BankEntry> {
  const { db } = context;
  const { state, from, until, search = '' } = filter;
  const rows = db.from(entriesTable);
  if (state) rows.whereIn('state', STATES[state]);
  if (from) rows.where('date', '>=', from);
  if (until) rows.where('date', '<=', until);
  for (const pattern of patternsOf(search)) {
    const euros = parseDecimal(pattern.slice(1, -1));
    rows.where((either) => {
      either.where(anyMatches(db.knex, ['name', 'purpose', 'reason'], pattern));
      if (euros !== undefined && Math.abs(euros) < 1e12) either.orWhereIn('cents', [toCents(euros), -toCents(euros)]);
    });
  }
  return { rows, orderBy: ['date', 'pk'], direction: 'desc', present: (some) => presentEntries(context, some) };
}

export const findEntryPayments = (db: TenantDb, { pk }: EntryRow, most: number): Promise<PaymentRow[]> =>
  db
    .from(paymentsTable)
    .whereIn('pk', db.from(entryPaymentsTable).where({ entryPk: pk }).select('paymentPk'))
    .orderBy('pk')
    .limit(most);
