import { uniq } from 'es-toolkit';
import { findPersons } from '#backend/people/members/person.ts';
import type { Person } from '#backend/platform/actors.ts';
import type { Db } from '#backend/platform/db/db.ts';
import { may, type Permissions } from '#common/domain/permissions.ts';
import type { FeedRow } from './tables.ts';

/** Whoever made a feed knows its address, so it answers only while they could read the same in the app. */
export const maySupplyFeeds = (permissions: Permissions, tenantId: string): boolean =>
  may(permissions, tenantId, 'manageBookings', 'read');

export const isFeedActive = ({ tenantId }: FeedRow, maker: Person | undefined): boolean =>
  maker !== undefined && !maker.user.isSuspended && maySupplyFeeds(maker.permissions, tenantId);

/** The makers of some feeds by their keys, with their rights of today. */
export async function findMakers(db: Db, feeds: readonly FeedRow[]): Promise<Map<number | null, Person>> {
  const pks = uniq(feeds.flatMap(({ makerPk }) => makerPk ?? []));
  return new Map((await findPersons(db, (users) => users.whereIn('pk', pks))).map((maker) => [maker.pk, maker]));
}
