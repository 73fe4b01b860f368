import type { NewRow, TenantDb } from '#backend/platform/db/db.ts';
import { eventsTable, type EventRow } from '../bookables/event-tables.ts';

export async function addEvent(db: TenantDb, row: NewRow<EventRow>): Promise<void> {
  await db.insert(eventsTable, [row]);
}

export async function updateEvent(db: TenantDb, id: string, changes: Partial<EventRow>): Promise<void> {
  await db.from(eventsTable).where({ id }).update(changes);
}

export async function removeEvent(db: TenantDb, id: string): Promise<void> {
  await db.from(eventsTable).where({ id }).delete();
}
