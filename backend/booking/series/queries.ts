import { uniq } from 'es-toolkit';
import type { TenantContext } from '#backend/platform/context.ts';
import type { NewRow, TenantDb } from '#backend/platform/db/db.ts';
import { fromJson, toJson } from '#backend/platform/db/table.ts';
import { notFound, Problem } from '#common/errors.ts';
import { normalizeBookingNumber } from '../records/number.ts';
import type { BookingRecord } from '../records/record.ts';
import { mayOnBooking } from '../records/rights.ts';
import { bookingsOfRows } from '../records/rows.ts';
import { bookingsTable } from '../records/tables.ts';
import { seriesTable, type SeriesRecord, type SeriesRow } from './tables.ts';

export interface SeriesWithDates {
  series: SeriesRecord;
  /** In order of time. */
  bookings: BookingRecord[];
}

export const seriesRowOf = ({
  id,
  rule,
  first,
  terms,
  skippedDates,
  team = '',
  version,
}: SeriesRecord): NewRow<SeriesRow> => ({
  id,
  rule: toJson(rule),
  firstTimeBegin: first.timeBegin,
  firstTimeEnd: first.timeEnd,
  terms: terms && toJson(terms),
  skippedDates: toJson(skippedDates),
  team,
  version,
});

export const readSeriesRow = ({
  id,
  rule,
  firstTimeBegin,
  firstTimeEnd,
  terms,
  skippedDates,
  team,
  version,
}: SeriesRow): SeriesRecord => ({
  id,
  rule: fromJson(rule),
  first: { timeBegin: firstTimeBegin, timeEnd: firstTimeEnd },
  terms: terms === null ? null : fromJson(terms),
  skippedDates: fromJson(skippedDates),
  team,
  version,
});

export const findSeries = async (db: TenantDb, ids: readonly string[]): Promise<SeriesRecord[]> =>
  (await db.from(seriesTable).whereIn('id', ids.map(normalizeBookingNumber))).map(readSeriesRow);

/** By series number. A series without a team is left out. */
export async function findTeams(db: TenantDb, ids: readonly (string | null)[]): Promise<Map<string | null, string>> {
  const wanted = uniq(ids.filter((id) => id !== null));
  if (wanted.length === 0) return new Map();
  const rows = await db.from(seriesTable).whereIn('id', wanted).whereNot({ team: '' }).select('id', 'team');
  return new Map(rows.map(({ id, team }) => [id, team]));
}

/** A series whose dates have all been deleted is gone. */
export async function findSeriesWithDates(db: TenantDb, id: string): Promise<SeriesWithDates | undefined> {
  const [series] = await findSeries(db, [id]);
  if (!series) return undefined;
  const rows = await db.from(bookingsTable).where({ recurringBookingId: series.id }).orderBy(['timeBegin', 'pk']);
  return rows.length > 0 ? { series, bookings: await bookingsOfRows(db, rows) } : undefined;
}

export async function getSeries(db: TenantDb, id: string): Promise<SeriesWithDates> {
  const found = await findSeriesWithDates(db, id);
  if (!found) throw notFound('Diese wiederkehrende Buchung existiert nicht.');
  return found;
}

/** With only the dates that the clerk may read. */
export async function getReadableSeries(context: TenantContext, id: string): Promise<SeriesWithDates> {
  const { series, bookings } = await getSeries(context.db, id);
  const readable = bookings.filter((booking) => mayOnBooking(context, 'read', booking));
  if (readable.length === 0) throw new Problem('auth.forbidden');
  return { series, bookings: readable };
}
