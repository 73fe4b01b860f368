/** What becomes of wishes and caps when their customer is merged or erased. */

import { pick } from 'es-toolkit';
import type { Knex } from 'knex';
import type { TenantDb } from '#backend/platform/db/db.ts';
import { isLockTimeout } from '#backend/platform/db/errors.ts';
import { fromJson, toJson } from '#backend/platform/db/table.ts';
import { Problem } from '#common/errors.ts';
import { capsTable, recordsTable, seasonsTable, wishesTable, type WishRow } from './tables.ts';

async function findOpenSeasonPks(db: TenantDb, customerPks: readonly number[]): Promise<number[]> {
  const seasonPks = await db.from(wishesTable).whereIn('customerPk', customerPks).distinct().pluck('seasonPk');
  return db.from(seasonsTable).whereIn('pk', seasonPks).whereNull('publishedAt').pluck('pk');
}

/**
 * The first lock of a merge or an erasure. Only a publication holds a round for longer than a lock is waited for, and
 * a city's outlasts every further attempt. So the clerk is told at once.
 */
export async function lockAppliedSeasons(db: TenantDb, customerPks: readonly number[]): Promise<void> {
  const pks = await findOpenSeasonPks(db, customerPks);
  if (pks.length === 0) return;
  try {
    await db.from(seasonsTable).whereIn('pk', pks).increment('lockCount');
  } catch (error) {
    throw isLockTimeout(error) ? new Problem('season.publishing') : error;
  }
}

async function reviseOpenSeasons(db: TenantDb, customerPks: readonly number[]): Promise<number[]> {
  const openPks = await findOpenSeasonPks(db, customerPks);
  if (openPks.length > 0) await db.from(seasonsTable).whereIn('pk', openPks).increment('revision');
  return openPks;
}

/** Where both have a cap, that of the remaining customer holds. */
export async function moveWishes(db: TenantDb, fromPk: number, toPk: number): Promise<void> {
  await reviseOpenSeasons(db, [fromPk]);
  await db.from(wishesTable).where({ customerPk: fromPk }).update({ customerPk: toPk });
  const cappedPks = await db.from(capsTable).where({ customerPk: toPk }).pluck('seasonPk');
  await db.from(capsTable).where({ customerPk: fromPk }).whereIn('seasonPk', cappedPks).delete();
  await db.from(capsTable).where({ customerPk: fromPk }).update({ customerPk: toPk });
}

/** Wishes in open rounds are withdrawn. Those of published ones stay for the record, without their free text. */
export async function dropWishes(db: TenantDb, customerPks: readonly number[]): Promise<void> {
  const wishes = await db.from(wishesTable).whereIn('customerPk', customerPks).select('id', 'seasonPk');
  if (wishes.length === 0) return;
  const openPks = await reviseOpenSeasons(db, customerPks);
  const ids = new Set(wishes.map(({ id }) => id));
  const seasonPks = wishes.map(({ seasonPk }) => seasonPk);
  for (const row of await db.from(recordsTable).whereIn('seasonPk', seasonPks).select('pk', 'details')) {
    const details = fromJson(row.details);
    if (
      !('note' in details) ||
      !details.note ||
      ![details.wishId, ...details.displacedWishIds].some((id) => ids.has(id))
    )
      continue;
    await db
      .from(recordsTable)
      .where({ pk: row.pk })
      .update({ details: toJson({ ...details, note: '' }) });
  }
  await db.from(wishesTable).whereIn('customerPk', customerPks).whereIn('seasonPk', openPks).delete();
  await db.from(capsTable).whereIn('customerPk', customerPks).whereIn('seasonPk', openPks).delete();
  await db.from(wishesTable).whereIn('customerPk', customerPks).update({ groupName: '' });
}

/** The customers who wait for a round's outcome. */
export const selectApplicantPks = (db: TenantDb): Knex.QueryBuilder =>
  db
    .from(wishesTable)
    .whereIn('seasonPk', db.from(seasonsTable).whereNull('publishedAt').select('pk'))
    .select('customerPk');

/** For the copy of a person's data. */
export async function exportWishes(db: TenantDb, customerPk: number): Promise<object[]> {
  const rows = await db
    .from(wishesTable)
    .join('seasons', 'seasons.pk', 'seasonPk')
    .where({ customerPk })
    .orderBy('season_wishes.pk')
    .select<(WishRow & { name: string })[]>('season_wishes.*', 'name');
  return rows.map((row) => ({
    ...pick(row, ['tenantId', 'minutes', 'timesPerWeek', 'timeCreated']),
    season: row.name,
    group: row.groupName,
    rank: row.rankNumber,
    options: fromJson(row.options),
  }));
}
