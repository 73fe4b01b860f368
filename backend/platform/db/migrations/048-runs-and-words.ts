import type { Knex } from 'knex';
import { selectRows } from '../raw.ts';
import { createTable, OF_TENANT, PK, TENANT } from './sql.ts';

const ITEMS_PER_STATEMENT = 5000;

const ADD_NUMBERS = `INSERT IGNORE INTO open_item_words (tenantId, word, itemId)
  SELECT tenantId, LEFT(CONCAT('#', LOWER(number)), 32), id FROM open_items WHERE id > :after AND id <= :last AND number IS NOT NULL`;

const COPY_ITEMS = `UPDATE (
    SELECT itemId, LEFT(GROUP_CONCAT(' ', word ORDER BY word SEPARATOR ''), 1400) AS text
    FROM open_item_words WHERE itemId > :after AND itemId <= :last GROUP BY itemId
  ) AS joined
  STRAIGHT_JOIN open_items AS item ON item.id = joined.itemId
  STRAIGHT_JOIN open_item_words AS own ON own.itemId = joined.itemId
  SET own.kind = item.kind, own.dueDate = item.dueDate, own.timeSince = item.timeSince, own.firstPk = item.firstPk,
    own.words = text, own.place = LOCATE(CONCAT(' ', word, ' ') COLLATE utf8mb4_bin, CONCAT(text, ' ') COLLATE utf8mb4_bin) - 1`;

/** Runs statements with `:after` and `:last` over all open items. */
export async function forEachRangeOfItems(session: Knex, statements: readonly string[]): Promise<void> {
  const findLast = async (after: string): Promise<string | null | undefined> => {
    const sql = 'SELECT MAX(id) AS id FROM (SELECT id FROM open_items WHERE id > ? ORDER BY id LIMIT ?) AS next';
    return (await selectRows<{ id: string | null }>(session, sql, [after, ITEMS_PER_STATEMENT]))[0]?.id;
  };
  for (let after = '', last = await findLast(after); last; after = last, last = await findLast(after))
    for (const sql of statements) await session.raw(sql, { after, last });
}

export const collectiveRuns = [
  createTable(
    'collective_runs',
    `
    ${PK},
    ${TENANT},
    customerCount INT NOT NULL,
    customersDone INT NOT NULL,
    timeAdvanced BIGINT NOT NULL,
    ${OF_TENANT}`,
  ),
];

/** No query reads it since there are open items, and every payment had to renew it. */
export const withoutBalanceIndex = ['ALTER TABLE bookings DROP INDEX byBalance'];

export const itemWords = [
  `ALTER TABLE open_item_words
    ADD COLUMN kind ENUM('due', 'unbilled', 'refund') NOT NULL DEFAULT 'due',
    ADD COLUMN dueDate CHAR(10) CHARACTER SET ascii COLLATE ascii_bin NULL,
    ADD COLUMN timeSince BIGINT NOT NULL DEFAULT 0,
    ADD COLUMN firstPk BIGINT NOT NULL DEFAULT 0,
    ADD COLUMN words VARCHAR(1400) NOT NULL DEFAULT '',
    ADD COLUMN place SMALLINT NOT NULL DEFAULT 0`,
  (session: Knex): Promise<void> => forEachRangeOfItems(session, [ADD_NUMBERS, COPY_ITEMS]),
  // A word whose place is unknown lies past the end of an overlong text.
  'DELETE FROM open_item_words WHERE place < 0',
  'ALTER TABLE open_items DROP INDEX byNumber',
];
