import { pick, sum, sumBy } from 'es-toolkit';
import { linesTable } from '#backend/accounting/documents/tables.ts';
import { listMailings } from '#backend/booking/bookings/announcement.ts';
import { loadRecipients } from '#backend/booking/records/mailings.ts';
import { sumDeposits } from '#backend/booking/records/price-lines.ts';
import { describeItems, priceCentsOf, refundCentsOf } from '#backend/booking/records/record.ts';
import type { Catalogue } from '#backend/offers/bookables/catalogue.ts';
import type { ClosureRow } from '#backend/offers/occupancy/closures.ts';
import type { TenantDb } from '#backend/platform/db/db.ts';
import { fromJson } from '#backend/platform/db/table.ts';
import type { Closure, ClosureOutcome, ClosurePreview, ClosureRest } from '#common/api/office/closures.ts';
import { defined } from '#common/defined.ts';
import { occupies } from '#common/domain/booking-state.ts';
import { countOutcomes } from '#common/domain/closures.ts';
import { toCents, toEuros } from '#common/domain/money.ts';
import { bookerNameOf } from '#common/domain/names.ts';
import type { Placement } from './allocation.ts';
import { findDroppedItems, revised, type Plan } from './plan.ts';
import { splitOffLaterEnd, type Rest } from './rests.ts';

const presentRest = ({ id, timeBegin, timeEnd, parts, later }: Rest): ClosureRest => ({
  id,
  timeBegin,
  timeEnd,
  partTitles: parts.map(({ title }) => title),
  ...(later && { later }),
});

export function outcomeOf(catalogue: Catalogue, { heldDeposits }: Plan, placement: Placement): ClosureOutcome {
  const { event, bookings, room, target, rest } = placement;
  const droppedTitles = findDroppedItems(catalogue, placement).map(({ snapshot }) => snapshot.title);
  const cheaper =
    target && droppedTitles.length === 0 ? [] : bookings.map((booking) => revised(catalogue, placement, booking));
  const splitOff = rest && splitOffLaterEnd(catalogue, defined(bookings[0]), placement, rest);
  const laterCents = splitOff ? priceCentsOf(splitOff) : 0;
  const depositCents = sumBy(cheaper, (after) =>
    occupies(after.state) ? 0 : Math.min(heldDeposits.get(after.id) ?? 0, sumDeposits(after)),
  );
  return {
    id: placement.id,
    timeBegin: placement.timeBegin,
    timeEnd: placement.timeEnd,
    isEvent: event !== null,
    eventName: event?.name ?? '',
    title: event ? defined(room).title : describeItems(defined(bookings[0])),
    target: target && pick(target, ['id', 'title']),
    droppedTitles,
    rest: rest && { ...presentRest(rest), priceEur: toEuros(sum(cheaper.map(priceCentsOf)) + laterCents) },
    refundEur: toEuros(Math.max(0, sum(cheaper.map(refundCentsOf)) - laterCents) + depositCents),
  };
}

export async function presentPreview(db: TenantDb, catalogue: Catalogue, plan: Plan): Promise<ClosurePreview> {
  const all = plan.placements.flatMap(({ bookings }) => bookings);
  const pks = all.map(({ pk }) => pk);
  const invoiced = new Set(
    await db
      .from(linesTable)
      .whereIn('bookingPk', pks)
      .whereNotNull('chargePk')
      .where({ isCancelled: 0 })
      .where('grossCents', '>', 0)
      .pluck('bookingPk'),
  );
  const chooseRecipient = await loadRecipients(db, all);
  const hits = plan.placements.map((placement) => {
    const { event, bookings, options, rests, closedItems, canKeepRest } = placement;
    const booking = event ? undefined : bookings[0];
    const { eventName, ...outcome } = outcomeOf(catalogue, plan, placement);
    return {
      // Not a spread at first: Node 20 would give each of these objects a shape of its own, at several times the cost.
      name: booking ? bookerNameOf(booking) : eventName,
      ...outcome,
      recurringBookingId: booking?.recurringBookingId ?? null,
      bookingCount: bookings.length,
      isInvoiced: bookings.some(({ pk }) => invoiced.has(pk)),
      paidEur: toEuros(sum(bookings.map(({ paidCents, forgivenCents }) => paidCents - forgivenCents))),
      closedTitles: closedItems.map(({ snapshot }) => snapshot.title),
      canKeepRest,
      rests: rests.map(presentRest),
      priceEur: toEuros(sum(bookings.map(priceCentsOf))),
      lacksMail: bookings.some((one) => !chooseRecipient(one).mail),
      options: options.map(({ room: { id, title }, isComparable }) => ({ id, title, isComparable })),
    };
  });
  const mailings = await listMailings(
    db,
    all.map((booking) => ({ before: booking, after: booking })),
    chooseRecipient,
  );
  return { hits, mailCount: mailings.length, fingerprint: plan.fingerprint };
}

export const presentOutcomes = (row: ClosureRow): ClosureOutcome[] =>
  fromJson(row.outcomes).map((outcome) => ({ droppedTitles: [], rest: null, ...outcome }));

export function presentClosure(row: ClosureRow): Closure {
  const outcomes = presentOutcomes(row);
  return {
    ...pick(row, ['id', 'timeBegin', 'timeEnd', 'reason', 'timeCreated', 'timeLifted']),
    rooms: fromJson(row.rooms),
    ...countOutcomes(outcomes),
    refundEur: toEuros(sum(outcomes.map(({ refundEur }) => toCents(refundEur)))),
  };
}
