import { tenantTable, type Flag, type Json } from '#backend/platform/db/table.ts';
import type { OfferedHours, Season, WishOption } from '#common/api/office/seasons.ts';

type PlainField = 'id' | 'name' | 'firstDay' | 'lastDay' | 'applyUntil' | 'stepMinutes' | 'appealText' | 'lot';

export interface SeasonRow extends Pick<Season, PlainField | 'publishedAt' | 'version'> {
  pk: number;
  tenantId: string;
  bookableIds: Json<string[]>;
  ranks: Json<string[]>;
  hours: Json<OfferedHours[]>;
  skipsPublicHolidays: Flag;
  skipsHolidayPeriods: Flag;
  /** Counts every change to the plan or to what it is made from. */
  revision: number;
  lockCount: number;
  timeCreated: number;
}

export interface SeasonRecord extends Omit<Season, 'wishCount'> {
  pk: number;
  revision: number;
}

interface Slot {
  bookableId: string;
  weekday: number;
  startTime: string;
  endTime: string;
}

export interface WishRow {
  pk: number;
  id: string;
  tenantId: string;
  seasonPk: number;
  customerPk: number;
  groupName: string;
  rankNumber: number;
  minutes: number;
  timesPerWeek: number;
  options: Json<WishOption[]>;
  /** The times that staff have forbidden it. */
  bans: Json<Slot[]>;
  /** A clerk has taken a time from it since the last proposal. */
  isCutByHand: Flag;
  timeCreated: number;
  version: number;
}

/** A weekly time of the plan. */
export interface TimeRow extends Slot {
  pk: number;
  tenantId: string;
  seasonPk: number;
  wishId: string;
  isPinned: Flag;
  isByHand: Flag;
}

export const seasonsTable = tenantTable<SeasonRow>('seasons');
export const wishesTable = tenantTable<WishRow>('season_wishes');
export const timesTable = tenantTable<TimeRow>('season_times');
