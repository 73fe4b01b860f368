import { createTable, ID, OF_TENANT, PK, TENANT } from './sql.ts';

export const closures = [
  createTable(
    'closures',
    `
    ${PK},
    id ${ID} NOT NULL UNIQUE,
    ${TENANT},
    timeBegin BIGINT NOT NULL,
    timeEnd BIGINT NOT NULL,
    reason VARCHAR(200) NOT NULL,
    rooms MEDIUMTEXT NOT NULL,
    outcomes MEDIUMTEXT NOT NULL,
    timeCreated BIGINT NOT NULL,
    timeLifted BIGINT NULL,
    INDEX byBegin (tenantId, timeBegin),
    ${OF_TENANT}`,
  ),
  // No keys, which every checkout would pay for: the few rows without a booking are found by that.
  'ALTER TABLE occupancy ADD COLUMN closurePk BIGINT NULL, ADD COLUMN eventPk BIGINT NULL',
  `ALTER TABLE events
    ADD COLUMN status VARCHAR(20) NOT NULL DEFAULT 'scheduled',
    ADD COLUMN statusReason VARCHAR(200) NOT NULL DEFAULT '',
    ADD COLUMN formerTimeBegin BIGINT NULL`,
];
