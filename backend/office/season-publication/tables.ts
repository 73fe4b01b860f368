import type { Sheet } from '#backend/accounting/documents/pdf/page.ts';
import { tenantTable, type Flag, type Json } from '#backend/platform/db/table.ts';
import type { Board, PlanWish, Slot, WishReason } from '#common/api/office/season-plan.ts';
import type { TimeOffer } from '#common/api/office/season-publication.ts';
import type { Cents } from '#common/domain/money.ts';
import type { LocalDate } from '#common/domain/time.ts';

/** The plan and its inputs as they were published. Names are looked up, so that an erased one is gone from it too. */
export interface FrozenPlan extends Omit<Board, 'wishes'> {
  wishes: Omit<PlanWish, 'customerName' | 'group'>[];
  refusals: WishReason[];
  isOptimal: boolean;
}

interface PublicationRow {
  seasonPk: number;
  tenantId: string;
  actorPk: number | null;
  record: Json<FrozenPlan>;
}

export interface NoticeLetter {
  sheet: Sheet;
  html: string;
}

export interface NoticeRow {
  pk: number;
  id: string;
  tenantId: string;
  seasonPk: number;
  customerPk: number;
  seriesCount: number;
  dateCount: number;
  refusalCount: number;
  priceCents: Cents;
  isMailed: Flag;
  letter: Json<NoticeLetter>;
}

/** A weekly time that a wish has been given, by the plan or from the waiting list. */
export interface GrantRow extends Slot {
  pk: number;
  tenantId: string;
  seasonPk: number;
  wishId: string;
  seriesId: string;
  /** The last date that was seen in its place. While it stays there, the time has not been given up. */
  lastBookingPk: number | null;
  lastTimeBegin: number | null;
  givenUpFrom: LocalDate | null;
}

export interface OfferRow extends Slot, Omit<TimeOffer, 'time'> {
  pk: number;
  tenantId: string;
  seasonPk: number;
  /** The time that was given up. */
  grantPk: number;
  wishId: string;
  timeCreated: number;
}

/** It points to the member's key, so that it goes when they leave the club or are erased. */
export const coachesTable = tenantTable<{ wishId: string; tenantId: string; keyPk: number }>('season_coaches');
export const publicationsTable = tenantTable<PublicationRow>('season_publications');
export const noticesTable = tenantTable<NoticeRow>('season_notices');
export const grantsTable = tenantTable<GrantRow>('season_grants');
export const offersTable = tenantTable<OfferRow>('season_offers');
