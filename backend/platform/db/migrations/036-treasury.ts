import { BINARY, createTable, ID, OF_TENANT, TENANT } from './sql.ts';

export const treasury = [
  `ALTER TABLE documents
    ADD COLUMN cashReference VARCHAR(40) ${BINARY} NULL,
    ADD COLUMN cashKey VARCHAR(40) ${BINARY} NULL,
    ADD COLUMN eInvoiceFormat ENUM('zugferd', 'xrechnung') NULL,
    ADD COLUMN eInvoiceGaps VARCHAR(300) NULL,
    ADD COLUMN xmlBlobPk BIGINT NULL,
    ADD INDEX byCashKey (tenantId, cashKey)`,
  "ALTER TABLE customers ADD COLUMN leitwegId VARCHAR(46) NOT NULL DEFAULT ''",
  createTable(
    'source_references',
    `
    ${TENANT},
    sourceKey ${ID} NOT NULL,
    customerPk BIGINT NOT NULL,
    cashReference VARCHAR(40) ${BINARY} NOT NULL,
    cashKey VARCHAR(40) ${BINARY} NOT NULL,
    PRIMARY KEY (tenantId, sourceKey, customerPk),
    INDEX byCashKey (tenantId, cashKey),
    ${OF_TENANT}`,
  ),
];
