import { createTable, ID, OF_TENANT, PK, TENANT } from './sql.ts';

export const events = [
  createTable(
    'events',
    `
    ${PK},
    id ${ID} NOT NULL UNIQUE,
    ${TENANT},
    name VARCHAR(200) NOT NULL,
    isPublic BOOLEAN NOT NULL,
    timeBegin BIGINT NOT NULL,
    timeEnd BIGINT NOT NULL,
    seats INT NULL,
    labels TEXT NOT NULL,
    settings MEDIUMTEXT NOT NULL,
    ticketIds TEXT NOT NULL,
    ownerPk BIGINT NULL,
    version INT NOT NULL,
    INDEX byBegin (tenantId, timeBegin),
    INDEX byEnd (isPublic, timeEnd),
    FOREIGN KEY (ownerPk) REFERENCES users (pk) ON DELETE SET NULL,
    ${OF_TENANT}`,
  ),
];
