import { createTable, ID, OF_TENANT, PK, TENANT } from './sql.ts';

export const questions = [
  createTable(
    'questionnaires',
    `
    ${TENANT} PRIMARY KEY,
    questions MEDIUMTEXT NOT NULL,
    version INT NOT NULL,
    ${OF_TENANT}`,
  ),
  'ALTER TABLE bookings ADD COLUMN answers MEDIUMTEXT NULL',
  createTable(
    'answer_files',
    `
    ${PK},
    id ${ID} NOT NULL,
    ${TENANT},
    questionId ${ID} NOT NULL,
    blobPk BIGINT NOT NULL,
    name VARCHAR(200) NOT NULL,
    timeCreated BIGINT NOT NULL,
    UNIQUE byId (id),
    INDEX byTenant (tenantId),
    CONSTRAINT answer_files_blob FOREIGN KEY (blobPk) REFERENCES blobs (pk) ON DELETE CASCADE`,
  ),
  createTable(
    'answer_file_uses',
    `
    ${TENANT},
    fileId ${ID} NOT NULL,
    bookingPk BIGINT NOT NULL,
    PRIMARY KEY (bookingPk, fileId),
    CONSTRAINT answer_file_uses_file FOREIGN KEY (fileId) REFERENCES answer_files (id),
    CONSTRAINT answer_file_uses_booking FOREIGN KEY (bookingPk) REFERENCES bookings (pk) ON DELETE CASCADE`,
  ),
];
