import { tenantTable } from '#backend/platform/db/table.ts';

export const figureNames = ['bookings', 'requests', 'openPayments', 'openCents', 'minutes', 'incomeCents'] as const;

export type Figures = Record<(typeof figureNames)[number], number>;

/** What a bookable's bookings add up to. */
export interface SumRow extends Figures {
  tenantId: string;
  /** `YYYY-MM`, for minutes and income; `NO_MONTH` for what is counted whenever it is booked for. */
  month: string;
  bookableId: string;
}

export const NO_MONTH = '';

export const sumsTable = tenantTable<SumRow>('booking_sums');
