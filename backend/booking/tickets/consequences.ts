/** Keeps one ticket for each seat, whoever changes the booking. */

import { isDeepStrictEqual } from 'node:util';
import { group as groupBy } from 'd3-array';
import type { TenantRecord } from '#backend/platform/actors.ts';
import type { TenantContext } from '#backend/platform/context.ts';
import type { NewRow } from '#backend/platform/db/db.ts';
import { toFlag } from '#backend/platform/db/table.ts';
import { defined } from '#common/defined.ts';
import { occupies } from '#common/domain/booking-state.ts';
import { formatNumber } from '#common/domain/format.ts';
import { fieldProblem, Problem } from '#common/errors.ts';
import type { BookingChange } from '../records/change.ts';
import type { BookingRecord } from '../records/record.ts';
import { storedPksOf } from '../records/store.ts';
import { newTicketCode } from './codes.ts';
import { changesHolder, countSeats, holdsTickets, judgeTickets, listTicketItems } from './rules.ts';
import { lockTicketsOfBookings } from './store.ts';
import { ticketsTable, type TicketRow } from './tables.ts';

/** Each is a row and a page of one mail's PDF. */
const MOST_TICKETS = 2000;

type Seat = Pick<TicketRow, 'eventId' | 'bookableId' | 'title'>;

const listSeats = (booking: BookingRecord): Seat[] =>
  listTicketItems(booking).flatMap(({ bookableId, amount, snapshot }) =>
    Array.from({ length: amount }, () => ({ eventId: defined(snapshot.eventId), bookableId, title: snapshot.title })),
  );

function assertFewEnough({ before, after }: BookingChange): void {
  if (countSeats(after) <= Math.max(MOST_TICKETS, countSeats(before))) return;
  const most = formatNumber(MOST_TICKETS);
  throw fieldProblem('bookableItems', `Eine Buchung fasst höchstens ${most} Tickets. Bitte teilen Sie sie auf.`);
}

/** The doors open before the start, and until then a booker could otherwise go in and have the money back. */
function assertUnused({ before, after }: BookingChange, tickets: readonly TicketRow[]): void {
  if (!before || !occupies(before.state) || occupies(after.state)) return;
  if (tickets.some(({ timeCheckedIn }) => timeCheckedIn !== null)) {
    const detail = 'Ein Ticket dieser Buchung wurde schon eingelöst. Bitte wenden Sie sich an den Veranstalter.';
    throw new Problem('booking.wrongState', { detail });
  }
}

/** A seat takes a ticket of its own kind, or else one of the same event, whose code then stays. Used tickets are kept first. */
function matchSeats(seats: readonly Seat[], tickets: readonly TicketRow[]): { kept: Map<number, Seat>; open: Seat[] } {
  const kept = new Map<number, Seat>();
  const usedFirst = tickets.toSorted((a, b) => Number(a.timeCheckedIn === null) - Number(b.timeCheckedIn === null));
  let open = [...seats];
  for (const column of ['bookableId', 'eventId'] as const) {
    const free = groupBy(
      usedFirst.filter(({ pk }) => !kept.has(pk)),
      (ticket) => ticket[column],
    );
    open = open.filter((seat) => {
      const ticket = free.get(seat[column])?.shift();
      if (ticket) kept.set(ticket.pk, seat);
      return !ticket;
    });
  }
  return { kept, open };
}

function planTickets(
  tenant: TenantRecord,
  change: BookingChange,
  stored: readonly TicketRow[],
): { changed: TicketRow[]; added: NewRow<TicketRow>[] } {
  const { after, isQuiet = false } = change;
  const state = judgeTickets(tenant, after);
  const isUnsent = toFlag(state === 'valid' && isQuiet && after.mail !== '');
  const standing = stored.filter((ticket) => ticket.state !== 'removed' && ticket.state !== 'replaced');
  const isReplaced = (ticket: TicketRow): boolean => changesHolder(change) && ticket.timeCheckedIn === null;
  const { kept, open } = matchSeats(
    listSeats(after),
    standing.filter((ticket) => !isReplaced(ticket)),
  );
  const changed = standing.flatMap((ticket): TicketRow[] => {
    const seat = kept.get(ticket.pk);
    const next: TicketRow = seat
      ? { ...ticket, ...seat, state, isUnsent: ticket.state === state ? ticket.isUnsent : isUnsent }
      : { ...ticket, state: isReplaced(ticket) ? 'replaced' : 'removed', isUnsent: 0 };
    return isDeepStrictEqual(next, { ...ticket }) ? [] : [next];
  });
  const unused = { timeCheckedIn: null, door: '', checkInId: null, timeChanged: Date.now() };
  const added = (state === 'cancelled' ? [] : open).map((seat) => ({
    ...seat,
    ...unused,
    bookingPk: after.pk,
    code: newTicketCode(),
    state,
    isUnsent,
  }));
  return { changed, added };
}

/** New bookings cost one insert together, and those without tickets nothing. */
export async function followTickets(context: TenantContext, all: readonly BookingChange[]): Promise<void> {
  const { db, tenant, actorRole } = context;
  const changes = all.filter(({ before, after }) => holdsTickets(before) || holdsTickets(after));
  const stored = groupBy(await lockTicketsOfBookings(db, storedPksOf(changes)), ({ bookingPk }) => bookingPk);
  const plans = changes.map((change) => {
    const tickets = stored.get(change.after.pk) ?? [];
    assertFewEnough(change);
    if (actorRole === 'visitor') assertUnused(change, tickets);
    return planTickets(tenant, change, tickets);
  });
  await db.overwriteColumns(
    ticketsTable,
    plans.flatMap(({ changed }) => changed),
    ['bookableId', 'title', 'state', 'isUnsent'],
  );
  await db.insert(
    ticketsTable,
    plans.flatMap(({ added }) => added),
  );
}
