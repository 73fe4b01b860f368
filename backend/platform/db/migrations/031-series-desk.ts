import { BINARY } from './sql.ts';

export const seriesDesk = [
  `ALTER TABLE series ADD COLUMN team VARCHAR(200) NOT NULL DEFAULT '', ADD COLUMN sequelId CHAR(9) ${BINARY} NULL`,
  'ALTER TABLE bookings ADD INDEX bySeriesState (tenantId, state, recurringBookingId, timeBegin, holdUntil)',
];
