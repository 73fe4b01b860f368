import { createTable, ID, TENANT } from './sql.ts';

export const importRooms = [
  createTable(
    'import_rooms',
    `
    ${TENANT},
    nameDigest ${ID} NOT NULL,
    bookableId ${ID} NOT NULL,
    PRIMARY KEY (tenantId, nameDigest),
    FOREIGN KEY (bookableId) REFERENCES bookables (id) ON DELETE CASCADE`,
  ),
];
