import { tenantTable, type Json } from '#backend/platform/db/table.ts';
import type { HolidayPeriod } from '#common/api/offers/holidays.ts';
import type { FederalState } from '#common/domain/federal-states.ts';

export interface HolidaysRow {
  tenantId: string;
  federalState: FederalState | null;
  periods: Json<HolidayPeriod[]>;
  /** The state's, worked out ahead so that no booking waits for the library. */
  publicHolidays: Json<HolidayPeriod[]>;
  timeComputed: number;
  version: number;
}

export const holidaysTable = tenantTable<HolidaysRow>('holidays');
