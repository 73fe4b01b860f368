import type { TenantDb } from '#backend/platform/db/db.ts';
import { fromJson } from '#backend/platform/db/table.ts';
import type { Holiday, HolidayPeriod, HolidaySettings } from '#common/api/offers/holidays.ts';
import { holidaysTable } from './tables.ts';

export const inOrder = <Period extends HolidayPeriod>(periods: readonly Period[]): Period[] =>
  periods.toSorted((a, b) => a.startDate.localeCompare(b.startDate));

/** For the catalogue, which keeps them in memory. */
export async function readHolidays(db: TenantDb): Promise<Holiday[]> {
  const row = await db.from(holidaysTable).first();
  if (!row) return [];
  return inOrder<Holiday>([
    ...fromJson(row.publicHolidays).map((day) => ({ kind: 'public' as const, ...day })),
    ...fromJson(row.periods).map((period) => ({ kind: 'period' as const, ...period })),
  ]);
}

export async function holidaySettingsOf(db: TenantDb): Promise<Required<HolidaySettings>> {
  const row = await db.from(holidaysTable).first();
  if (!row) return { federalState: null, periods: [], version: 0 };
  return { federalState: row.federalState, periods: fromJson(row.periods), version: row.version };
}
