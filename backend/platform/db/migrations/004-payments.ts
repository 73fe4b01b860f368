import { createTable, ID, OF_TENANT, PK, TENANT } from './sql.ts';

export const payments = [
  createTable(
    'payments',
    `
    ${PK},
    id ${ID} NOT NULL UNIQUE,
    ${TENANT},
    cents BIGINT NOT NULL,
    method VARCHAR(20) NOT NULL,
    timePaid BIGINT NOT NULL,
    timeRecorded BIGINT NULL,
    reference VARCHAR(200) NOT NULL,
    recordedByPk BIGINT NULL,
    INDEX byTime (tenantId, timeRecorded),
    FOREIGN KEY (recordedByPk) REFERENCES users (pk) ON DELETE SET NULL,
    ${OF_TENANT}`,
  ),
  createTable(
    'payment_shares',
    `
    ${TENANT},
    paymentPk BIGINT NOT NULL,
    bookingPk BIGINT NOT NULL,
    cents BIGINT NOT NULL,
    PRIMARY KEY (paymentPk, bookingPk),
    FOREIGN KEY (paymentPk) REFERENCES payments (pk) ON DELETE CASCADE,
    FOREIGN KEY (bookingPk) REFERENCES bookings (pk)`,
  ),
  createTable(
    'payment_reminders',
    `
    ${PK},
    ${TENANT},
    bookingPk BIGINT NOT NULL,
    timeSent BIGINT NOT NULL,
    FOREIGN KEY (bookingPk) REFERENCES bookings (pk) ON DELETE CASCADE`,
  ),
];
