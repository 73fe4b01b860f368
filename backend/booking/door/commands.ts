import { clamp, uniq, uniqBy } from 'es-toolkit';
import type { EventRow } from '#backend/offers/bookables/event-tables.ts';
import { inTransaction, type StaffContext } from '#backend/platform/context.ts';
import type { TenantDb } from '#backend/platform/db/db.ts';
import { recordHistory } from '#backend/platform/history/commands.ts';
import { enqueue } from '#backend/platform/jobs/outbox.ts';
import { mailJob } from '#backend/platform/mail/job.ts';
import type { DoorStep } from '#common/api/booking/tickets.ts';
import { formatCount } from '#common/domain/format.ts';
import { Problem } from '#common/errors.ts';
import { bookingsOfRows } from '../records/rows.ts';
import { bookingsTable } from '../records/tables.ts';
import { recountCheckIns } from '../tickets/check-in.ts';
import { composeTicketMail, hasTicketsToMail } from '../tickets/mails.ts';
import { lockTickets } from '../tickets/store.ts';
import { checkInsTable, ticketsTable } from '../tickets/tables.ts';
import type { Door } from './links.ts';

const nameCheckIn = (ticketPk: number, id: string): string => `${ticketPk} ${id}`;

/**
 * Records what a door has done on its own. Nothing is refused, since those people are in the hall already; what the server would
 * have refused becomes an incident. Answers the keys of the tickets.
 */
export const recordSteps = (outer: TenantDb, { name, event }: Door, steps: readonly DoorStep[]): Promise<number[]> =>
  outer.transaction(async (db) => {
    const named = uniq(steps.map(({ ticketId }) => ticketId));
    const pks = await db.from(ticketsTable).whereIn('pk', named).where({ eventId: event.id }).pluck('pk');
    const tickets = await lockTickets(db, pks);
    const stored = await db.from(checkInsTable).whereIn('ticketPk', pks);
    const known = new Set(stored.map(({ ticketPk, id }) => nameCheckIn(ticketPk, id)));
    const undone = new Set(
      steps.filter(({ action }) => action === 'undo').map(({ ticketId, id }) => nameCheckIn(ticketId, id)),
    );

    const states = new Map(tickets.map(({ pk, state }) => [pk, state]));
    const added = uniqBy(steps, ({ ticketId, id }) => nameCheckIn(ticketId, id)).flatMap(({ id, ticketId, time }) => {
      const [key, state] = [nameCheckIn(ticketId, id), states.get(ticketId)];
      if (!state || known.has(key)) return [];
      const flags = { isIncident: 0, isUndone: undone.has(key) ? 1 : 0 } as const;
      return { id, ticketPk: ticketId, eventId: event.id, door: name, time: clamp(time, Date.now()), state, ...flags };
    });
    await db.insert(checkInsTable, added);
    const undonePks = stored.filter(({ ticketPk, id }) => undone.has(nameCheckIn(ticketPk, id))).map(({ pk }) => pk);
    if (undonePks.length > 0)
      await db.from(checkInsTable).whereIn('pk', undonePks).update({ isUndone: 1, isIncident: 0 });
    await recountCheckIns(db, tickets);
    return pks;
  });

/** Mails the tickets of bookings that were imported, or made before there were tickets. Answers how many mails that is. */
export const mailUnsentTickets = (outer: StaffContext, event: EventRow, expected?: number): Promise<number> =>
  inTransaction(outer, async (context) => {
    const { db } = context;
    const pks = await db.from(ticketsTable).where({ eventId: event.id, isUnsent: 1 }).pluck('pk');
    const unsent = (await lockTickets(db, pks)).filter(({ isUnsent }) => isUnsent);
    const bookingPks = uniq(unsent.map(({ bookingPk }) => bookingPk));
    if (expected !== undefined && expected !== bookingPks.length) {
      const detail = 'Die Zahl der Buchungen hat sich inzwischen geändert. Es wurde nichts gesendet.';
      throw new Problem('entity.stale', { detail });
    }
    if (bookingPks.length === 0) return 0;

    await db.from(ticketsTable).whereIn('bookingPk', bookingPks).update({ isUnsent: 0 });
    const bookings = await bookingsOfRows(db, await db.from(bookingsTable).whereIn('pk', bookingPks).orderBy('pk'));
    const mails = bookings
      .filter((booking) => hasTicketsToMail(context, booking))
      .map((booking) => composeTicketMail(context, { before: booking, after: booking }));
    await enqueue(db, mailJob, mails);
    const note = formatCount(mails.length, 'Buchung', 'Buchungen');
    await recordHistory(context, [{ action: 'event.ticketsSent', subjectId: event.id, note }]);
    return mails.length;
  });
