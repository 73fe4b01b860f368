import { tenantTable, type Json } from '#backend/platform/db/table.ts';
import type { Basket } from '#common/api/booking/bookings.ts';
import type { Recurrence, SkippedDate } from '#common/api/booking/recurrence.ts';
import type { Interval } from '#common/domain/intervals.ts';
import type { Cents } from '#common/domain/money.ts';
import type { LocalDate } from '#common/domain/time.ts';

/** What further dates get. A closure, or a change to one date, leaves it alone. */
export interface SeriesTerms {
  basket: Basket;
  /** Null leaves each date to the price list. */
  manualPriceCents: Cents | null;
}

/** The day of the rule that a date stands for, by its booking number, and that of a skipped day by that day. */
export type RuleDays = Record<string, LocalDate>;

export interface SeriesRow {
  id: string;
  tenantId: string;
  rule: Json<Recurrence>;
  firstTimeBegin: number;
  firstTimeEnd: number;
  terms: Json<SeriesTerms> | null;
  skippedDates: Json<SkippedDate[]>;
  team: string;
  /** The series that carries it on. That may have been deleted since. */
  sequelId?: string | null;
  /** Written only by a change of weekday. */
  ruleDays?: Json<RuleDays> | null;
  version: number;
}

export interface SeriesRecord {
  id: string;
  rule: Recurrence;
  /** The period that the rule counts from. */
  first: Interval;
  /** Without them, those of the last date hold. */
  terms: SeriesTerms | null;
  /** Their reasons name nobody, because the booker reads them too. */
  skippedDates: SkippedDate[];
  /** Who of the club comes, such as `D-Jugend`. */
  team?: string;
  version: number;
}

export const seriesTable = tenantTable<SeriesRow>('series');
