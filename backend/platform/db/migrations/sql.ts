/** Pieces of SQL that migrations share. Released migrations depend on them, so they never change. */

/** Ids, tokens and mail addresses are compared byte by byte. */
export const BINARY = 'COLLATE utf8mb4_bin';
export const ID = `VARCHAR(64) ${BINARY}`;
export const PK = 'pk BIGINT NOT NULL AUTO_INCREMENT PRIMARY KEY';
export const TENANT = `tenantId ${ID} NOT NULL`;
export const OF_TENANT = 'FOREIGN KEY (tenantId) REFERENCES tenants (id) ON DELETE CASCADE';

/** MySQL cannot roll back a schema change, so a statement must be safe to run again after an interruption. */
export const createTable = (name: string, definition: string): string =>
  `CREATE TABLE IF NOT EXISTS ${name} (${definition}) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_unicode_ci`;
