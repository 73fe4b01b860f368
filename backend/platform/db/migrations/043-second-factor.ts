import { createTable, ID, OF_TENANT, PK, TENANT } from './sql.ts';

const OF_USER = 'FOREIGN KEY (userPk) REFERENCES users (pk) ON DELETE CASCADE';

export const secondFactor = [
  'ALTER TABLE instance ADD COLUMN requiresSecondFactor BOOLEAN NOT NULL DEFAULT FALSE',
  'ALTER TABLE users ADD COLUMN hasSecondFactor BOOLEAN NOT NULL DEFAULT FALSE',
  'ALTER TABLE sessions ADD COLUMN isByProvider BOOLEAN NOT NULL DEFAULT FALSE',
  createTable(
    'second_factors',
    `
    userPk BIGINT NOT NULL PRIMARY KEY,
    sealedSecret VARCHAR(200) NOT NULL,
    lastStep BIGINT NOT NULL,
    wrongCodes INT NOT NULL,
    pausedUntil BIGINT NOT NULL,
    ${OF_USER}`,
  ),
  createTable(
    'second_factor_drafts',
    `
    userPk BIGINT NOT NULL PRIMARY KEY,
    sealedSecret VARCHAR(200) NOT NULL,
    expiresAt BIGINT NOT NULL,
    ${OF_USER}`,
  ),
  createTable(
    'recovery_codes',
    `
    userPk BIGINT NOT NULL,
    codeHash ${ID} NOT NULL,
    PRIMARY KEY (userPk, codeHash),
    ${OF_USER}`,
  ),
  createTable(
    'api_tokens',
    `
    ${PK},
    id ${ID} NOT NULL UNIQUE,
    ${TENANT},
    name VARCHAR(100) NOT NULL,
    tokenHash ${ID} NOT NULL UNIQUE,
    userPk BIGINT NOT NULL,
    roleId ${ID} NULL,
    makerPk BIGINT NULL,
    timeCreated BIGINT NOT NULL,
    expiresAt BIGINT NOT NULL,
    timeLastUsed BIGINT NULL,
    timeWithdrawn BIGINT NULL,
    isReminderDue BOOLEAN NOT NULL,
    ${OF_USER},
    FOREIGN KEY (roleId) REFERENCES roles (id) ON DELETE SET NULL,
    FOREIGN KEY (makerPk) REFERENCES users (pk) ON DELETE SET NULL,
    ${OF_TENANT}`,
  ),
];
