import { createTable, ID } from './sql.ts';

export const pausesAndFeeds = [
  createTable(
    'mail_pauses',
    `
    accountKey ${ID} NOT NULL PRIMARY KEY,
    cause TEXT NOT NULL,
    retryAt BIGINT NOT NULL`,
  ),
  `ALTER TABLE calendar_feeds
    ADD COLUMN makerPk BIGINT NULL,
    ADD CONSTRAINT feedMaker FOREIGN KEY (makerPk) REFERENCES users (pk) ON DELETE SET NULL`,
  // The history entry of a feed is written right after it, in the same transaction.
  `UPDATE calendar_feeds SET makerPk = (
    SELECT actorPk FROM history
    WHERE history.tenantId = calendar_feeds.tenantId
      AND action = IF(calendar_feeds.bookableId IS NULL, 'customer.feedCreated', 'bookable.feedCreated')
      AND time BETWEEN calendar_feeds.timeCreated AND calendar_feeds.timeCreated + 60000
    ORDER BY time, history.pk LIMIT 1)
  WHERE makerPk IS NULL`,
];
