/** Books the stored entries that are sure, in several transactions, so that no checkout waits long. */

import { chunk, noop, takeWhile, zip } from 'es-toolkit';
import type { TenantContext } from '#backend/platform/context.ts';
import { defined } from '#common/defined.ts';
import { Problem } from '#common/errors.ts';
import { underBankLock } from '../bank-accounts/lock.ts';
import { bookEntries } from './booking.ts';
import type { Action, Match, Matchable } from './match.ts';
import { matchEntries } from './matching.ts';
import { openEntry } from './queries.ts';
import { entriesTable, type EntryRow } from './tables.ts';

/** A transaction holds the locks of its bookings' offers for about a millisecond an entry, and costs some fifty queries. */
const ENTRIES_PER_TRANSACTION = 200;

/** What an upload knows already of the entries that it has stored, by their keys. */
interface Upload {
  /** With their texts in the clear. */
  entries: ReadonlyMap<number, Matchable>;
  /** The sure payments of open items. These are judged without the lock, since booking checks that each item is unchanged. */
  payments: Map<number, Match>;
  /** Why each was booked. */
  reasons: Map<number, string>;
}

async function findPayments({ db }: TenantContext, upload: Upload, pks: readonly number[]): Promise<void> {
  const own = pks.filter((pk) => upload.entries.get(pk)?.isReturn === false);
  const entries = own.map((pk) => defined(upload.entries.get(pk)));
  for (const [pk, match] of zip(own, await matchEntries(db, entries, 'inTurn')))
    if (match.isSure && match.action?.type === 'pay') upload.payments.set(pk, match);
}

const listPaidItems = (action?: Action | null): string[] =>
  action?.type === 'pay' ? action.shares.flatMap(({ itemId }) => itemId ?? []) : [];

/** Answers the open items that it has paid. */
async function bookSureOnes(outer: TenantContext, upload: Upload, pks: readonly number[]): Promise<Set<string>> {
  const booked = await underBankLock(outer, async (context) => {
    const { db } = context;
    const rows = await db.from(entriesTable).whereIn('pk', pks).where({ state: 'new' }).orderBy(['date', 'pk']);
    const opened = rows.map((row) => openEntry(context, row, row.isErased ? undefined : upload.entries.get(row.pk)));
    const others = opened.filter(({ pk }) => !upload.payments.has(pk));
    const matches = new Map(zip(others, await matchEntries(db, others, 'inTurn')));
    const decisions = opened.flatMap((entry) => {
      const { isSure, action, reason } = defined(upload.payments.get(entry.pk) ?? matches.get(entry));
      return isSure && action ? { entry, action, reason } : [];
    });
    const done = await bookEntries(context, decisions);
    if (done.length < rows.length)
      await db.from(entriesTable).whereIn('pk', pks).where({ state: 'new' }).update({ state: 'waiting' });
    return done;
  });
  for (const { entry, reason } of booked) upload.reasons.set(entry.pk, reason);
  return new Set(booked.flatMap(({ action }) => listPaidItems(action)));
}

/** Judges the next step while the database books this one. What is not judged by then is judged under the lock. */
async function bookAndLookAhead(
  context: TenantContext,
  upload: Upload,
  pks: readonly number[],
  nextPks: readonly number[],
): Promise<void> {
  const [paid] = await Promise.all([
    bookSureOnes(context, upload, pks),
    findPayments(context, upload, nextPks).catch(noop),
  ]);
  // An entry that takes an item in vain has hidden it from those behind it, and so made them look surer than they are.
  if (nextPks.some((pk) => listPaidItems(upload.payments.get(pk)?.action).some((id) => paid.has(id))))
    for (const pk of nextPks) upload.payments.delete(pk);
}

/** The ledger refuses to take back a payment of which a part was refunded. Such a return waits, and holds up no other. */
async function bookReturns(context: TenantContext, upload: Upload, pks: readonly number[]): Promise<void> {
  try {
    await bookSureOnes(context, upload, pks);
  } catch (error) {
    if (!(error instanceof Problem) || error.code !== 'payment.notReversible') throw error;
    if (pks.length > 1)
      for (const half of chunk(pks, Math.ceil(pks.length / 2))) await bookReturns(context, upload, half);
    else await context.db.from(entriesTable).whereIn('pk', pks).where({ state: 'new' }).update({ state: 'waiting' });
  }
}

type Waiting = Pick<EntryRow, 'pk' | 'isReturn'>;

/** Day by day and returns last, since a payment may come, go back and come again within one file. */
async function planSteps({ db }: TenantContext): Promise<Waiting[][]> {
  const rest = await db
    .from(entriesTable)
    .where({ state: 'new' })
    .orderBy(['date', 'isReturn', 'pk'])
    .select('pk', 'isReturn');
  const steps: Waiting[][] = [];
  while (rest.length > 0) {
    const alike = takeWhile(rest.slice(0, ENTRIES_PER_TRANSACTION), (row) => row.isReturn === rest[0]?.isReturn);
    steps.push(rest.splice(0, alike.length));
  }
  return steps;
}

/** Books those that an earlier upload has left too. Answers the reason for each that was booked, by its key. */
export async function bookNewEntries(context: TenantContext, entries: Upload['entries']): Promise<Map<number, string>> {
  const upload: Upload = { entries, payments: new Map(), reasons: new Map() };
  const steps = await planSteps(context);
  const listPks = (step: Waiting[] = []): number[] => step.map(({ pk }) => pk);
  for (const [index, step] of steps.entries()) {
    // A return changes what the entries after it mean.
    if (step[0]?.isReturn) await bookReturns(context, upload, listPks(step));
    else await bookAndLookAhead(context, upload, listPks(step), listPks(steps[index + 1]));
  }
  return upload.reasons;
}
