/**
 * A tenant's bookables with their parts and wholes, which nearly every request needs.
 *
 * They are hundreds where bookings are millions, so each server keeps them in memory. Every use first compares the
 * stamp in the database, so no server ever works on an outdated catalogue.
 */

import { group as groupBy, rollup } from 'd3-array';
import { LRUCache } from 'lru-cache';
import { mailsOfUsers } from '#backend/people/users/queries.ts';
import type { TenantDb } from '#backend/platform/db/db.ts';
import { fromJson } from '#backend/platform/db/table.ts';
import { plainTextOf } from '#backend/platform/rich-text.ts';
import type { Attachment, Bookable } from '#common/api/offers/bookables.ts';
import type { FeeGroup, FeeSchedule } from '#common/api/offers/fees.ts';
import type { Holiday } from '#common/api/offers/holidays.ts';
import type { Question } from '#common/api/offers/questions.ts';
import { defined } from '#common/defined.ts';
import { newBookable } from '#common/domain/bookable-defaults.ts';
import type { CapacityModel } from '#common/domain/capacity.ts';
import { hierarchyOf } from '#common/domain/hierarchy.ts';
import type { Reservation } from '#common/domain/reserved-hours.ts';
import { fieldProblem } from '#common/errors.ts';
import { readFeeGroups, readFeeSchedules } from '../fee-tables.ts';
import { readHolidays } from '../holidays/queries.ts';
import { readQuestionnaire } from '../question-tables.ts';
import { readReservations } from '../reserved-hours.ts';
import { cataloguesTable, lockStamp } from '../stamp.ts';
import { eventsTable, type EventFacts } from './event-tables.ts';
import { readEventTerms } from './event-terms.ts';
import {
  audiencesTable,
  bookablesTable,
  linksTable,
  type AudienceRow,
  type BookableRow,
  type LinkRow,
} from './tables.ts';

/** Shared by all requests, so never changed in place. */
export interface BookableRecord extends Bookable {
  ownerPk: number | null;
  /** The event that it is a ticket for. */
  event: EventFacts | null;
  audience: AudienceRow[];
  plainDescription: string;
  /** What a visitor sees and agrees to: its own attachments that are shown, and the terms of its event. */
  shownAttachments: Attachment[];
}

export interface Catalogue extends CapacityModel {
  stamp: string;
  /** Oldest first. */
  bookables: ReadonlyMap<string, BookableRecord>;
  /** For an add-on, the offers that cannot be booked without it. */
  offersRequiring: ReadonlyMap<string, string[]>;
  holidays: readonly Holiday[];
  questions: readonly Question[];
  reservations: readonly Reservation[];
  feeGroups: readonly FeeGroup[];
  /** The latest date first, drafts too. */
  feeSchedules: readonly FeeSchedule[];
}

const MOST_BOOKABLES_KEPT = 20_000;

const cataloguesByStamp = new LRUCache<string, Catalogue>({
  maxSize: MOST_BOOKABLES_KEPT,
  sizeCalculation: ({ bookables }) => bookables.size + 1,
});

/** Lets an outdated catalogue go as soon as its successor is read. */
const stampsByTenant = new Map<string, string>();

interface Related {
  links: LinkRow[];
  audience: AudienceRow[];
  parent: string | null;
  event: EventFacts | null;
  terms: Attachment[];
  mails: ReadonlyMap<number | null, string>;
}

function recordOf(row: BookableRow, { links, audience, parent, event, terms, mails }: Related): BookableRecord {
  const { id, tenantId, type, title, eventId, ownerPk, timeCreated, version } = row;
  const settings = { ...newBookable(type), ...fromJson(row.settings) };
  const ofKind = (wanted: AudienceRow['kind']): AudienceRow[] => audience.filter(({ kind }) => kind === wanted);
  const users = (kind: AudienceRow['kind']): string[] => ofKind(kind).flatMap(({ userPk }) => mails.get(userPk) ?? []);
  const groups = (kind: AudienceRow['kind']): string[] => ofKind(kind).flatMap(({ groupId }) => groupId ?? []);
  return {
    ...settings,
    id,
    tenantId,
    type,
    title,
    eventId,
    ownerPk,
    timeCreated,
    version,
    parent,
    event,
    audience,
    isPublic: Boolean(row.isPublic),
    isRestricted: Boolean(row.isRestricted),
    ownerUserId: mails.get(ownerPk) ?? null,
    plainDescription: plainTextOf(settings.description),
    shownAttachments: [
      ...settings.attachments.filter((own) => own.show && !terms.some((term) => term.id === own.id)),
      ...terms,
    ],
    relatedBookableIds: links.filter(({ kind }) => kind === 'part').map(({ linkedId }) => linkedId),
    checkoutBookableIds: links
      .filter(({ kind }) => kind !== 'part')
      .map(({ kind, linkedId }) => ({ bookableId: linkedId, mandatory: kind === 'mandatoryAddOn' })),
    permittedUsers: users('permitted'),
    permittedUserGroups: groups('permitted'),
    freeBookingUsers: users('free'),
    freeBookingUserGroups: groups('free'),
  };
}

async function readCatalogue(db: TenantDb, stamp: string): Promise<Catalogue> {
  const rows = await db.from(bookablesTable).orderBy('pk');
  const links = await db.from(linksTable).orderBy('pk');
  const audiences = await db.from(audiencesTable).orderBy('pk');
  const mails = await mailsOfUsers(db, [...rows.map((row) => row.ownerPk), ...audiences.map((row) => row.userPk)]);

  const events = await db.from(eventsTable).select('id', 'name', 'timeBegin', 'timeEnd', 'seats', 'isPublic', 'status');
  const termsOf = await readEventTerms(db);

  const eventsById = new Map<string | null, EventFacts>(events.map((event) => [event.id, event]));
  const linksOf = groupBy(links, (link) => link.bookableId);
  const audienceOf = groupBy(audiences, (entry) => entry.bookableId);
  const linksTo = groupBy(
    links.filter(({ kind }) => kind === 'part'),
    (link) => link.linkedId,
  );
  const records = rows.map((row) =>
    recordOf(row, {
      links: linksOf.get(row.id) ?? [],
      audience: audienceOf.get(row.id) ?? [],
      parent: linksTo.get(row.id)?.[0]?.bookableId ?? null,
      event: eventsById.get(row.eventId) ?? null,
      terms: termsOf(row),
      mails,
    }),
  );
  return {
    stamp,
    bookables: new Map(records.map((record) => [record.id, record])),
    hierarchy: hierarchyOf(records),
    offersRequiring: rollup(
      links.filter(({ kind }) => kind === 'mandatoryAddOn'),
      (ofAddOn) => ofAddOn.map(({ bookableId }) => bookableId),
      (link) => link.linkedId,
    ),
    holidays: await readHolidays(db),
    questions: (await readQuestionnaire(db)).questions,
    reservations: await readReservations(db),
    feeGroups: await readFeeGroups(db),
    feeSchedules: await readFeeSchedules(db, new Set(rows.map(({ id }) => id))),
    seatsByEvent: new Map(events.flatMap(({ id, seats }) => (seats ? [[id, seats]] : []))),
  };
}

/** For a caller that has just read the stamp. */
export async function catalogueAt(db: TenantDb, stamp: string): Promise<Catalogue> {
  const known = cataloguesByStamp.get(stamp);
  if (known) return known;
  const catalogue = await readCatalogue(db, stamp);
  cataloguesByStamp.delete(stampsByTenant.get(db.tenantId) ?? '');
  cataloguesByStamp.set(stamp, catalogue);
  stampsByTenant.set(db.tenantId, stamp);
  return catalogue;
}

export async function catalogueOf(db: TenantDb): Promise<Catalogue> {
  const [stamp] = await db.from(cataloguesTable).pluck('stamp');
  return catalogueAt(db, defined(stamp));
}

/** Makes changes to one tenant's bookables wait for each other. It comes before the locks on bookables. */
export async function lockCatalogue(db: TenantDb): Promise<Catalogue> {
  await lockStamp(db);
  return catalogueOf(db);
}

export const unknownBookable = (field: string): Error =>
  fieldProblem(field, 'Dieses Buchungsobjekt existiert nicht.', 'request.notFound');

/** `field` is where the request named it. */
export function getBookable({ bookables }: Catalogue, id: string, field = 'id'): BookableRecord {
  const bookable = bookables.get(id);
  if (!bookable) throw unknownBookable(field);
  return bookable;
}

export const wholesOf = (catalogue: Catalogue, id: string): BookableRecord[] =>
  catalogue.hierarchy.wholesOf(id).map((wholeId) => getBookable(catalogue, wholeId));
