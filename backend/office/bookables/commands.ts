import { randomUUID } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import { pick } from 'es-toolkit';
import { closeLists, noteChanged } from '#backend/booking/waiting-list/offering.ts';
import { catalogueOf, getBookable, lockCatalogue, type BookableRecord } from '#backend/offers/bookables/catalogue.ts';
import { eventsTable, type EventRow } from '#backend/offers/bookables/event-tables.ts';
import { changesOfBookable, firstPricesOf } from '#backend/offers/bookables/history.ts';
import { assertMayUseLabels } from '#backend/offers/bookables/labels.ts';
import { authorizeLink, authorizeLinks } from '#backend/offers/bookables/link-rights.ts';
import { hasRoomForPublicBookable, labelsInUse } from '#backend/offers/bookables/queries.ts';
import { assertConsistent, assertLinksValid, normalized } from '#backend/offers/bookables/rules.ts';
import {
  addBookable,
  columnsOf,
  removeBookables,
  replaceAudiences,
  replaceLinks,
  updateBookable,
} from '#backend/offers/bookables/store.ts';
import { isMadeFrom, ticketsOf } from '#backend/offers/events/queries.ts';
import { updateEvent } from '#backend/offers/events/store.ts';
import { changeBuffers } from '#backend/offers/occupancy/buffers.ts';
import { keepFormerPartsClosed } from '#backend/offers/occupancy/closed-parts.ts';
import { lockBookables } from '#backend/offers/occupancy/lock.ts';
import { renewCatalogue } from '#backend/offers/stamp.ts';
import { authorize } from '#backend/platform/authorize.ts';
import { inTransaction, type StaffContext } from '#backend/platform/context.ts';
import { assertCurrent } from '#backend/platform/db/version.ts';
import { recordHistory } from '#backend/platform/history/commands.ts';
import { validated } from '#backend/platform/http/validation.ts';
import { BookableFields, BookableInput, type BookablePatch } from '#common/api/offers/bookables.ts';
import { isOpenToNobody, newBookable } from '#common/domain/bookable-defaults.ts';
import { lowestPriceOf } from '#common/domain/price-labels.ts';
import { fieldProblem, Problem } from '#common/errors.ts';
import { patched } from '#common/patch.ts';
import { followOfferLockers } from '../lockers/switching-on.ts';
import {
  assertBookingsStillFit,
  assertClosesNoParts,
  assertEventsStayApart,
  assertNoBuyers,
  assertNoFutureBookings,
} from './existing-bookings.ts';
import { bringBuyersToEvent } from './joining-event.ts';
import { followTimeMode } from './time-mode.ts';

const FIELDS = Object.keys(BookableFields.properties) as (keyof BookableFields)[];

const CAPACITY_FIELDS = ['relatedBookableIds', 'amount', 'eventId', 'type'] as const;

/** An offer whose last permitted user was deleted is open to nobody, as is its copy, until a save says it is for all. */
const staysRestricted = (stored: BookableRecord | null, { isRestricted }: BookablePatch): boolean =>
  stored ? isOpenToNobody(stored) && isRestricted !== false : isRestricted === true;

async function findEventOfTicket({ db }: StaffContext, { eventId }: BookableFields): Promise<EventRow | null> {
  if (!eventId) return null;
  const event = await db.from(eventsTable).where({ id: eventId }).first();
  if (!event) throw fieldProblem('eventId', 'Diese Veranstaltung existiert nicht.', 'request.notFound');
  return event;
}

/** With `isForEvent` the ticket is saved as a part of its event, whose rights the caller has judged. */
export const saveBookable = (
  outer: StaffContext,
  input: BookablePatch,
  { isForEvent = false } = {},
): Promise<BookableRecord> =>
  inTransaction(outer, async (context) => {
    const { db, viewer } = context;
    const catalogue = await lockCatalogue(db);
    const stored = input.id ? getBookable(catalogue, input.id) : null;
    if (!isForEvent) authorize(context, 'manageBookables', stored ? 'update' : 'create', stored?.ownerPk);
    if (stored) assertCurrent(stored, input);

    const id = stored?.id ?? randomUUID();
    const base: BookableFields = stored ?? newBookable(validated(BookableInput, input).type);
    const fields = normalized(pick(patched(base, input), FIELDS));
    assertConsistent(fields);
    assertLinksValid(catalogue, id, fields);
    assertMayUseLabels(context, fields, labelsInUse(catalogue));
    authorizeLinks(context, catalogue, stored, fields);
    const event = await findEventOfTicket(context, fields);
    if (event && event.id !== stored?.eventId && !isForEvent)
      authorizeLink(context, event, 'eventId', 'diese Veranstaltung zu ändern und ihr ein Ticket zu geben');
    if (fields.isPublic && !stored?.isPublic && !(await hasRoomForPublicBookable(context)))
      throw new Problem('bookable.limitReached');

    // A checkout that counts by the old amount or the old parts has to finish first.
    const fellowTickets = fields.eventId ? ticketsOf(catalogue, fields.eventId).map((ticket) => ticket.id) : [];
    await lockBookables(db, [id, ...fields.relatedBookableIds, ...catalogue.hierarchy.wholesOf(id), ...fellowTickets]);
    if (stored && stored.eventId !== fields.eventId) await assertNoBuyers(context, stored);
    // A ticket belongs to the owner of its event, whoever adds it.
    const { ownerPk } = event ?? stored ?? { ownerPk: viewer.pk };
    const columns = { ...columnsOf(fields, staysRestricted(stored, input)), ownerPk };
    if (stored) {
      await updateBookable(db, id, columns);
    } else {
      await addBookable(db, { id, ...columns });
    }
    await replaceLinks(db, id, fields);
    await replaceAudiences(db, id, fields);
    await renewCatalogue(db);
    const renewed = await catalogueOf(db);
    const saved = getBookable(renewed, id);
    const changed = CAPACITY_FIELDS.find((field) => !isDeepStrictEqual(stored?.[field], saved[field]));
    if (changed) await assertBookingsStillFit(context, catalogue, [id], changed);
    if (changed === 'relatedBookableIds') await assertEventsStayApart(context, catalogue, renewed, id);

    if (stored) {
      for (const state of [catalogue, renewed]) noteChanged(context, state, [id]);
      await changeBuffers(db, id, stored, saved);
      await followTimeMode(context, renewed, stored, saved);
      if (event && !stored.eventId) await bringBuyersToEvent(context, saved);
      await followOfferLockers(context, stored, saved);
      await keepFormerPartsClosed(db, catalogue, renewed, id);
      // The event shows this price as its category's, so a form that still holds the old one is stale.
      if (event && !isForEvent && isMadeFrom(event, id) && lowestPriceOf(stored) !== lowestPriceOf(saved))
        await updateEvent(db, event.id, { version: event.version + 1 });
    }

    const changes = stored ? changesOfBookable(renewed, stored, saved) : firstPricesOf(renewed, saved);
    await recordHistory(context, [
      { action: stored ? 'bookable.updated' : 'bookable.created', subjectId: id, note: fields.title, changes },
    ]);
    return saved;
  });

export const deleteBookable = (outer: StaffContext, id: string, seen: { version?: number } = {}): Promise<void> =>
  inTransaction(outer, async (context) => {
    const { db } = context;
    const catalogue = await lockCatalogue(db);
    const bookable = getBookable(catalogue, id);
    const { title, ownerPk } = bookable;
    authorize(context, 'manageBookables', 'delete', ownerPk);
    assertCurrent(bookable, seen);

    await lockBookables(db, [id]);
    await closeLists(context, catalogue, [id]);
    await assertNoFutureBookings(context, title, [id], 'bookable.inUse');
    await assertClosesNoParts(context, catalogue, bookable);

    await removeBookables(db, [id]);
    await renewCatalogue(db);
    await recordHistory(context, [{ action: 'bookable.deleted', subjectId: id, note: title }]);
  });
