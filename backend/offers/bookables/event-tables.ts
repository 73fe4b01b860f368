import { fromJson, tenantTable, type Flag, type Json } from '#backend/platform/db/table.ts';
import type { EventFields, EventStanding } from '#common/api/offers/events.ts';
import { newEvent } from '#common/domain/events.ts';
import type { Interval } from '#common/domain/intervals.ts';

/** What the catalogue knows of an event: all that selling its tickets needs. */
export interface EventFacts extends Interval {
  id: string;
  name: string;
  isPublic: Flag;
  /** Null is unlimited. */
  seats: number | null;
  status: EventStanding['status'];
}

/** The columns beside `settings` repeat what is searched, sorted or listed. */
export interface EventRow extends EventFacts, EventStanding {
  pk: number;
  tenantId: string;
  labels: Json<{ tags: string[]; flags: string[] }>;
  settings: Json<EventFields>;
  /** The tickets that were made for it, by the id of their price category. */
  ticketIds: Json<[string, string][]>;
  ownerPk: number | null;
  version: number;
}

export const eventsTable = tenantTable<EventRow>('events');

export const fieldsOfEvent = (row: EventRow): EventFields => ({ ...newEvent(), ...fromJson(row.settings) });
