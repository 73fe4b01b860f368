import { assertGroupsUsable } from '#backend/people/groups/queries.ts';
import { userPksOf } from '#backend/people/users/queries.ts';
import type { NewRow, TenantDb } from '#backend/platform/db/db.ts';
import { toFlag, toJson } from '#backend/platform/db/table.ts';
import type { BookableFields } from '#common/api/offers/bookables.ts';
import {
  audiencesTable,
  bookablesTable,
  linksTable,
  locksTable,
  type AudienceRow,
  type BookableRow,
  type LinkRow,
} from './tables.ts';

/** The columns that a bookable's fields fill. */
export function columnsOf(
  fields: BookableFields,
  staysRestricted: boolean,
): Pick<BookableRow, 'type' | 'title' | 'eventId' | 'isPublic' | 'isRestricted' | 'settings'> {
  const { type, title, eventId, isPublic, permittedUsers, permittedUserGroups, ...rest } = fields;
  const inOtherTables = {
    relatedBookableIds: undefined,
    checkoutBookableIds: undefined,
    freeBookingUsers: undefined,
    freeBookingUserGroups: undefined,
  };
  return {
    type,
    title,
    eventId,
    isPublic: toFlag(isPublic),
    isRestricted: toFlag(staysRestricted || permittedUsers.length + permittedUserGroups.length > 0),
    settings: toJson({ ...rest, ...inOtherTables }),
  };
}

export async function replaceLinks(db: TenantDb, bookableId: string, fields: BookableFields): Promise<void> {
  await db.from(linksTable).where({ bookableId }).delete();
  await db.insert(linksTable, [
    ...fields.relatedBookableIds.map((linkedId) => ({ bookableId, linkedId, kind: 'part' as const })),
    ...fields.checkoutBookableIds.map(({ bookableId: linkedId, mandatory }) => ({
      bookableId,
      linkedId,
      kind: mandatory ? ('mandatoryAddOn' as const) : ('optionalAddOn' as const),
    })),
  ]);
}

const AUDIENCE_FIELDS = [
  { kind: 'permitted', users: 'permittedUsers', groups: 'permittedUserGroups' },
  { kind: 'free', users: 'freeBookingUsers', groups: 'freeBookingUserGroups' },
] as const;

export async function replaceAudiences(db: TenantDb, bookableId: string, fields: BookableFields): Promise<void> {
  const rows: NewRow<AudienceRow>[] = [];
  for (const { kind, users, groups } of AUDIENCE_FIELDS) {
    await assertGroupsUsable(db, fields[groups], groups);
    const userPks = await userPksOf(db, fields[users], users);
    rows.push(...userPks.map((userPk) => ({ bookableId, kind, userPk, groupId: null })));
    rows.push(...fields[groups].map((groupId) => ({ bookableId, kind, userPk: null, groupId })));
  }
  await db.from(audiencesTable).where({ bookableId }).delete();
  await db.insert(audiencesTable, rows);
}

export async function addBookable(
  db: TenantDb,
  row: Omit<NewRow<BookableRow>, 'timeCreated' | 'version'>,
): Promise<void> {
  await db.insert(bookablesTable, [{ ...row, timeCreated: Date.now(), version: 1 }]);
  await db.insert(locksTable, [{ bookableId: row.id, lockCount: 0 }]);
}

export async function updateBookable(db: TenantDb, id: string, changes: Partial<BookableRow>): Promise<void> {
  await db.from(bookablesTable).where({ id }).update(changes).increment('version');
}

export async function removeBookables(db: TenantDb, ids: readonly string[]): Promise<void> {
  await db.from(bookablesTable).whereIn('id', ids).delete();
}

/** Many at once, as parts of locked wholes, whose versions rise. */
export async function addBookables(
  db: TenantDb,
  rows: readonly NewRow<BookableRow>[],
  links: readonly NewRow<LinkRow>[],
): Promise<void> {
  await db
    .from(bookablesTable)
    .whereIn(
      'id',
      links.map(({ bookableId }) => bookableId),
    )
    .increment('version');
  await db.insert(bookablesTable, rows);
  await db.insert(
    locksTable,
    rows.map(({ id }) => ({ bookableId: id, lockCount: 0 })),
  );
  await db.insert(linksTable, links);
}
