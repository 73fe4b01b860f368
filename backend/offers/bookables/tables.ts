import { tenantTable, type Flag, type Json } from '#backend/platform/db/table.ts';
import type { BookableFields, BookableType } from '#common/api/offers/bookables.ts';

export interface BookableRow {
  pk: number;
  id: string;
  tenantId: string;
  type: BookableType;
  title: string;
  eventId: string | null;
  isPublic: Flag;
  /** Kept apart from the audience, so that an offer does not open to all when its last permitted user is deleted. */
  isRestricted: Flag;
  /** The fields that have no column or table of their own. One that is missing has its default. */
  settings: Json<Partial<BookableFields>>;
  ownerPk: number | null;
  timeCreated: number;
  version: number;
}

export interface LinkRow {
  pk: number;
  tenantId: string;
  bookableId: string;
  kind: 'part' | 'optionalAddOn' | 'mandatoryAddOn';
  linkedId: string;
}

/** A user or a group that is permitted to book, or books for free. */
export interface AudienceRow {
  pk: number;
  tenantId: string;
  bookableId: string;
  kind: 'permitted' | 'free';
  userPk: number | null;
  groupId: string | null;
}

export const bookablesTable = tenantTable<BookableRow>('bookables');
export const linksTable = tenantTable<LinkRow>('bookable_links');
export const audiencesTable = tenantTable<AudienceRow>('bookable_audiences');

/** A narrow row per bookable, written only to lock it. */
export const locksTable = tenantTable<{ tenantId: string; bookableId: string; lockCount: number }>('bookable_locks');
