import { createTable, ID } from './sql.ts';

export const links = [
  createTable(
    'mailed_links',
    `
    tokenHash ${ID} NOT NULL PRIMARY KEY,
    purpose VARCHAR(40) NOT NULL,
    userPk BIGINT NULL,
    bookingPk BIGINT NULL,
    payload MEDIUMTEXT NOT NULL,
    timeCreated BIGINT NOT NULL,
    expiresAt BIGINT NOT NULL,
    INDEX byExpiry (expiresAt),
    FOREIGN KEY (userPk) REFERENCES users (pk) ON DELETE CASCADE,
    FOREIGN KEY (bookingPk) REFERENCES bookings (pk) ON DELETE CASCADE`,
  ),
];
