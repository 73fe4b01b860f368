import { createTable, ID, OF_TENANT, PK, TENANT } from './sql.ts';

export const fees = [
  createTable(
    'fee_groups',
    `
    ${PK},
    id ${ID} NOT NULL UNIQUE,
    ${TENANT},
    name VARCHAR(100) NOT NULL,
    isClaimable BOOLEAN NOT NULL,
    version INT NOT NULL,
    ${OF_TENANT}`,
  ),
  createTable(
    'fee_schedules',
    `
    ${PK},
    id ${ID} NOT NULL UNIQUE,
    ${TENANT},
    fields MEDIUMTEXT NOT NULL,
    version INT NOT NULL,
    ${OF_TENANT}`,
  ),
  `ALTER TABLE customers ADD COLUMN feeGroupId ${ID} NULL`,
  `ALTER TABLE bookings
    ADD COLUMN feeGroupId ${ID} NULL,
    ADD COLUMN isFeeGroupClaimed BOOLEAN NOT NULL DEFAULT FALSE,
    ADD COLUMN cancellationFeeCents BIGINT NOT NULL DEFAULT 0`,
  'ALTER TABLE booking_items ADD COLUMN fees MEDIUMTEXT NULL',
];
