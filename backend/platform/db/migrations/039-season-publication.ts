import { BINARY, createTable, ID, OF_TENANT, PK, TENANT } from './sql.ts';

const DAY = 'CHAR(10) CHARACTER SET ascii COLLATE ascii_bin';
const TIME = 'CHAR(5) CHARACTER SET ascii COLLATE ascii_bin NOT NULL';
const SLOT = `bookableId ${ID} NOT NULL, weekday TINYINT NOT NULL, startTime ${TIME}, endTime ${TIME}`;

const belongsTo = (table: string, column: string, parent: string): string =>
  `CONSTRAINT ${table}_${column} FOREIGN KEY (${column}) REFERENCES ${parent} ON DELETE CASCADE`;

export const seasonPublication = [
  createTable(
    'reserved_hours',
    `
    id ${ID} NOT NULL PRIMARY KEY,
    ${TENANT},
    terms MEDIUMTEXT NOT NULL,
    CONSTRAINT reserved_hours_tenant ${OF_TENANT}`,
  ),
  createTable(
    'season_coaches',
    `
    wishId ${ID} NOT NULL PRIMARY KEY,
    ${TENANT},
    keyPk BIGINT NOT NULL,
    ${belongsTo('season_coaches', 'wishId', 'season_wishes (id)')},
    ${belongsTo('season_coaches', 'keyPk', 'customer_keys (pk)')}`,
  ),
  createTable(
    'season_publications',
    `
    seasonPk BIGINT NOT NULL PRIMARY KEY,
    ${TENANT},
    actorPk BIGINT NULL,
    record LONGTEXT NOT NULL,
    ${belongsTo('season_publications', 'seasonPk', 'seasons (pk)')}`,
  ),
  createTable(
    'season_notices',
    `
    ${PK},
    id ${ID} NOT NULL,
    ${TENANT},
    seasonPk BIGINT NOT NULL,
    customerPk BIGINT NOT NULL,
    seriesCount INT NOT NULL,
    dateCount INT NOT NULL,
    refusalCount INT NOT NULL,
    priceCents BIGINT NOT NULL,
    isMailed BOOLEAN NOT NULL,
    letter LONGTEXT NOT NULL,
    UNIQUE byId (id),
    ${belongsTo('season_notices', 'seasonPk', 'seasons (pk)')},
    ${belongsTo('season_notices', 'customerPk', 'customers (pk)')}`,
  ),
  createTable(
    'season_grants',
    `
    ${PK},
    ${TENANT},
    seasonPk BIGINT NOT NULL,
    wishId ${ID} NOT NULL,
    ${SLOT},
    seriesId CHAR(9) ${BINARY} NOT NULL,
    lastBookingPk BIGINT NULL,
    lastTimeBegin BIGINT NULL,
    givenUpFrom ${DAY} NULL,
    INDEX byLastDate (lastTimeBegin),
    ${belongsTo('season_grants', 'seasonPk', 'seasons (pk)')},
    ${belongsTo('season_grants', 'wishId', 'season_wishes (id)')}`,
  ),
  createTable(
    'season_offers',
    `
    ${PK},
    id ${ID} NOT NULL,
    ${TENANT},
    seasonPk BIGINT NOT NULL,
    grantPk BIGINT NOT NULL,
    wishId ${ID} NOT NULL,
    ${SLOT},
    firstDay ${DAY} NOT NULL,
    answerUntil ${DAY} NOT NULL,
    state ENUM('open', 'accepted', 'declined', 'lapsed') NOT NULL,
    timeCreated BIGINT NOT NULL,
    UNIQUE byId (id),
    INDEX byState (state, answerUntil),
    ${belongsTo('season_offers', 'seasonPk', 'seasons (pk)')},
    ${belongsTo('season_offers', 'grantPk', 'season_grants (pk)')},
    ${belongsTo('season_offers', 'wishId', 'season_wishes (id)')}`,
  ),
];
