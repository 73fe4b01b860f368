import { randomUUID } from 'node:crypto';
import { pick, uniq } from 'es-toolkit';
import { isListedFor } from '#backend/offers/bookables/audience.ts';
import { catalogueOf, getBookable, unknownBookable, type Catalogue } from '#backend/offers/bookables/catalogue.ts';
import { lockBookables } from '#backend/offers/occupancy/lock.ts';
import { authorize } from '#backend/platform/authorize.ts';
import { inTransaction, type TenantContext } from '#backend/platform/context.ts';
import { recordHistory } from '#backend/platform/history/commands.ts';
import { countOf } from '#backend/platform/http/paging.ts';
import { countGuestOrders } from '#backend/platform/limits/rates.ts';
import type { Checkout } from '#common/api/booking/checkout.ts';
import { MOST_WAITING_PER_OFFER, type WaitingRequest, type WaitingWish } from '#common/api/booking/waiting-list.ts';
import { defined } from '#common/defined.ts';
import { capacityOf, remainingIn } from '#common/domain/capacity.ts';
import { formatNumber } from '#common/domain/format.ts';
import { intervalOf, overlaps } from '#common/domain/intervals.ts';
import { timeModeOf } from '#common/domain/time-modes.ts';
import { MINUTE_MS } from '#common/domain/time.ts';
import { fieldProblem, Problem } from '#common/errors.ts';
import { brokenTimeLimits, periodOf } from '../basket.ts';
import { findShortfalls } from '../records/shortfalls.ts';
import { waitingTable, type WaitingRow } from '../waiting-tables.ts';
import {
  findErasureTime,
  getEntry,
  getEntryOfToken,
  listWishedLines,
  listWishedUsages,
  lockEntries,
  lockEntry,
  type Wish,
} from './entries.ts';
import { mailEntries } from './mails.ts';
import { announceToEntries, dropEntries, recordEntries } from './offering.ts';
import { presentWish } from './presenter.ts';

const MOST_PER_ADDRESS = 20;
const MAIL_AGAIN_MS = 15 * MINUTE_MS;

/** Judges the wish by all that would bind its checkout, except capacity. */
function readWish({ tenant, viewer }: TenantContext, catalogue: Catalogue, input: WaitingRequest): Wish {
  const { bookableId, amount } = input;
  if (!isListedFor(getBookable(catalogue, bookableId, 'bookableId'), viewer)) throw unknownBookable('bookableId');
  const lines = listWishedLines(catalogue, { bookableId, amount, timeBegin: null, timeEnd: null });
  const closed = lines.find(({ bookable }) => !bookable.isBookable)?.bookable;
  if (closed)
    throw fieldProblem('bookableId', `„${closed.title}“ kann zurzeit nicht gebucht werden.`, 'checkout.notBookable');
  const period = periodOf(lines, input);
  const [broken] = brokenTimeLimits(tenant, catalogue, lines, period);
  if (broken)
    throw fieldProblem(broken.field === 'bookableItems' ? 'amount' : broken.field, broken.message, broken.code);
  if (period && period.timeBegin <= Date.now())
    throw fieldProblem('bookableId', 'Die Veranstaltung hat schon begonnen.', 'checkout.notBookable');
  return { bookableId, amount, timeBegin: null, timeEnd: null, ...period };
}

async function assertWorthWaiting({ db }: TenantContext, catalogue: Catalogue, wish: Wish): Promise<void> {
  const usages = listWishedUsages(catalogue, wish);
  const [shortfall] = await findShortfalls(db, catalogue, { wanted: [usages] });
  if (!shortfall) throw new Problem('waitingList.available');
  const bookable = getBookable(catalogue, wish.bookableId);
  const total = remainingIn(capacityOf(bookable, catalogue), [], defined(usages[0]));
  // An event that is in demand may get more seats.
  if (total < wish.amount && !(bookable.event && shortfall.obstacles.length > 0))
    throw fieldProblem('amount', `Von „${bookable.title}“ gibt es insgesamt nur ${formatNumber(total)}.`);
}

async function assertRoomOnList({ db }: TenantContext, { bookableId }: Wish, ownCount: number): Promise<void> {
  if (ownCount >= MOST_PER_ADDRESS) {
    const message = `Eine E-Mail-Adresse kann auf höchstens ${MOST_PER_ADDRESS} Wartelisten stehen.`;
    throw fieldProblem('mail', message, 'waitingList.full');
  }
  if ((await countOf(db.from(waitingTable).where({ bookableId }))) >= MOST_WAITING_PER_OFFER)
    throw new Problem('waitingList.full');
}

/**
 * An address that already waits for the same keeps its entry, and gets the same answer as a new one: only its own
 * mailbox learns that it was on the list.
 */
export const joinList = (outer: TenantContext, input: WaitingRequest, clientAddress: string): Promise<WaitingWish> =>
  inTransaction(outer, async (context) => {
    const { db, tenant, viewer } = context;
    if (!tenant.settings.hasWaitingList) throw new Problem('waitingList.off');
    const seen = await catalogueOf(db);
    const wishedIds = listWishedLines(seen, readWish(context, seen, input)).map(({ bookable }) => bookable.id);
    const catalogue = await lockBookables(db, wishedIds);
    const wish = readWish(context, catalogue, input);
    await assertWorthWaiting(context, catalogue, wish);
    const [isPastAllowance] = await countGuestOrders(context, viewer ? [] : [clientAddress]);
    if (isPastAllowance) throw new Problem('waitingList.tooMany');

    const now = Date.now();
    const own = await db.from(waitingTable).where({ mail: input.mail });
    const same = own.find((entry) =>
      (['bookableId', 'timeBegin', 'timeEnd'] as const).every((n) => entry[n] === wish[n]),
    );
    if (same) {
      if (same.timeMailed + MAIL_AGAIN_MS <= now) {
        await db.from(waitingTable).where({ pk: same.pk }).update({ timeMailed: now });
        await mailEntries(context, catalogue, same.offeredUntil === null ? 'joinedAgain' : 'offered', [same]);
      }
      return presentWish(catalogue, { ...same, ...wish });
    }

    await assertRoomOnList(context, wish, own.length);
    const row = {
      ...wish,
      ...pick(input, ['name', 'mail']),
      id: randomUUID(),
      eventId: getBookable(catalogue, wish.bookableId).event?.id ?? null,
      place: 0,
      offeredUntil: null,
      dueAt: findErasureTime({ ...wish, timeCreated: now }),
      timeMailed: now,
      timeCreated: now,
    };
    const pk = await db.insert(waitingTable, [row]);
    await db.from(waitingTable).where({ pk }).update({ place: pk });
    const entry = { ...row, pk, tenantId: tenant.id };
    await announceToEntries(context, catalogue, 'joined', [entry]);
    return presentWish(catalogue, entry);
  });

export const leaveList = (outer: TenantContext, token: string): Promise<void> =>
  inTransaction(outer, async (context) => {
    const { catalogue, entry } = await lockEntry(context.db, await getEntryOfToken(context, token));
    await recordEntries(context, catalogue, 'left', [entry]);
    await dropEntries(context, catalogue, [entry]);
  });

export const removeEntry = (outer: TenantContext, id: string): Promise<void> =>
  inTransaction(outer, async (context) => {
    authorize(context, 'manageBookings', 'update');
    const { catalogue, entry } = await lockEntry(context.db, await getEntry(context.db, id));
    await announceToEntries(context, catalogue, 'removed', [entry]);
    await dropEntries(context, catalogue, [entry]);
  });

/** For an erasure, which leaves no mail behind. Answers how many there were. */
export async function eraseEntries(context: TenantContext, seen: readonly WaitingRow[]): Promise<number> {
  if (seen.length === 0) return 0;
  const { catalogue, entries } = await lockEntries(context.db, seen);
  await recordEntries(context, catalogue, 'erased', entries);
  await dropEntries(context, catalogue, entries);
  return entries.length;
}

/** An offer that is out stays with its entry, wherever that is put. */
export const reorderEntries = (outer: TenantContext, wantedIds: readonly string[]): Promise<void> =>
  inTransaction(outer, async (context) => {
    const { db } = context;
    authorize(context, 'manageBookings', 'update');
    const ids = uniq(wantedIds);
    const { entries } = await lockEntries(db, await db.from(waitingTable).whereIn('id', ids));
    if (entries.length < ids.length) throw new Problem('waitingList.gone');
    const pks = new Map(entries.map(({ id, pk }) => [id, pk]));
    const moved = entries
      .map(({ pk, place }, index) => ({ formerPk: pk, pk: defined(pks.get(defined(ids[index]))), place }))
      .filter(({ pk, formerPk }) => pk !== formerPk);
    await db.overwriteColumns(waitingTable, moved, ['place']);
    if (moved.length > 0)
      await recordHistory(context, [{ action: 'waitingList.reordered', subjectId: defined(ids[0]) }]);
  });

export function assertOffered({ offeredUntil }: WaitingRow): void {
  if (offeredUntil === null) throw new Problem('waitingList.notOffered');
  if (offeredUntil <= Date.now())
    throw new Problem('waitingList.notOffered', { detail: 'Die Reservierung ist leider abgelaufen.' });
}

/** The order may be for fewer, for a part of the time, or for other tickets of the same event. */
export function assertOrderTakesOffer(catalogue: Catalogue, entry: WaitingRow, order: Checkout): void {
  assertOffered(entry);
  const isWished = order.bookableItems.some(
    ({ bookableId }) =>
      bookableId === entry.bookableId ||
      (entry.eventId !== null && catalogue.bookables.get(bookableId)?.event?.id === entry.eventId),
  );
  const [held, ordered] = [intervalOf(entry), intervalOf(order)];
  const isStock = timeModeOf(getBookable(catalogue, entry.bookableId)) === 'stock';
  const isAtTime = isStock || (held !== null && ordered !== null && overlaps(held, ordered));
  if (!isWished || !isAtTime || order.recurringBooking)
    throw fieldProblem('waitingListToken', 'Die Reservierung gilt für ein anderes Angebot oder eine andere Zeit.');
}

/** Makes way for the booking that the caller stores in the same transaction. What that leaves over passes on. */
export async function takeUpOffer(context: TenantContext, catalogue: Catalogue, entry: WaitingRow): Promise<void> {
  await recordEntries(context, catalogue, 'booked', [entry]);
  await dropEntries(context, catalogue, [entry]);
}
