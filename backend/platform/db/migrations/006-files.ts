import { BINARY, createTable, OF_TENANT, PK, TENANT } from './sql.ts';

export const files = [
  createTable(
    'blobs',
    `
    ${PK},
    ${TENANT},
    mediaType VARCHAR(200) NOT NULL,
    size INT NOT NULL,
    digest VARCHAR(64) ${BINARY} NOT NULL,
    ${OF_TENANT}`,
  ),
  createTable(
    'blob_chunks',
    `
    ${TENANT},
    blobPk BIGINT NOT NULL,
    position INT NOT NULL,
    content MEDIUMBLOB NOT NULL,
    PRIMARY KEY (blobPk, position),
    FOREIGN KEY (blobPk) REFERENCES blobs (pk) ON DELETE CASCADE`,
  ),
  createTable(
    'files',
    `
    ${TENANT},
    filename VARCHAR(400) ${BINARY} NOT NULL,
    blobPk BIGINT NOT NULL,
    timeCreated BIGINT NOT NULL,
    PRIMARY KEY (tenantId, filename),
    FOREIGN KEY (blobPk) REFERENCES blobs (pk) ON DELETE CASCADE`,
  ),
];
