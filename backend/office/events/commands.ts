import { randomUUID } from 'node:crypto';
import { pick, uniq } from 'es-toolkit';
import { noteChanged } from '#backend/booking/waiting-list/offering.ts';
import {
  catalogueOf,
  getBookable,
  lockCatalogue,
  type BookableRecord,
  type Catalogue,
} from '#backend/offers/bookables/catalogue.ts';
import type { EventRow } from '#backend/offers/bookables/event-tables.ts';
import { assertMayUseLabels, separateTags } from '#backend/offers/bookables/labels.ts';
import { authorizeLink } from '#backend/offers/bookables/link-rights.ts';
import { normalizedAttachments, normalizedPoint, withIds } from '#backend/offers/bookables/rules.ts';
import {
  eventLabelsInUse,
  getEvent,
  hasRoomForPublicEvent,
  readCurrentFields,
  ticketsOf,
} from '#backend/offers/events/queries.ts';
import { addEvent, removeEvent, updateEvent } from '#backend/offers/events/store.ts';
import { removeBlocks } from '#backend/offers/occupancy/blocks.ts';
import { lockBookables } from '#backend/offers/occupancy/lock.ts';
import { renewCatalogue } from '#backend/offers/stamp.ts';
import { authorize } from '#backend/platform/authorize.ts';
import { inTransaction, type StaffContext } from '#backend/platform/context.ts';
import { fromJson, toFlag, toJson } from '#backend/platform/db/table.ts';
import { assertCurrent } from '#backend/platform/db/version.ts';
import { changesBetween } from '#backend/platform/history/changes.ts';
import { recordHistory } from '#backend/platform/history/commands.ts';
import { validated } from '#backend/platform/http/validation.ts';
import { sanitizeRichText } from '#backend/platform/rich-text.ts';
import { EventFields, EventInput, type EventPatch, type EventStanding } from '#common/api/offers/events.ts';
import { eventPeriodErrors, periodOfEvent } from '#common/domain/event-period.ts';
import { formatEventPlace, newEvent } from '#common/domain/events.ts';
import { fieldProblem, Problem } from '#common/errors.ts';
import { patched } from '#common/patch.ts';
import { deleteBookable } from '../bookables/commands.ts';
import { noteBlocksEnding, occupyRoom } from '../bookables/event-room.ts';
import { assertBookingsStillFit, assertNoFutureBookings } from '../bookables/existing-bookings.ts';
import { moveAttendees } from './attendees.ts';
import { copyTickets, syncTickets } from './tickets.ts';

const FIELDS = Object.keys(EventFields.properties) as (keyof EventFields)[];

function normalized(fields: EventFields): EventFields {
  const { information, eventAddress, attendees } = fields;
  return {
    ...fields,
    information: {
      ...information,
      description: sanitizeRichText(information.description),
      tags: separateTags(information.tags),
      flags: uniq(information.flags),
    },
    eventAddress: {
      ...eventAddress,
      coordinates: normalizedPoint(eventAddress.coordinates, 'eventAddress.coordinates'),
    },
    attendees: { ...attendees, priceCategories: withIds(attendees.priceCategories) },
    speakers: withIds(fields.speakers),
    schedules: withIds(fields.schedules).map((day) => ({
      ...day,
      schedules: withIds(day.schedules.filter(({ time, description }) => time ?? description)),
    })),
    attachments: normalizedAttachments(fields.attachments),
  };
}

const columnsOf = (
  fields: EventFields,
): Omit<EventRow, 'pk' | 'id' | 'tenantId' | 'ticketIds' | 'ownerPk' | 'version' | keyof EventStanding> => ({
  ...periodOfEvent(fields.information),
  name: fields.information.name,
  isPublic: toFlag(fields.isPublic),
  seats: fields.attendees.maxAttendees || null,
  labels: toJson(pick(fields.information, ['tags', 'flags'])),
  settings: toJson(fields),
});

const withRoomNamed = ({ bookables }: Catalogue, { eventLocation, ...rest }: EventFields): object => ({
  ...rest,
  eventLocation: { ...eventLocation, select: bookables.get(eventLocation.select ?? '')?.title },
});

const SCHEDULED: EventStanding = { status: 'scheduled', statusReason: '', formerTimeBegin: null };

interface SaveOptions {
  withTickets?: boolean;
  /** The event whose tickets a new one gets copies of. */
  copyOf?: string;
  /** Given by a postponement. */
  standing?: EventStanding;
  /** A postponement and a closure move and tell them in their own words. */
  areAttendeesTold?: boolean;
  /** A closure may give it any room, as its right reaches all bookings in all rooms. */
  isDisplaced?: boolean;
}

export const saveEvent = (
  outer: StaffContext,
  input: EventPatch,
  { withTickets = false, copyOf, standing, areAttendeesTold = false, isDisplaced = false }: SaveOptions = {},
): Promise<EventRow> =>
  inTransaction(outer, async (context) => {
    const { db, viewer } = context;
    const catalogue = await lockCatalogue(db);
    const stored = input.id ? await getEvent(db, input.id) : null;
    authorize(context, 'manageBookables', stored ? 'update' : 'create', stored?.ownerPk);
    if (stored) assertCurrent(stored, input);

    const id = stored?.id ?? randomUUID();
    const before = stored && readCurrentFields(catalogue, stored);
    const fields = before ? patched(before, input) : { ...newEvent(), ...validated(EventInput, input) };
    // A duplicate starts hidden, since it still has the name, the time and the prices of another event.
    const after = normalized({ ...pick(fields, FIELDS), ...(!stored && copyOf && { isPublic: false }) });
    const [error] = Object.entries(eventPeriodErrors(after.information));
    if (error) throw fieldProblem(...error);
    const { select } = after.eventLocation;
    const authorizeRoom = (room: BookableRecord, field: string): void => {
      if (!isDisplaced)
        authorizeLink(context, room, field, 'diesen Raum zu ändern und ihn so mit der Veranstaltung zu belegen');
    };
    if (select && select !== before?.eventLocation.select)
      authorizeRoom(getBookable(catalogue, select, 'eventLocation.select'), 'eventLocation.select');
    assertMayUseLabels(context, after.information, await eventLabelsInUse(db), 'information.');
    if (after.isPublic && !before?.isPublic && !(await hasRoomForPublicEvent(context)))
      throw new Problem('event.limitReached');

    // A checkout that counts by the old number of seats has to finish first.
    const soldIds = ticketsOf(catalogue, id).map((ticket) => ticket.id);
    await lockBookables(db, select ? [...soldIds, select] : soldIds);
    const columns = columnsOf(after);
    if (stored) await updateEvent(db, id, { ...columns, ...standing, version: stored.version + 1 });
    else await addEvent(db, { id, ...columns, ...SCHEDULED, ticketIds: toJson([]), ownerPk: viewer.pk, version: 1 });
    await renewCatalogue(db);
    noteChanged(context, catalogue, soldIds);
    await occupyRoom(context, catalogue, await getEvent(db, id), { authorize: authorizeRoom });
    await assertBookingsStillFit(context, catalogue, soldIds, 'attendees.maxAttendees');

    const origin =
      !stored && copyOf
        ? await copyTickets(context, await getEvent(db, copyOf), id)
        : { before, ticketIds: stored ? fromJson(stored.ticketIds) : [] };
    const synced = await syncTickets(context, { ...origin, eventId: id, after, addsMissing: withTickets });
    await updateEvent(db, id, { ticketIds: toJson(synced) });
    const newPlace = before && formatEventPlace(before) !== formatEventPlace(after) ? formatEventPlace(after) : null;
    const hasNewTime =
      stored !== null && (stored.timeBegin !== columns.timeBegin || stored.timeEnd !== columns.timeEnd);
    if (!areAttendeesTold && (hasNewTime || newPlace !== null))
      await moveAttendees(context, await catalogueOf(db), id, newPlace);

    await recordHistory(context, [
      {
        action: standing ? 'event.postponed' : stored ? 'event.updated' : 'event.created',
        subjectId: id,
        note: columns.name,
        changes: before
          ? changesBetween(EventFields, withRoomNamed(catalogue, before), withRoomNamed(catalogue, after))
          : [],
      },
    ]);
    return getEvent(db, id);
  });

export const deleteEvent = (outer: StaffContext, id: string, seen: { version?: number }): Promise<void> =>
  inTransaction(outer, async (context) => {
    const { db } = context;
    const catalogue = await lockCatalogue(db);
    const event = await getEvent(db, id);
    const { pk, name, ownerPk } = event;
    authorize(context, 'manageBookables', 'delete', ownerPk);
    assertCurrent(event, seen);

    const ticketIds = ticketsOf(catalogue, id).map((ticket) => ticket.id);
    await lockBookables(db, ticketIds);
    await assertNoFutureBookings(context, name, ticketIds, 'event.inUse');
    for (const ticketId of ticketIds) await deleteBookable(context, ticketId);
    await noteBlocksEnding(context, { eventPk: pk });
    await removeBlocks(db, { eventPk: pk });
    await removeEvent(db, id);
    await renewCatalogue(db);
    await recordHistory(context, [{ action: 'event.deleted', subjectId: id, note: name }]);
  });
