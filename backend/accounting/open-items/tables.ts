import { tenantTable } from '#backend/platform/db/table.ts';

export interface ReminderRow {
  pk: number;
  tenantId: string;
  bookingPk: number;
  timeSent: number;
}

export const remindersTable = tenantTable<ReminderRow>('payment_reminders');
