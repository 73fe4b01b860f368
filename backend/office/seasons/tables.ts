import { tenantTable, type Flag, type Json } from '#backend/platform/db/table.ts';
import type { PlanChange, PlanTime, Slot, SolverProgress, SolverRun } from '#common/api/office/season-plan.ts';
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

export interface SeasonRecord extends Omit<Season, 'wishCount' | 'unrankedCount'> {
  pk: number;
  revision: number;
}

export interface WishRow {
  pk: number;
  id: string;
  tenantId: string;
  seasonPk: number;
  customerPk: number;
  groupName: string;
  rankNumber: number;
  /** Staff have given it its rank, in this round or an earlier one. Until then it has the last. */
  isRanked: Flag;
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

interface CapRow {
  pk: number;
  tenantId: string;
  seasonPk: number;
  customerPk: number;
  minutes: number;
}

/** A round's latest run of the solver. */
export interface RunRow extends Pick<SolverRun, 'state' | 'limitSeconds' | 'timeStarted'> {
  pk: number;
  tenantId: string;
  seasonPk: number;
  actorPk: number | null;
  /** When its server last reported. */
  timeSeen: number;
  progress: Json<SolverProgress> | null;
  /** The round's revision for which its proofs hold. */
  revision: number | null;
}

/** All that the plan says about one wish. */
export interface WishState {
  wishId: string;
  version: number;
  times: PlanTime[];
  bans: Slot[];
  isCutByHand: boolean;
}

/** A cap names its club by one of its wishes, which follows a merge of customers. */
export type RecordDetails =
  | ({ kind: PlanChange['action'] } & Omit<PlanChange, 'action'>)
  | { kind: 'cap'; wishId: string; minutes: number | null }
  | { kind: 'proposal'; timeCount: number; isOptimal: boolean }
  | { kind: 'undo'; undone: RecordDetails };

interface RecordRow {
  pk: number;
  tenantId: string;
  seasonPk: number;
  kind: RecordDetails['kind'];
  actorPk: number | null;
  details: Json<RecordDetails>;
  /** Null where no wish has changed. */
  snapshot: Json<{ before: WishState; after: WishState }[]> | null;
  isUndone: Flag;
  time: number;
}

export const seasonsTable = tenantTable<SeasonRow>('seasons');
export const wishesTable = tenantTable<WishRow>('season_wishes');
export const timesTable = tenantTable<TimeRow>('season_times');
export const capsTable = tenantTable<CapRow>('season_caps');
export const runsTable = tenantTable<RunRow>('season_runs');
export const recordsTable = tenantTable<RecordRow>('season_records');
