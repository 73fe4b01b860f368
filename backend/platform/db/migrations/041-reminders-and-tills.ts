import { createTable, TENANT } from './sql.ts';

export const remindersAndTills = [
  createTable(
    'date_reminders',
    `
    bookingPk BIGINT NOT NULL PRIMARY KEY,
    ${TENANT},
    remindedBegin BIGINT NOT NULL,
    CONSTRAINT date_reminders_booking FOREIGN KEY (bookingPk) REFERENCES bookings (pk) ON DELETE CASCADE`,
  ),
];
