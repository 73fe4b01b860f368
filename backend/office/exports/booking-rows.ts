import { FEE_GROUP_ID } from '#backend/booking/bookings/fee-group.ts';
import { outlinesOf, type BookingOutline } from '#backend/booking/bookings/outlines.ts';
import { withOptions, type WithOption } from '#backend/booking/held-options.ts';
import { contactFields } from '#backend/booking/records/record.ts';
import { bookingsTable } from '#backend/booking/records/tables.ts';
import { findTeams } from '#backend/booking/series/queries.ts';
import { catalogueOf } from '#backend/offers/bookables/catalogue.ts';
import type { TenantDb } from '#backend/platform/db/db.ts';

const FIELDS = [
  'pk',
  'id',
  'state',
  'holdUntil',
  'timeCreated',
  'timeBegin',
  'timeEnd',
  'priceCents',
  'taxCents',
  'isPayed',
  'paymentMethod',
  'paymentProvider',
  'answers',
  'customerPk',
  'recurringBookingId',
  ...contactFields,
] as const;

export type ExportedBooking = WithOption<BookingOutline<(typeof FIELDS)[number]>> & {
  feeGroupName: string;
  team: string;
};

async function findFeeGroupNames(db: TenantDb, pks: readonly number[]): Promise<Map<number, string | undefined>> {
  const names = new Map((await catalogueOf(db)).feeGroups.map(({ id, name }) => [id, name]));
  if (names.size === 0) return new Map();
  const rows = await db
    .from(bookingsTable)
    .fromRaw('bookings FORCE INDEX (PRIMARY)')
    .whereIn('pk', pks)
    .select<{ pk: number; groupId: string }[]>('pk', db.knex.raw(`${FEE_GROUP_ID} AS groupId`));
  return new Map(rows.map(({ pk, groupId }) => [pk, names.get(groupId)]));
}

/** In the order of the keys. */
export async function loadExportedBookings(db: TenantDb, pks: readonly number[]): Promise<ExportedBooking[]> {
  const [rows, feeGroupNames] = await Promise.all([outlinesOf(db, pks, FIELDS), findFeeGroupNames(db, pks)]);
  const outlines = await withOptions(db, rows);
  const teams = await findTeams(
    db,
    outlines.map(({ recurringBookingId }) => recurringBookingId),
  );
  return outlines.map((outline) =>
    Object.assign(outline, {
      feeGroupName: feeGroupNames.get(outline.pk) ?? '',
      team: teams.get(outline.recurringBookingId) ?? '',
    }),
  );
}
