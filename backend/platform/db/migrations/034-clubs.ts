import { createTable, ID, OF_TENANT, PK, TENANT } from './sql.ts';

export const clubs = [
  "ALTER TABLE customer_keys ADD COLUMN role VARCHAR(16) NOT NULL DEFAULT 'coach'",
  // It finds the bookings that an account's holder made as a guest.
  'ALTER TABLE bookings ADD INDEX byMail (mail(32))',
  createTable(
    'club_requests',
    `
    ${PK},
    id ${ID} NOT NULL UNIQUE,
    ${TENANT},
    userPk BIGINT NOT NULL,
    company VARCHAR(200) NOT NULL,
    street VARCHAR(200) NOT NULL,
    zipCode VARCHAR(20) NOT NULL,
    location VARCHAR(100) NOT NULL,
    phone VARCHAR(50) NOT NULL,
    message TEXT NOT NULL,
    timeCreated BIGINT NOT NULL,
    UNIQUE byUser (userPk, tenantId, company),
    FOREIGN KEY (userPk) REFERENCES users (pk) ON DELETE CASCADE,
    ${OF_TENANT}`,
  ),
];
