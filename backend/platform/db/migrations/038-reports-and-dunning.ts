import { BINARY, createTable, ID, PK, TENANT } from './sql.ts';

const DAY = 'CHAR(10) CHARACTER SET ascii COLLATE ascii_bin';

/** Summer time begins and ends on the last Sunday of March and October, at 01:00 UTC. A server need not have zone tables. */
const CLOCK_CHANGES = Array.from({ length: 220 }, (_, index) => 1981 + index).flatMap((year) =>
  [2, 9].map((month) => Date.UTC(year, month, 31 - new Date(Date.UTC(year, month, 31)).getUTCDay(), 1)),
);

/** The minutes since 1970 on the town's wall clock. */
const wallMinutes = (instant: string): string =>
  `(${instant} DIV 60000 + 60 + 60 * (INTERVAL(${instant}, ${CLOCK_CHANGES.join()}) % 2))`;

const DIGITS = `(${Array.from({ length: 10 }, (_, digit) => `SELECT ${digit} AS n`).join(' UNION ALL ')})`;

const IS_TIMED_PLACE = `(NOT isStock AND timeEnd IS NOT NULL
  AND JSON_UNQUOTE(JSON_EXTRACT(snapshot, '$.type')) IN ('room', 'event-location'))`;

const selectItems = (
  condition: string,
): string => `(SELECT bookings.tenantId, bookingPk, position, bookableId, customerPk, amount,
    state = 'confirmed' AS isReleased, grossCents, discountCents, cancellationFeeCents, ${IS_TIMED_PLACE} AS isPlace,
    COALESCE(NULLIF(JSON_UNQUOTE(JSON_EXTRACT(fees, '$.feeGroup.id')), 'null'), feeGroupId) AS feeGroupId,
    COALESCE(
      (SELECT MIN(budgetAccount) FROM charge_sources JOIN charges ON sourcePk = charge_sources.pk
        WHERE sourceKey = bookings.id AND isStanding AND charges.kind <> 'deposit'
          AND SUBSTRING_INDEX(lineKey, ':', 1) = bookableId),
      (SELECT JSON_UNQUOTE(JSON_EXTRACT(settings, '$.budgetAccount')) COLLATE utf8mb4_unicode_ci FROM bookables WHERE id = bookableId),
      '') AS budgetAccount,
    ${wallMinutes('COALESCE(timeBegin, timeCreated)')} AS wallBegin, ${wallMinutes('COALESCE(timeEnd, timeCreated)')} AS wallEnd
  FROM bookings JOIN booking_items ON bookingPk = bookings.pk
  WHERE ${condition}) AS items`;

const INSERT = `INSERT INTO booking_uses (tenantId, day, bookingPk, position, bookableId, customerPk, feeGroupId, budgetAccount,
  fromMinute, untilMinute, minutes, returnedMinutes, returnedTimes, incomeCents, waivedCents)`;

const UNTIL = 'GREATEST(wallBegin % 1440, LEAST(1440, wallEnd - wallBegin DIV 1440 * 1440))';

const FIRST_DAYS = `${INSERT}
  SELECT tenantId, wallBegin DIV 1440, bookingPk, position, bookableId, customerPk, feeGroupId, budgetAccount,
    IF(isPlace, wallBegin % 1440, 0), IF(isPlace, ${UNTIL}, 0),
    IF(isPlace AND isReleased, amount * (${UNTIL} - wallBegin % 1440), 0),
    IF(isPlace AND NOT isReleased, amount * GREATEST(0, wallEnd - wallBegin), 0),
    isPlace AND NOT isReleased AND position = 0,
    IF(isReleased, grossCents, IF(position = 0, cancellationFeeCents, 0)), IF(isReleased, discountCents, 0)
  FROM ${selectItems("state = 'confirmed' OR (state = 'cancelled' AND cancellationCause = 'customer')")}`;

const LATER = '(wallBegin DIV 1440 + later)';

/** `count` is a table of the numbers of days that have passed since the first. */
const insertLaterDays = (condition: string, count: string): string => `${INSERT}
  SELECT tenantId, ${LATER}, bookingPk, position + 1000 * later, bookableId, customerPk, feeGroupId, budgetAccount,
    0, LEAST(1440, wallEnd - ${LATER} * 1440), amount * LEAST(1440, wallEnd - ${LATER} * 1440), 0, 0, 0, 0
  FROM ${selectItems(`state = 'confirmed' AND ${condition}`)}
  JOIN (${count}) AS days ON later > 0 AND ${LATER} * 1440 < wallEnd
  WHERE isPlace`;

/** 52 bits of a digest, which a JavaScript number holds exactly. */
const OFFER_KEY = "CAST(CONV(LEFT(SHA2(CONCAT(bookableId, ' ', budgetAccount), 256), 13), 16, 10) AS SIGNED)";

export const reportsAndDunning = [
  'ALTER TABLE booking_items ADD COLUMN regularCents BIGINT NULL',
  createTable(
    'booking_uses',
    `
    ${TENANT},
    day INT NOT NULL,
    bookingPk BIGINT NOT NULL,
    position INT NOT NULL,
    bookableId ${ID} NOT NULL,
    customerPk BIGINT NOT NULL,
    feeGroupId ${ID} NULL,
    budgetAccount VARCHAR(50) ${BINARY} NOT NULL,
    fromMinute SMALLINT NOT NULL,
    untilMinute SMALLINT NOT NULL,
    minutes BIGINT NOT NULL,
    returnedMinutes BIGINT NOT NULL,
    returnedTimes TINYINT NOT NULL,
    incomeCents BIGINT NOT NULL,
    waivedCents BIGINT NOT NULL,
    offerKey BIGINT AS (${OFFER_KEY}) STORED,
    PRIMARY KEY (tenantId, day, bookingPk, position),
    INDEX byBooking (bookingPk, position),
    CONSTRAINT booking_uses_booking FOREIGN KEY (bookingPk) REFERENCES bookings (pk) ON DELETE CASCADE`,
  ),
  // An interrupted run has left some of the rows.
  'DELETE FROM booking_uses',
  FIRST_DAYS,
  insertLaterDays('NOT isLong', 'SELECT 1 AS later UNION ALL SELECT 2'),
  insertLaterDays(
    'isLong',
    `SELECT a.n + 10 * b.n + 100 * c.n + 1000 * d.n AS later FROM ${DIGITS} a, ${DIGITS} b, ${DIGITS} c, ${DIGITS} d`,
  ),

  'ALTER TABLE charges ADD COLUMN dunnedPk BIGINT NULL',
  'ALTER TABLE charges ADD INDEX byDunned (dunnedPk)',
  createTable(
    'dunning_notices',
    `
    ${PK},
    ${TENANT},
    runId ${ID} NULL,
    documentPk BIGINT NOT NULL,
    sourcePk BIGINT NOT NULL,
    level TINYINT NOT NULL,
    title VARCHAR(60) NOT NULL,
    text TEXT NOT NULL,
    way ENUM('mail', 'letter') NOT NULL,
    openCents BIGINT NOT NULL,
    earlierFeeCents BIGINT NOT NULL,
    feeCents BIGINT NOT NULL,
    payUntil ${DAY} NOT NULL,
    timeSent BIGINT NOT NULL,
    INDEX byRun (tenantId, runId),
    CONSTRAINT dunning_notices_document FOREIGN KEY (documentPk) REFERENCES documents (pk) ON DELETE CASCADE`,
  ),
  createTable(
    'dunning_holds',
    `
    sourcePk BIGINT NOT NULL PRIMARY KEY,
    ${TENANT},
    reason VARCHAR(200) NOT NULL,
    lastDay ${DAY} NULL,
    CONSTRAINT dunning_holds_source FOREIGN KEY (sourcePk) REFERENCES charge_sources (pk) ON DELETE CASCADE`,
  ),
];
