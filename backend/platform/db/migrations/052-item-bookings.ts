import type { Knex } from 'knex';
import { forEachRangeOfItems } from './048-runs-and-words.ts';

const listBookings = (members: string): string => `COALESCE((
  SELECT GROUP_CONCAT(sourceKey ORDER BY timeUsed, source.pk) FROM ${members}
    AND source.kind IN ('booking', 'former')), '')`;

const isOfItem = (table: string): string =>
  `${table}.customerPk = open_items.customerPk AND ${table}.itemKey = SUBSTRING(open_items.id, LOCATE(':', open_items.id) + 1)`;

const OF_CLAIM = `charges FORCE INDEX (byItem) STRAIGHT_JOIN charge_sources AS source ON source.pk = sourcePk WHERE ${isOfItem('charges')}`;
const OF_CREDIT = `charge_sources AS source WHERE creditCents > 0 AND ${isOfItem('source')}`;

const COPY_BOOKINGS = `UPDATE open_items SET bookingIds = IF(kind = 'refund', ${listBookings(OF_CREDIT)}, ${listBookings(OF_CLAIM)})
  WHERE id > :after AND id <= :last`;

export const itemBookings = [
  'ALTER TABLE open_items ADD COLUMN bookingIds MEDIUMTEXT CHARACTER SET ascii COLLATE ascii_bin NOT NULL',
  (session: Knex): Promise<void> => forEachRangeOfItems(session, [COPY_BOOKINGS]),
];
