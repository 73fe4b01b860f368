import { createTable, ID, OF_TENANT, TENANT } from './sql.ts';

export const workflow = [
  createTable(
    'workflows',
    `
    ${TENANT} PRIMARY KEY,
    id ${ID} NOT NULL,
    definition MEDIUMTEXT NOT NULL,
    version INT NOT NULL,
    ${OF_TENANT}`,
  ),
];
