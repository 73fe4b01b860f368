import { pick, zip } from 'es-toolkit';
import type { Knex } from 'knex';
import { customerIdOf } from '#backend/people/customers/tables.ts';
import type { TenantContext } from '#backend/platform/context.ts';
import { assertFewWords } from '#backend/platform/db/contains.ts';
import type { TenantDb } from '#backend/platform/db/db.ts';
import { batchesOf, type ListSource } from '#backend/platform/http/paging.ts';
import { digestOf } from '#backend/platform/tokens.ts';
import { mapInTurns } from '#backend/platform/turns.ts';
import type { BankEntry, BankEntryFilter } from '#common/api/accounting/bank-statements.ts';
import { parseDecimal } from '#common/domain/input.ts';
import { toEuros } from '#common/domain/money.ts';
import { fold } from '#common/domain/words.ts';
import { notFound } from '#common/errors.ts';
import { openSealed, openText } from '../bank-accounts/sealing.ts';
import { paymentsTable, type PaymentRow } from '../ledger/tables.ts';
import type { Action, Match, Share } from './match.ts';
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

type Texts = Record<'name' | 'iban' | 'purpose', string>;

export type OpenedEntry = Omit<EntryRow, 'isReturn'> & Texts & { isReturn: boolean };

/** `known` spares decrypting the texts where the caller has them. */
export const openEntry = ({ services }: TenantContext, row: EntryRow, known?: Texts): OpenedEntry => ({
  ...row,
  name: known?.name ?? openText(services.secrets, row.sealedName),
  purpose: known?.purpose ?? openText(services.secrets, row.sealedPurpose),
  iban: known?.iban ?? openSealed(services.secrets, row.sealedIban),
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
  const opened = zip(rows, await mapInTurns(rows, (row) => openEntry(context, row)));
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

type Searched = Pick<EntryRow, 'pk' | 'cents' | 'sealedName' | 'sealedPurpose' | 'reason'>;

/** The database cannot read what is sealed, so the entries that pass the rest of the filter are opened and searched here. */
async function searchEntries({ services }: TenantContext, rows: Knex.QueryBuilder, words: string[]): Promise<number[]> {
  assertFewWords(words);
  const wanted = words.map((word) => ({ text: fold(word), euros: parseDecimal(word) }));
  function hasAll({ cents, sealedName, sealedPurpose, reason }: Searched): boolean {
    const texts = fold(
      [openText(services.secrets, sealedName), openText(services.secrets, sealedPurpose), reason].join(' '),
    );
    return wanted.every(
      ({ text, euros }) => texts.includes(text) || euros === Math.abs(toEuros(cents)) || euros === toEuros(cents),
    );
  }
  const source = {
    rows: rows.clone().select('pk', 'date', 'cents', 'sealedName', 'sealedPurpose', 'reason'),
    orderBy: ['date', 'pk'],
    present: (some: Searched[]) => some.filter(hasAll).map(({ pk }) => pk),
  };
  const pks: number[] = [];
  for await (const found of batchesOf(source)) pks.push(...found);
  return pks;
}

export async function listEntries(
  context: TenantContext,
  filter: BankEntryFilter,
): Promise<ListSource<EntryRow, BankEntry>> {
  const { db } = context;
  const { state, from, until, search = '' } = filter;
  const rows = db.from(entriesTable);
  if (state) rows.whereIn('state', STATES[state]);
  if (from) rows.where('date', '>=', from);
  if (until) rows.where('date', '<=', until);
  const words = search.split(/\s+/).filter(Boolean);
  if (words.length > 0) rows.whereIn('pk', await searchEntries(context, rows, words));
  return { rows, orderBy: ['date', 'pk'], direction: 'desc', present: (some) => presentEntries(context, some) };
}

export const findEntryPayments = (db: TenantDb, { pk }: EntryRow, most: number): Promise<PaymentRow[]> =>
  db
    .from(paymentsTable)
    .whereIn('pk', db.from(entryPaymentsTable).where({ entryPk: pk }).select('paymentPk'))
    .orderBy('pk')
    .limit(most);

/** The open items that money on a statement is proposed for. */
export async function findProposedItemIds(context: TenantContext): Promise<Set<string>> {
  const { db } = context;
  const match = (rows: EntryRow[]): Promise<Match[]> =>
    matchEntries(
      db,
      rows.map((row) => openEntry(context, row)),
      'alone',
    );
  const waiting = db.from(entriesTable).whereIn('state', WAITING).where('cents', '>', 0);
  const ids = new Set<string>();
  for await (const matches of batchesOf({ rows: waiting, orderBy: ['pk'], present: match }))
    for (const { action } of matches)
      for (const { itemId } of action?.type === 'pay' ? action.shares : []) if (itemId) ids.add(itemId);
  return ids;
}
