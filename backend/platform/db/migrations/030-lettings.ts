import { createTable, ID, PK, TENANT } from './sql.ts';

const ofBooking = (table: string): string =>
  `CONSTRAINT ${table}_booking FOREIGN KEY (bookingPk) REFERENCES bookings (pk) ON DELETE CASCADE`;

export const lettings = [
  createTable(
    'lettings',
    `
    bookingPk BIGINT NOT NULL PRIMARY KEY,
    ${TENANT},
    bookableId ${ID} NOT NULL,
    optionUntil CHAR(10) CHARACTER SET ascii COLLATE ascii_bin NULL,
    optionDueAt BIGINT NULL,
    contract TEXT NULL,
    protocol MEDIUMTEXT NULL,
    statement MEDIUMTEXT NULL,
    timeHandedOver BIGINT NULL,
    timeReturned BIGINT NULL,
    keysOut INT NOT NULL,
    isRunning BOOLEAN NOT NULL,
    version INT NOT NULL,
    INDEX byOption (optionDueAt),
    INDEX byRunning (tenantId, isRunning),
    INDEX byRoom (bookableId, timeHandedOver),
    ${ofBooking('lettings')}`,
  ),
  createTable(
    'booking_files',
    `
    ${PK},
    id ${ID} NOT NULL,
    ${TENANT},
    bookingPk BIGINT NOT NULL,
    blobPk BIGINT NOT NULL,
    name VARCHAR(200) NOT NULL,
    kind ENUM('file', 'photo', 'contract', 'signed') NOT NULL,
    isShared BOOLEAN NOT NULL,
    formerCustomerPk BIGINT NULL,
    timeCreated BIGINT NOT NULL,
    UNIQUE byId (id),
    INDEX byFormerCustomer (formerCustomerPk),
    CONSTRAINT booking_files_blob FOREIGN KEY (blobPk) REFERENCES blobs (pk) ON DELETE CASCADE,
    ${ofBooking('booking_files')}`,
  ),
];
