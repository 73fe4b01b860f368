import { createTable, ID, OF_TENANT, PK } from './sql.ts';

export const outbox = [
  createTable(
    'outbox',
    `
    ${PK},
    tenantId ${ID} NULL,
    bookingPk BIGINT NULL,
    kind VARCHAR(40) NOT NULL,
    payload MEDIUMTEXT NOT NULL,
    state ENUM('pending', 'done', 'failed') NOT NULL,
    attempts INT NOT NULL,
    dueAt BIGINT NOT NULL,
    lease ${ID} NULL,
    lastError TEXT NULL,
    timeCreated BIGINT NOT NULL,
    INDEX byDue (state, dueAt),
    FOREIGN KEY (bookingPk) REFERENCES bookings (pk) ON DELETE CASCADE,
    ${OF_TENANT}`,
  ),
];
