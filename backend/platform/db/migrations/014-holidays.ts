import { createTable, OF_TENANT, TENANT } from './sql.ts';

export const holidays = [
  createTable(
    'holidays',
    `
    ${TENANT} PRIMARY KEY,
    federalState CHAR(2) NULL,
    periods MEDIUMTEXT NOT NULL,
    publicHolidays MEDIUMTEXT NOT NULL,
    timeComputed BIGINT NOT NULL,
    version INT NOT NULL,
    ${OF_TENANT}`,
  ),
];
