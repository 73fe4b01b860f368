import { createTable, ID, OF_TENANT, PK, TENANT } from './sql.ts';

export const imports = [
  createTable(
    'imports',
    `
    ${PK},
    ${TENANT},
    kind VARCHAR(20) NOT NULL,
    fileName VARCHAR(200) NOT NULL,
    state ENUM('running', 'done', 'undone') NOT NULL,
    rowCount INT NOT NULL,
    rowsDone INT NOT NULL,
    ownerPk BIGINT NULL,
    timeCreated BIGINT NOT NULL,
    FOREIGN KEY (ownerPk) REFERENCES users (pk) ON DELETE SET NULL,
    ${OF_TENANT}`,
  ),
  // The import has no foreign key here: checking it would lock the row whose progress is written meanwhile.
  createTable(
    'imported_records',
    `
    ${TENANT},
    fingerprint ${ID} NOT NULL,
    importPk BIGINT NOT NULL,
    bookingPk BIGINT NULL,
    bookableId ${ID} NULL,
    PRIMARY KEY (tenantId, fingerprint),
    INDEX byImport (importPk),
    FOREIGN KEY (bookingPk) REFERENCES bookings (pk) ON DELETE CASCADE,
    FOREIGN KEY (bookableId) REFERENCES bookables (id) ON DELETE CASCADE`,
  ),
];
