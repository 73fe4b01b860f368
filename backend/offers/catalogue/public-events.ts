/** Events as the portal asks for them, over all tenants. */

import { group as groupBy } from 'd3-array';
import { pick } from 'es-toolkit';
import { getTenant } from '#backend/people/tenants/queries.ts';
import type { Context } from '#backend/platform/context.ts';
import { batchesOf } from '#backend/platform/http/paging.ts';
import { List, PackedList } from '#backend/platform/http/reply.ts';
import type { PublicEvent, PublicEventFilter } from '#common/api/offers/events.ts';
import { defined } from '#common/defined.ts';
import { newEvent, rateEventMatch } from '#common/domain/events.ts';
import { may } from '#common/domain/permissions.ts';
import { wholeDays } from '#common/domain/time.ts';
import { keepBestMatches, type Match } from '#common/domain/words.ts';
import { isListedFor } from '../bookables/audience.ts';
import { catalogueOf } from '../bookables/catalogue.ts';
import { eventsTable, fieldsOfEvent, type EventRow } from '../bookables/event-tables.ts';
import { STANDING } from '../events/presenter.ts';
import { readCurrentFields, seatCounterFor, ticketsOf, unknownEvent } from '../events/queries.ts';
import { presentOffer, type Shop } from './presenter.ts';

async function present(context: Context, rows: readonly EventRow[]): Promise<PublicEvent[]> {
  const { db } = context;
  const events = await Promise.all(
    [...groupBy(rows, (row) => row.tenantId)].map(async ([tenantId, ofTenant]) => {
      const { name } = await getTenant(db, tenantId);
      const shop = { tenantName: name, catalogue: await catalogueOf(db.forTenant(tenantId)) };
      return presentPublicEvents(context, tenantId, shop, ofTenant);
    }),
  );
  const byId = new Map(events.flat().map((event) => [event.id, event]));
  return rows.map(({ id }) => defined(byId.get(id)));
}

function rateEvent(row: EventRow, { tags = [], search }: PublicEventFilter): Match {
  const fields = fieldsOfEvent(row);
  return tags.every((tag) => fields.information.tags.includes(tag)) ? rateEventMatch(search, fields) : 'none';
}

export async function listPublicEvents(context: Context, filter: PublicEventFilter): Promise<List<PublicEvent>> {
  const { tenantId, date, offset = 0, limit = Infinity } = filter;
  const { timeBegin = Date.now(), timeEnd } = date ? wholeDays(date) : filter;
  const rows = context.db.acrossTenants(eventsTable).where({ isPublic: 1 }).where('timeEnd', '>', timeBegin);
  if (timeEnd !== undefined) rows.where('timeBegin', '<', timeEnd);
  if (tenantId) rows.where({ tenantId });

  const batches = batchesOf({
    rows,
    orderBy: ['timeBegin', 'pk'],
    present: (batch: EventRow[]) => batch.map((row) => ({ pk: row.pk, match: rateEvent(row, filter) })),
  });
  const rated: { pk: number; match: Match }[] = [];
  for await (const batch of batches) rated.push(...batch.filter(({ match }) => match !== 'none'));
  const pks = keepBestMatches(rated, ({ match }) => match).map(({ pk }) => pk);
  const page = await context.db
    .acrossTenants(eventsTable)
    .where({ isPublic: 1 })
    .whereIn('pk', pks.slice(offset, offset + limit))
    .orderBy(['timeBegin', 'pk']);
  return new PackedList(new List(await present(context, page), pks.length));
}

/** Staff who may read an event can look at it before it is public. */
export async function getPublicEvent(context: Context, id: string): Promise<PublicEvent> {
  const { db, viewer } = context;
  const row = await db.acrossTenants(eventsTable).where({ id }).first();
  const mayRead =
    row && viewer && may(viewer.permissions, row.tenantId, 'manageBookables', 'read', row.ownerPk === viewer.pk);
  if (!row || !(row.isPublic || mayRead)) throw unknownEvent();
  return defined((await present(context, [row]))[0]);
}

/** The events of one tenant, for a visitor. */
async function presentPublicEvents(
  { db, viewer }: Context,
  tenantId: string,
  shop: Shop,
  rows: readonly EventRow[],
): Promise<PublicEvent[]> {
  const seatsOf = await seatCounterFor(db.forTenant(tenantId), shop.catalogue, rows);
  return rows.map((row) => {
    const fields = readCurrentFields(shop.catalogue, row);
    const { eventOrganizer, speakers, attachments } = fields;
    return {
      ...pick(row, ['id', 'tenantId', 'timeBegin', 'timeEnd', ...STANDING]),
      tenantName: shop.tenantName,
      seatsLeft: seatsOf(row).seatsLeft,
      ...pick(fields, ['format', 'information', 'eventLocation', 'eventAddress', 'attendees', 'schedules', 'images']),
      eventOrganizer: eventOrganizer.addContactPerson
        ? eventOrganizer
        : { ...newEvent().eventOrganizer, name: eventOrganizer.name },
      speakers: speakers.map(({ id, name, image }) => ({ id, name, image })),
      attachments: attachments.filter(({ show }) => show),
      tickets: ticketsOf(shop.catalogue, row.id)
        .filter((ticket) => isListedFor(ticket, viewer))
        .map((ticket) => presentOffer(ticket, shop, viewer)),
    };
  });
}
