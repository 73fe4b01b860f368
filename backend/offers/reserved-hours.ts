/** The hours that a season's round shares out. Until its plan is published, visitors cannot book them. */

import { pick } from 'es-toolkit';
import type { TenantDb } from '#backend/platform/db/db.ts';
import { fromJson, tenantTable, toJson, type Json } from '#backend/platform/db/table.ts';
import { reservationFields, type Reservation } from '#common/domain/reserved-hours.ts';
import { renewCatalogue } from './stamp.ts';

const reservedHoursTable = tenantTable<{ id: string; tenantId: string; terms: Json<Reservation> }>('reserved_hours');

export const readReservations = async (db: TenantDb): Promise<Reservation[]> =>
  (await db.from(reservedHoursTable).orderBy('id')).map(({ terms }) => fromJson(terms));

/** `id` is the round's. */
export async function releaseHours(db: TenantDb, id: string): Promise<void> {
  await renewCatalogue(db);
  await db.from(reservedHoursTable).where({ id }).delete();
}

export async function reserveHours(db: TenantDb, id: string, round: Reservation): Promise<void> {
  await releaseHours(db, id);
  await db.insert(reservedHoursTable, [{ id, terms: toJson(pick(round, reservationFields)) }]);
}
