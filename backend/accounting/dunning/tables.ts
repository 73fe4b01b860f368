import { tenantTable } from '#backend/platform/db/table.ts';
import type { NoticeWay } from '#common/domain/dunning.ts';
import type { Cents } from '#common/domain/money.ts';
import type { LocalDate } from '#common/domain/time.ts';

/** What was sent for an overdue invoice. It names nobody: its letter takes the address when it is printed. */
export interface NoticeRow {
  pk: number;
  tenantId: string;
  /** Null for a reminder by hand. */
  runId: string | null;
  documentPk: number;
  /** One of the invoice's sources, which says where its letters go. */
  sourcePk: number;
  /** Counts from 1. A reminder by hand that stands for no level has 0. */
  level: number;
  title: string;
  text: string;
  way: NoticeWay;
  /** What was open of the invoice itself. */
  openCents: Cents;
  earlierFeeCents: Cents;
  feeCents: Cents;
  payUntil: LocalDate;
  timeSent: number;
}

export const noticesTable = tenantTable<NoticeRow>('dunning_notices');
