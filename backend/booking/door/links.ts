/** The links that open the door's page for one event, without an account. */

import { randomBytes } from 'node:crypto';
import { eventsTable, type EventRow } from '#backend/offers/bookables/event-tables.ts';
import { inTransaction, type StaffContext, type TenantContext } from '#backend/platform/context.ts';
import { tenantTable } from '#backend/platform/db/table.ts';
import { recordHistory } from '#backend/platform/history/commands.ts';
import { drawQrCode } from '#backend/platform/qr-code.ts';
import type { Services } from '#backend/platform/services.ts';
import { digestOf, digestWithKey } from '#backend/platform/tokens.ts';
import type { DoorLink } from '#common/api/booking/tickets.ts';
import { DAY_MS } from '#common/domain/time.ts';
import { notFound, Problem } from '#common/errors.ts';

interface DoorLinkRow {
  pk: number;
  id: string;
  tenantId: string;
  eventPk: number;
  name: string;
  timeCreated: number;
}

const doorLinksTable = tenantTable<DoorLinkRow>('door_links');

export interface Door {
  name: string;
  event: EventRow;
}

/** A phone that had no network all evening must still be able to hand its check-ins in. */
export const findExpiry = ({ timeEnd }: EventRow): number => timeEnd + 3 * DAY_MS;

/** The token is signed and not stored, so the office can show it again while a copy of the database opens no door. */
const signToken = ({ settings }: Services, id: string): string =>
  `${id}${digestWithKey(settings.secretKey, 'door', id)}`;

const ID_LENGTH = 12;

export async function openDoor({ db, services }: TenantContext, token: string): Promise<Door> {
  const id = token.slice(0, ID_LENGTH);
  const isSigned = digestOf(token) === digestOf(signToken(services, id));
  const link = isSigned ? await db.from(doorLinksTable).where({ id }).first() : undefined;
  const event = link && (await db.from(eventsTable).where({ pk: link.eventPk }).first());
  if (!link || !event || findExpiry(event) <= Date.now()) throw new Problem('door.closed');
  return { name: link.name, event };
}

function presentLink(
  { services, tenant }: TenantContext,
  { id, name, timeCreated }: Omit<DoorLinkRow, 'pk' | 'tenantId'>,
): DoorLink {
  // After the `#` the token stays out of every log that the page's address goes into.
  const url = new URL(`/einlass/#${tenant.id}/${signToken(services, id)}`, services.publicUrl).href;
  return { id, name, url, qr: drawQrCode(url), timeCreated };
}

export const listDoorLinks = async (context: TenantContext, event: EventRow): Promise<DoorLink[]> =>
  (await context.db.from(doorLinksTable).where({ eventPk: event.pk }).orderBy('pk')).map((link) =>
    presentLink(context, link),
  );

export const addDoorLink = (outer: StaffContext, event: EventRow, name: string): Promise<DoorLink> =>
  inTransaction(outer, async (context) => {
    if (findExpiry(event) <= Date.now())
      throw new Problem('event.wrongState', { detail: 'Die Veranstaltung ist bereits vorbei.' });
    const link = { id: randomBytes(ID_LENGTH / 2).toString('hex'), eventPk: event.pk, name, timeCreated: Date.now() };
    await context.db.insert(doorLinksTable, [link]);
    await recordHistory(context, [{ action: 'event.doorLinkCreated', subjectId: event.id, note: name }]);
    return presentLink(context, link);
  });

export const withdrawDoorLink = (outer: StaffContext, event: EventRow, id: string): Promise<void> =>
  inTransaction(outer, async (context) => {
    const rows = context.db.from(doorLinksTable).where({ id, eventPk: event.pk });
    const link = await rows.clone().first();
    if (!link || (await rows.delete()) === 0) throw notFound('Dieser Link wurde schon zurückgezogen.');
    await recordHistory(context, [{ action: 'event.doorLinkWithdrawn', subjectId: event.id, note: link.name }]);
  });
