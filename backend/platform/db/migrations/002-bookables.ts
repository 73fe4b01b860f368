import { createTable, ID, OF_TENANT, PK, TENANT } from './sql.ts';

const OF_BOOKABLE = 'FOREIGN KEY (bookableId) REFERENCES bookables (id) ON DELETE CASCADE';

export const bookables = [
  createTable(
    'catalogues',
    `
    ${TENANT} PRIMARY KEY,
    stamp ${ID} NOT NULL,
    ${OF_TENANT}`,
  ),
  createTable(
    'bookables',
    `
    ${PK},
    id ${ID} NOT NULL UNIQUE,
    ${TENANT},
    type VARCHAR(20) NOT NULL,
    title VARCHAR(200) NOT NULL,
    eventId ${ID} NULL,
    isPublic BOOLEAN NOT NULL,
    isRestricted BOOLEAN NOT NULL,
    settings MEDIUMTEXT NOT NULL,
    ownerPk BIGINT NULL,
    timeCreated BIGINT NOT NULL,
    version INT NOT NULL,
    FOREIGN KEY (ownerPk) REFERENCES users (pk) ON DELETE SET NULL,
    ${OF_TENANT}`,
  ),
  createTable(
    'bookable_locks',
    `
    ${TENANT},
    bookableId ${ID} NOT NULL,
    lockCount BIGINT NOT NULL,
    PRIMARY KEY (tenantId, bookableId),
    ${OF_BOOKABLE}`,
  ),
  createTable(
    'bookable_links',
    `
    ${PK},
    ${TENANT},
    bookableId ${ID} NOT NULL,
    kind ENUM('part', 'optionalAddOn', 'mandatoryAddOn') NOT NULL,
    linkedId ${ID} NOT NULL,
    INDEX byTenant (tenantId),
    FOREIGN KEY (linkedId) REFERENCES bookables (id) ON DELETE CASCADE,
    ${OF_BOOKABLE}`,
  ),
  createTable(
    'bookable_audiences',
    `
    ${PK},
    ${TENANT},
    bookableId ${ID} NOT NULL,
    kind ENUM('permitted', 'free') NOT NULL,
    userPk BIGINT NULL,
    groupId ${ID} NULL,
    INDEX byTenant (tenantId),
    FOREIGN KEY (userPk) REFERENCES users (pk) ON DELETE CASCADE,
    FOREIGN KEY (groupId) REFERENCES user_groups (id) ON DELETE CASCADE,
    ${OF_BOOKABLE}`,
  ),
];
