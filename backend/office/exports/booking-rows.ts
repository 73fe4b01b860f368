import { outlinesOf, type BookingOutline } from '#backend/booking/bookings/outlines.ts';
import { withOptions, type WithOption } from '#backend/booking/held-options.ts';
import { contactFields } from '#backend/booking/records/record.ts';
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
  'pricedFeeGroupId',
  ...contactFields,
] as const;

export type ExportedBooking = WithOption<BookingOutline<(typeof FIELDS)[number]>> & {
  feeGroupName: string;
  team: string;
};

/** In the order of the keys. */
export async function loadExportedBookings(db: TenantDb, pks: readonly number[]): Promise<ExportedBooking[]> {
  const [rows, { feeGroups }] = await Promise.all([outlinesOf(db, pks, FIELDS), catalogueOf(db)]);
  const feeGroupNames = new Map<string | null, string>(feeGroups.map(({ id, name }) => [id, name]));
  const outlines = await withOptions(db, rows);
  const teams = await findTeams(
    db,
    outlines.map(({ recurringBookingId }) => recurringBookingId),
  );
  return outlines.map((outline) =>
    Object.assign(outline, {
      feeGroupName: feeGroupNames.get(outline.pricedFeeGroupId) ?? '',
      team: teams.get(outline.recurringBookingId) ?? '',
    }),
  );
}
