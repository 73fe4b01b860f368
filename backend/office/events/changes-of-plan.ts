/** Calling an event off and postponing it: its room, its sale and its buyers in one step. */

import { isDeepStrictEqual } from 'node:util';
import { pick } from 'es-toolkit';
import { storeAndAnnounce } from '#backend/booking/bookings/announcement.ts';
import { refundCentsOf, type BookingRecord } from '#backend/booking/records/record.ts';
import { authorizeOnBooking, mayOnBooking } from '#backend/booking/records/rights.ts';
import { atTimeOfTickets } from '#backend/booking/records/ticket-time.ts';
import { noteChanged } from '#backend/booking/waiting-list/offering.ts';
import { catalogueOf, lockCatalogue, type Catalogue } from '#backend/offers/bookables/catalogue.ts';
import { fieldsOfEvent, type EventRow } from '#backend/offers/bookables/event-tables.ts';
import { getEvent, ticketsOf } from '#backend/offers/events/queries.ts';
import { updateEvent } from '#backend/offers/events/store.ts';
import { removeBlocks } from '#backend/offers/occupancy/blocks.ts';
import { renewCatalogue } from '#backend/offers/stamp.ts';
import { authorize } from '#backend/platform/authorize.ts';
import { inTransaction, type StaffContext } from '#backend/platform/context.ts';
import { assertCurrent } from '#backend/platform/db/version.ts';
import { recordHistory } from '#backend/platform/history/commands.ts';
import type { Buyer, CallOff, EventFields, Postponement } from '#common/api/offers/events.ts';
import { periodOfEvent } from '#common/domain/event-period.ts';
import { formatEventTime, sumUpBuyers } from '#common/domain/events.ts';
import { formatDate } from '#common/domain/format.ts';
import { toEuros } from '#common/domain/money.ts';
import { bookerNameOf } from '#common/domain/names.ts';
import { addDays, daysBetween, type LocalDate } from '#common/domain/time.ts';
import { fieldProblem, Problem } from '#common/errors.ts';
import { noteBlocksEnding } from '../bookables/event-room.ts';
import { attendeesOf, lockAttendees, seatsOf, withoutTickets } from './attendees.ts';
import { saveEvent } from './commands.ts';

function presentBuyer(context: StaffContext, catalogue: Catalogue, eventId: string, booking: BookingRecord): Buyer {
  const mayRead = mayOnBooking(context, 'read', booking);
  return {
    bookingId: booking.id,
    name: mayRead ? bookerNameOf(booking) : '',
    seats: seatsOf(catalogue, eventId, booking),
    lacksMail: !booking.mail,
    refundEur: toEuros(refundCentsOf(withoutTickets(catalogue, eventId, booking, ''))),
  };
}

export async function buyersOf(context: StaffContext, eventId: string): Promise<Buyer[]> {
  const catalogue = await catalogueOf(context.db);
  const bookings = await attendeesOf(context.db, catalogue, [eventId]);
  return bookings.map((booking) => presentBuyer(context, catalogue, eventId, booking));
}

async function lockEvent(context: StaffContext, id: string, input: { version?: number }): Promise<EventRow> {
  await lockCatalogue(context.db);
  const event = await getEvent(context.db, id);
  authorize(context, 'manageBookables', 'update', event.ownerPk);
  assertCurrent(event, input);
  if (event.status !== 'calledOff' && event.timeEnd <= Date.now())
    throw new Problem('event.wrongState', { detail: 'Die Veranstaltung ist bereits vorbei.' });
  return event;
}

/** Ends the sale and frees the room. The caller has locked the catalogue and the tickets, and sees to the buyers. */
export async function markCalledOff(context: StaffContext, event: EventRow, reason: string): Promise<void> {
  const { db } = context;
  await updateEvent(db, event.id, { status: 'calledOff', statusReason: reason, version: event.version + 1 });
  const catalogue = await catalogueOf(db);
  noteChanged(
    context,
    catalogue,
    ticketsOf(catalogue, event.id).map(({ id }) => id),
  );
  await noteBlocksEnding(context, { eventPk: event.pk });
  await removeBlocks(db, { eventPk: event.pk });
  await renewCatalogue(db);
  await recordHistory(context, [{ action: 'event.calledOff', subjectId: event.id, note: `${event.name}: ${reason}` }]);
}

function assertBuyersAsSeen(buyers: readonly Buyer[], { expected }: CallOff): void {
  if (expected && !isDeepStrictEqual(sumUpBuyers(buyers), { ...expected })) {
    const detail = 'Inzwischen wurden Tickets gebucht, bezahlt oder storniert. Bitte prüfen Sie die Liste noch einmal.';
    throw new Problem('entity.stale', { detail });
  }
}

export const callOffEvent = (outer: StaffContext, id: string, input: CallOff): Promise<Buyer[]> =>
  inTransaction(outer, async (context) => {
    const event = await lockEvent(context, id, input);
    if (event.status === 'calledOff')
      throw new Problem('event.wrongState', { detail: 'Die Veranstaltung ist bereits abgesagt.' });
    const { catalogue, bookings } = await lockAttendees(context.db, id);
    for (const booking of bookings) authorizeOnBooking(context, 'update', booking);
    const buyers = bookings.map((booking) => presentBuyer(context, catalogue, id, booking));
    assertBuyersAsSeen(buyers, input);

    const { reason } = input;
    const note = `Die Veranstaltung wurde abgesagt: ${reason}`;
    await markCalledOff(context, event, reason);
    await storeAndAnnounce(
      context,
      catalogue,
      bookings.map((before) => ({ before, after: withoutTickets(catalogue, id, before, note) })),
      {
        subject: `Abgesagt: ${event.name}`,
        opening: `„${event.name}“ am ${formatDate(event.timeBegin)} kann nicht stattfinden. Das tut uns leid.`,
        reason,
        note,
      },
    );
    return buyers;
  });

function agendaMovedTo(event: EventRow, startDate: LocalDate): EventFields['schedules'] {
  const { information, schedules } = fieldsOfEvent(event);
  const days = daysBetween(information.startDate, startDate);
  return schedules.map((day) => ({ ...day, date: day.date && addDays(day.date, days) }));
}

/** An event that was called off goes on sale again; the tickets that were cancelled then stay cancelled. */
export const postponeEvent = (outer: StaffContext, id: string, input: Postponement): Promise<EventRow> =>
  inTransaction(outer, async (context) => {
    const event = await lockEvent(context, id, input);
    const { reason } = input;
    const information = { ...fieldsOfEvent(event).information, ...input.information };
    const period = periodOfEvent(information);
    if (period.timeBegin <= Date.now())
      throw fieldProblem('information.startDate', 'Der neue Beginn liegt in der Vergangenheit.');
    const isSameStart = period.timeBegin === event.timeBegin;
    if (isSameStart && event.status !== 'calledOff')
      throw fieldProblem('information.startDate', 'Bitte wählen Sie einen anderen Beginn als bisher.');

    const saved = await saveEvent(
      context,
      { id, information, schedules: agendaMovedTo(event, information.startDate) },
      {
        areAttendeesTold: true,
        standing: isSameStart
          ? { status: 'scheduled', statusReason: '', formerTimeBegin: null }
          : { status: 'postponed', statusReason: reason, formerTimeBegin: event.timeBegin },
      },
    );
    const { catalogue, bookings } = await lockAttendees(context.db, id);
    const time = formatEventTime({ ...pick(saved, ['timeBegin', 'timeEnd']), information });
    await storeAndAnnounce(
      context,
      catalogue,
      bookings.map((before) => ({ before, after: atTimeOfTickets(catalogue, before) })),
      {
        subject: `Neuer Termin: ${event.name}`,
        opening: `„${event.name}“ wird vom ${formatDate(event.timeBegin)} verlegt auf ${time}. Ihre Tickets bleiben gültig.`,
        reason,
        note: 'Die Veranstaltung wurde verlegt.',
      },
    );
    return saved;
  });
