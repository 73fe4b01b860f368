import { createTable, ID, OF_TENANT, PK, TENANT } from './sql.ts';

export const calendars = [
  createTable(
    'calendar_feeds',
    `
    ${PK},
    id ${ID} NOT NULL UNIQUE,
    ${TENANT},
    bookableId ${ID} NULL,
    customerPk BIGINT NULL,
    label VARCHAR(100) NOT NULL,
    withNames BOOLEAN NOT NULL,
    tokenHash ${ID} NOT NULL UNIQUE,
    sealedToken VARCHAR(200) NOT NULL,
    timeCreated BIGINT NOT NULL,
    FOREIGN KEY (bookableId) REFERENCES bookables (id) ON DELETE CASCADE,
    FOREIGN KEY (customerPk) REFERENCES customers (pk) ON DELETE CASCADE,
    ${OF_TENANT}`,
  ),
  createTable(
    'caretaker_mails',
    `
    ${PK},
    id ${ID} NOT NULL UNIQUE,
    ${TENANT},
    mail VARCHAR(254) NOT NULL,
    bookableIds TEXT NOT NULL,
    span ENUM('day', 'week') NOT NULL,
    sendTime CHAR(5) NOT NULL,
    nextAt BIGINT NULL,
    version INT NOT NULL,
    INDEX byTurn (nextAt),
    ${OF_TENANT}`,
  ),
];
