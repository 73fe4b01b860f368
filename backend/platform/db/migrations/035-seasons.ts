import { createTable, ID, OF_TENANT, PK, TENANT } from './sql.ts';

const DAY = 'CHAR(10) CHARACTER SET ascii COLLATE ascii_bin NOT NULL';
const TIME = 'CHAR(5) CHARACTER SET ascii COLLATE ascii_bin NOT NULL';

const ofSeason = (table: string): string =>
  `CONSTRAINT ${table}_season FOREIGN KEY (seasonPk) REFERENCES seasons (pk) ON DELETE CASCADE`;

const ofCustomer = (table: string): string =>
  `CONSTRAINT ${table}_customer FOREIGN KEY (customerPk) REFERENCES customers (pk) ON DELETE CASCADE`;

export const seasons = [
  createTable(
    'seasons',
    `
    ${PK},
    id ${ID} NOT NULL,
    ${TENANT},
    name VARCHAR(200) NOT NULL,
    firstDay ${DAY},
    lastDay ${DAY},
    applyUntil ${DAY},
    bookableIds MEDIUMTEXT NOT NULL,
    ranks TEXT NOT NULL,
    hours MEDIUMTEXT NOT NULL,
    stepMinutes INT NOT NULL,
    skipsPublicHolidays BOOLEAN NOT NULL,
    skipsHolidayPeriods BOOLEAN NOT NULL,
    appealText TEXT NOT NULL,
    lot ${ID} NOT NULL,
    publishedAt BIGINT NULL,
    revision INT NOT NULL,
    lockCount BIGINT NOT NULL,
    timeCreated BIGINT NOT NULL,
    version INT NOT NULL,
    UNIQUE byId (id),
    INDEX byPublication (tenantId, publishedAt),
    CONSTRAINT seasons_tenant ${OF_TENANT}`,
  ),
  createTable(
    'season_wishes',
    `
    ${PK},
    id ${ID} NOT NULL,
    ${TENANT},
    seasonPk BIGINT NOT NULL,
    customerPk BIGINT NOT NULL,
    groupName VARCHAR(200) NOT NULL,
    rankNumber INT NOT NULL,
    minutes INT NOT NULL,
    timesPerWeek INT NOT NULL,
    options MEDIUMTEXT NOT NULL,
    bans TEXT NOT NULL,
    isCutByHand BOOLEAN NOT NULL,
    timeCreated BIGINT NOT NULL,
    version INT NOT NULL,
    UNIQUE byId (id),
    ${ofSeason('season_wishes')},
    ${ofCustomer('season_wishes')}`,
  ),
  createTable(
    'season_times',
    `
    ${PK},
    ${TENANT},
    seasonPk BIGINT NOT NULL,
    wishId ${ID} NOT NULL,
    bookableId ${ID} NOT NULL,
    weekday TINYINT NOT NULL,
    startTime ${TIME},
    endTime ${TIME},
    isPinned BOOLEAN NOT NULL,
    isByHand BOOLEAN NOT NULL,
    UNIQUE byWish (wishId, weekday),
    ${ofSeason('season_times')},
    CONSTRAINT season_times_wish FOREIGN KEY (wishId) REFERENCES season_wishes (id) ON DELETE CASCADE`,
  ),
  createTable(
    'season_caps',
    `
    ${PK},
    ${TENANT},
    seasonPk BIGINT NOT NULL,
    customerPk BIGINT NOT NULL,
    minutes INT NOT NULL,
    UNIQUE byCustomer (seasonPk, customerPk),
    ${ofSeason('season_caps')},
    ${ofCustomer('season_caps')}`,
  ),
  createTable(
    'season_runs',
    `
    ${PK},
    ${TENANT},
    seasonPk BIGINT NOT NULL,
    state ENUM('waiting', 'running', 'stopping', 'done', 'failed') NOT NULL,
    actorPk BIGINT NULL,
    limitSeconds INT NOT NULL,
    timeStarted BIGINT NOT NULL,
    timeSeen BIGINT NOT NULL,
    progress TEXT NULL,
    revision INT NULL,
    INDEX byState (state),
    ${ofSeason('season_runs')}`,
  ),
  createTable(
    'season_records',
    `
    ${PK},
    ${TENANT},
    seasonPk BIGINT NOT NULL,
    kind VARCHAR(20) NOT NULL,
    actorPk BIGINT NULL,
    details MEDIUMTEXT NOT NULL,
    snapshot LONGTEXT NULL,
    isUndone BOOLEAN NOT NULL,
    time BIGINT NOT NULL,
    ${ofSeason('season_records')}`,
  ),
];
