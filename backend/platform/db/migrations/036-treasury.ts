import { BINARY, createTable, ID, OF_TENANT, PK, TENANT } from './sql.ts';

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

  `ALTER TABLE charges
    ADD COLUMN awaitsHandover BOOLEAN NOT NULL DEFAULT 1,
    ADD INDEX byHandover (tenantId, awaitsHandover)`,
  createTable('closed_periods', `${TENANT} PRIMARY KEY, lastDay CHAR(10) ${BINARY} NOT NULL, ${OF_TENANT}`),
  createTable(
    'handover_settings',
    `${TENANT} PRIMARY KEY, settings MEDIUMTEXT NOT NULL, lockCount BIGINT NOT NULL, ${OF_TENANT}`,
  ),
  createTable(
    'handover_batches',
    `
    ${PK},
    ${TENANT},
    sequence INT NOT NULL,
    year SMALLINT NOT NULL,
    format ENUM('csv', 'datev') NOT NULL,
    lineCount INT NOT NULL,
    cents BIGINT NOT NULL,
    timeCreated BIGINT NOT NULL,
    fileName VARCHAR(100) NOT NULL,
    fileBlobPk BIGINT NOT NULL,
    mediaType VARCHAR(100) NOT NULL,
    cover MEDIUMTEXT NOT NULL,
    coverBlobPk BIGINT NULL,
    UNIQUE bySequence (tenantId, sequence),
    ${OF_TENANT}`,
  ),
  createTable(
    'handover_entries',
    `
    ${PK},
    ${TENANT},
    batchPk BIGINT NOT NULL,
    chargePk BIGINT NOT NULL,
    part ENUM('charge', 'writeOff', 'waiver', 'release') NOT NULL,
    reference VARCHAR(64) ${BINARY} NOT NULL,
    cents BIGINT NOT NULL,
    taxCents BIGINT NOT NULL,
    INDEX byCharge (chargePk),
    INDEX byReference (tenantId, reference),
    ${OF_TENANT}`,
  ),
  createTable(
    'treasury_lines',
    `
    ${TENANT},
    digest ${ID} NOT NULL,
    paymentPk BIGINT NOT NULL,
    PRIMARY KEY (tenantId, digest),
    INDEX byPayment (paymentPk),
    ${OF_TENANT}`,
  ),
];
