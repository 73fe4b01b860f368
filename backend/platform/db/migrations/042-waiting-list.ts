import { BINARY, createTable, ID, OF_TENANT, PK, TENANT } from './sql.ts';

export const waitingList = [
  createTable(
    'waiting_entries',
    `
    ${PK},
    id ${ID} NOT NULL,
    ${TENANT},
    bookableId ${ID} NOT NULL,
    eventId ${ID} NULL,
    amount INT NOT NULL,
    timeBegin BIGINT NULL,
    timeEnd BIGINT NULL,
    name VARCHAR(200) NOT NULL,
    mail VARCHAR(254) ${BINARY} NOT NULL,
    place BIGINT NOT NULL,
    offeredUntil BIGINT NULL,
    dueAt BIGINT NOT NULL,
    timeMailed BIGINT NOT NULL,
    timeCreated BIGINT NOT NULL,
    UNIQUE byId (id),
    INDEX byMail (tenantId, mail),
    INDEX byBookable (bookableId, tenantId),
    INDEX byDue (dueAt),
    CONSTRAINT waiting_entries_bookable FOREIGN KEY (bookableId) REFERENCES bookables (id) ON DELETE CASCADE,
    ${OF_TENANT}`,
  ),
  // No key, which every checkout would pay for: the few rows without a booking are found by that.
  'ALTER TABLE occupancy ADD COLUMN waitingPk BIGINT NULL',
];
