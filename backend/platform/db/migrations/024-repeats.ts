import { createTable, ID } from './sql.ts';

export const repeats = [
  createTable(
    'request_keys',
    `
    keyHash ${ID} NOT NULL PRIMARY KEY,
    requestHash ${ID} NOT NULL,
    ofTenant ${ID} NULL,
    userPk BIGINT NULL,
    sessionHash ${ID} NULL,
    state ENUM('running', 'answered', 'spent') NOT NULL,
    answer LONGTEXT NULL,
    dueAt BIGINT NOT NULL,
    INDEX byDue (state, dueAt)`,
  ),
  // A run that broke off after the DROP below needs the table again.
  createTable('checkout_keys', `tenantId ${ID}, keyHash ${ID}, bookingPk BIGINT`),
  // The keys of the last 30 days still keep a repeat from booking twice. They have no answer to give.
  `INSERT INTO request_keys (keyHash, requestHash, ofTenant, state, dueAt)
    SELECT SHA2(CONCAT(method, ' /api/', old.tenantId, path, ' ', old.keyHash), 256), '', old.tenantId, 'spent', timeCreated + 2592000000
    FROM checkout_keys AS old
    JOIN bookings ON bookings.pk = old.bookingPk
    JOIN (SELECT 'POST' AS method, '/checkout' AS path UNION SELECT 'PUT', '/bookings') AS routes
    WHERE timeCreated + 2592000000 > UNIX_TIMESTAMP() * 1000
    ON DUPLICATE KEY UPDATE requestHash = ''`,
  'DROP TABLE checkout_keys',
];
