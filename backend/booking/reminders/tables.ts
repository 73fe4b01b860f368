import { tenantTable } from '#backend/platform/db/table.ts';

/** The start that a booking's last reminder named. One that has been moved since is due again. */
export const remindersTable = tenantTable<{ bookingPk: number; tenantId: string; remindedBegin: number }>(
  'date_reminders',
);
