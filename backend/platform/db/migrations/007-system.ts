import { BINARY, createTable, OF_TENANT, TENANT } from './sql.ts';

export const system = [
  createTable(
    'installation',
    `
    id TINYINT NOT NULL PRIMARY KEY,
    keyProof VARCHAR(200) ${BINARY} NULL,
    pausedSince BIGINT NULL,
    failuresReportedAt BIGINT NOT NULL DEFAULT 0`,
  ),
  'INSERT IGNORE INTO installation (id) VALUES (1)',
  createTable(
    'counters',
    `
    ${TENANT},
    kind VARCHAR(20) ${BINARY} NOT NULL,
    year SMALLINT NOT NULL,
    lastNumber INT NOT NULL,
    PRIMARY KEY (tenantId, kind, year),
    ${OF_TENANT}`,
  ),
];
