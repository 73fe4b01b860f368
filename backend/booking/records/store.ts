import { isDeepStrictEqual } from 'node:util';
import { partition, pick, uniq } from 'es-toolkit';
import { queueDocumentMails } from '#backend/accounting/documents/mails.ts';
import { forwardDocuments } from '#backend/accounting/documents/resending.ts';
import { closePosting, startPosting, type Posting } from '#backend/accounting/posting/closing.ts';
import type { Catalogue } from '#backend/offers/bookables/catalogue.ts';
import { occupancyRowOf, replaceOccupancy } from '#backend/offers/occupancy/tables.ts';
import { getListedCustomers } from '#backend/people/customers/queries.ts';
import type { TenantContext } from '#backend/platform/context.ts';
import type { TenantDb } from '#backend/platform/db/db.ts';
import { isDuplicateKey, isMissingReference, RetryTransaction } from '#backend/platform/db/errors.ts';
import { filterInTurns, mapInTurns } from '#backend/platform/turns.ts';
import { defined } from '#common/defined.ts';
import { withBuffers } from '#common/domain/buffers.ts';
import type { Usage } from '#common/domain/capacity.ts';
import { changesUsage, type BookingChange } from './change.ts';
import { newBookingNumber } from './number.ts';
import { findSideEffects, listDocumentsOnBookings, postChanges, withPaidOfLedger, type Locked } from './posting.ts';
import { withProofRecorded } from './proof.ts';
import { isPaid, usagesOf, type BookingRecord } from './record.ts';
import { bookingRowOf, describeItemRows, itemRowsOf } from './rows.ts';
import { assertCapacity } from './shortfalls.ts';
import { bookingItemsTable, bookingsTable } from './tables.ts';
import { writeUses } from './uses.ts';

/** Runs in the transaction of the changes, after they are written. Throwing refuses them. */
export type Consequence = (
  context: TenantContext,
  changes: readonly BookingChange[],
  catalogue: Catalogue,
) => Promise<void>;

/** What the features above the store add to every change of a booking, whoever makes it. */
export interface BookingRules {
  /** May change the state, and ask for a payment. It runs again for a held booking that the ledger shows as paid. */
  adjust(context: TenantContext, catalogue: Catalogue, changes: readonly BookingChange[]): Promise<BookingChange[]>;
  /** Sees the state and the paid amount as they end up, and changes neither. */
  complete(context: TenantContext, catalogue: Catalogue, change: BookingChange): BookingChange;
  consequences: readonly Consequence[];
}

declare module '#backend/platform/hooks.ts' {
  interface Hooks {
    bookingRules: BookingRules;
  }
}

/** With the buffers. A bookable that has been deleted since has nothing left to occupy. */
export const usagesIn = ({ bookables }: Catalogue, booking: BookingRecord): Usage[] =>
  usagesOf(booking).flatMap((usage) => {
    const bookable = bookables.get(usage.bookableId);
    return bookable ? withBuffers(bookable, usage) : [];
  });

export const storedPksOf = (changes: readonly BookingChange[]): number[] =>
  changes.flatMap(({ before }) => before?.pk ?? []);

/**
 * A booking that only gets shorter or loses items keeps a part of what it has. It is not judged anew, since its buffers may rightly
 * reach into a closure, or into those of a neighbour from before they were raised.
 */
export function onlyShrinks(catalogue: Catalogue, { before, after }: BookingChange): boolean {
  const [had, wanted] = [before ? usagesIn(catalogue, before) : [], usagesIn(catalogue, after)];
  const isWithin = (usage: Usage, old: Usage): boolean =>
    usage.bookableId === old.bookableId &&
    usage.amount <= old.amount &&
    usage.timeBegin >= old.timeBegin &&
    usage.timeEnd <= old.timeEnd;
  for (const usage of wanted) {
    const index = had.findIndex((old) => isWithin(usage, old));
    if (index === -1) return false;
    had.splice(index, 1);
  }
  return wanted.length > 0;
}

/** Refuses changes that would go past capacity. A booking is never in its own way. */
export async function assertChangesFit(
  context: TenantContext,
  catalogue: Catalogue,
  changes: readonly BookingChange[],
  exceptWaitingPk?: number,
): Promise<void> {
  const moves = changes.filter((change) => changesUsage(change) && !onlyShrinks(catalogue, change));
  await assertCapacity(context, catalogue, {
    wanted: moves.map(({ after }) => usagesIn(catalogue, after)),
    exceptBookingPks: storedPksOf(moves),
    exceptWaitingPk,
  });
}

/** Answers the keys by number. */
const insertBookings = async (db: TenantDb, bookings: readonly BookingRecord[]): Promise<Map<string, number>> =>
  db.insertWithIds(bookingsTable, await mapInTurns(bookings, bookingRowOf)).catch((error: unknown) => {
    // The random number is taken, or its booker has just been deleted. The next attempt mends both.
    throw isDuplicateKey(error) || isMissingReference(error) ? new RetryTransaction() : error;
  });

const PAYMENT_COLUMNS = ['paidCents', 'forgivenCents', 'paymentMethod', 'version'] as const;

/** Payments reach many bookings at once, and leave the rest of their wide rows alone. */
const changesOnlyPayment = ({ before, after }: BookingChange): boolean =>
  before !== null &&
  before.paidCents !== after.paidCents &&
  isDeepStrictEqual({ ...before, ...pick(after, PAYMENT_COLUMNS) }, after);

async function writeBookings(db: TenantDb, changes: readonly BookingChange[]): Promise<BookingChange[]> {
  const numbered = changes.map((change) => ({
    ...change,
    after: { ...change.after, version: (change.before?.version ?? 0) + 1 },
  }));
  const [paid, others] = partition(numbered, changesOnlyPayment);
  await db.overwriteColumns(
    bookingsTable,
    paid.map(({ after }) => after),
    PAYMENT_COLUMNS,
  );
  const rows = await mapInTurns(others, ({ before, after }) =>
    before ? [{ ...bookingRowOf(after), pk: before.pk }] : [],
  );
  await db.overwrite(bookingsTable, rows.flat());
  const newPks = await insertBookings(
    db,
    numbered.filter(({ before }) => !before).map(({ after }) => after),
  );
  return numbered.map((change) => ({
    ...change,
    after: { ...change.after, pk: change.before?.pk ?? defined(newPks.get(change.after.id)) },
  }));
}

async function writeItems(db: TenantDb, changes: readonly BookingChange[]): Promise<void> {
  const changed = await filterInTurns(
    changes,
    ({ before, after }) => !before || !isDeepStrictEqual(describeItemRows(before), describeItemRows(after)),
  );
  const storedPks = storedPksOf(changed);
  if (storedPks.length > 0) await db.from(bookingItemsTable).whereIn('bookingPk', storedPks).delete();
  const rows = await mapInTurns(changed, ({ after }) => itemRowsOf(after));
  await db.insert(bookingItemsTable, rows.flat());
}

async function writeOccupancy(db: TenantDb, catalogue: Catalogue, changes: readonly BookingChange[]): Promise<void> {
  const moves = changes.filter(changesUsage);
  const rows = moves.flatMap(({ after }) => usagesIn(catalogue, after).map((usage) => occupancyRowOf(usage, after.pk)));
  await replaceOccupancy(db, storedPksOf(moves), rows);
}

/** Posts the changes, and answers them as the ledger leaves them, followed by those that it makes to other bookings. */
async function settleChanges(
  context: TenantContext,
  catalogue: Catalogue,
  posting: Posting,
  locked: Locked,
  wanted: readonly BookingChange[],
): Promise<BookingChange[]> {
  const { db, services } = context;
  let [changes, unposted] = [[...wanted], wanted];
  do {
    await postChanges(context, catalogue, posting, unposted);
    changes = await mapInTurns(changes, (change) => withPaidOfLedger(posting.ledger, change));
    changes.push(...(await findSideEffects(db, posting, locked, changes)));
    const paidHolds = changes.filter(({ after }) => after.holdUntil !== null && !after.isUnproved && isPaid(after));
    unposted = paidHolds.length > 0 ? await services.hooks.bookingRules.adjust(context, catalogue, paidHolds) : [];
    const released = new Map(unposted.map((change) => [change.after.id, change]));
    changes = changes.map((change) => released.get(change.after.id) ?? change);
  } while (unposted.length > 0);
  return changes;
}

export interface StoreOptions {
  /** One that the caller has begun. It is closed here. */
  posting?: Posting;
  /** Further bookings that the caller has locked. */
  locked?: readonly BookingRecord[];
  /** The caller has just counted under its locks, and found room for every change. */
  isCounted?: boolean;
  /** The caller mails `posting.issued`. */
  mailsDocuments?: boolean;
  /** Consequences that the caller draws itself, later in the same transaction. */
  postpones?: readonly Consequence[];
}

/**
 * The one way in which bookings are created or changed: check capacity, post to the ledger, write, draw every consequence, and
 * issue the documents.
 *
 * The caller is in a transaction and holds the locks; `catalogue` is the one that `lockBookables` or `lockBookings`
 * answered. The number of queries does not grow with the number of changes.
 */
export async function storeChanges(
  context: TenantContext,
  catalogue: Catalogue,
  wanted: readonly BookingChange[],
  { posting = startPosting(), mailsDocuments = false, ...options }: StoreOptions = {},
): Promise<BookingRecord[]> {
  const { db, services } = context;
  const { ledger } = posting;
  const rules = services.hooks.bookingRules;
  const locked: Locked = new Map(options.locked?.map((booking) => [booking.id, booking]));
  const numbered = wanted.map((change) => {
    const { id = newBookingNumber(), pk = 0, paidCents = 0, forgivenCents = 0 } = change.before ?? {};
    return { ...change, after: { ...change.after, id, pk, paidCents, forgivenCents } };
  });
  const adjusted = (await rules.adjust(context, catalogue, numbered)).map(withProofRecorded);
  if (!options.isCounted) await assertChangesFit(context, catalogue, adjusted);
  const settled = await settleChanges(context, catalogue, posting, locked, adjusted);

  const stored = await writeBookings(
    db,
    await mapInTurns(settled, (change) => rules.complete(context, catalogue, change)),
  );
  // A merge or a deletion may have taken a customer away since it was looked up.
  const joined = stored
    .filter(({ before, after }) => before?.customerPk !== after.customerPk)
    .map(({ after }) => after.customerPk);
  const unchecked = uniq(joined).filter((pk) => !ledger.customers.get(pk)?.isListed);
  if (unchecked.length > 0) await getListedCustomers(db, unchecked);
  for (const { after } of stored) {
    locked.set(after.id, after);
    const source = ledger.findBookingSource(after.id);
    if (source) source.bookingPk = after.pk;
  }
  await writeItems(db, stored);
  await writeOccupancy(db, catalogue, stored);
  await writeUses(db, catalogue, ledger, stored);
  const consequences = rules.consequences.filter((draw) => !options.postpones?.includes(draw));
  if (stored.length > 0) for (const draw of consequences) await draw(context, stored, catalogue);

  await closePosting(context, posting);
  await listDocumentsOnBookings(context, locked, posting.issued);
  if (!mailsDocuments) await queueDocumentMails(db, posting.issued);
  await forwardDocuments(db, ledger, posting.readdressed);
  return stored.slice(0, wanted.length).map(({ after }) => after);
}

export const storeChange = async (
  context: TenantContext,
  catalogue: Catalogue,
  change: BookingChange,
): Promise<BookingRecord> => defined((await storeChanges(context, catalogue, [change]))[0]);
