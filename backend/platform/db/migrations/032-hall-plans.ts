import { createTable, ID, OF_TENANT, PK, TENANT } from './sql.ts';

export const hallPlans = [
  createTable(
    'plan_views',
    `
    ${PK},
    id ${ID} NOT NULL UNIQUE,
    ${TENANT},
    name VARCHAR(60) NOT NULL,
    hallGroups MEDIUMTEXT NOT NULL,
    version INT NOT NULL,
    UNIQUE byName (tenantId, name),
    ${OF_TENANT}`,
  ),
  createTable(
    'named_clubs',
    `
    customerPk BIGINT NOT NULL PRIMARY KEY,
    ${TENANT},
    FOREIGN KEY (customerPk) REFERENCES customers (pk) ON DELETE CASCADE,
    ${OF_TENANT}`,
  ),
];
