/**
 * Turns what bookings, payments and documents held into charges and allocations. It takes a batch at a time, each in a
 * transaction, and after an interruption goes on behind the last one that was stored.
 */

import type { Knex } from 'knex';
import { convertBookings } from './bookings.ts';
import { collectOpenItems } from './open-items.ts';

const KEYS_PER_BATCH = 20_000;

/** Runs a statement for one range of keys after the other. Each gives the same result when it is run again. */
const forRanges =
  (table: string, statement: string) =>
  async (session: Knex): Promise<void> => {
    let last = 0;
    for (;;) {
      const pks = (await session(table)
        .where('pk', '>', last)
        .orderBy('pk')
        .limit(KEYS_PER_BATCH)
        .pluck('pk')) as number[];
      if (pks.length === 0) return;
      await session.raw(statement, { first: last + 1, last: (last = pks.at(-1) ?? 0) });
    }
  };

const readLetter = (path: string): string => `JSON_UNQUOTE(JSON_EXTRACT(content, '$.${path}'))`;

export const ledgerEntries = [
  `UPDATE roles SET grants = JSON_SET(grants, '$.manageFinances', JSON_EXTRACT(grants, '$.manageBookings'))`,

  ...['customers', 'bookings'].map(
    (table) => `UPDATE ${table} SET isErased = TRUE WHERE name = 'Anonymisiert' AND mail = '' AND internalNote = ''`,
  ),
  // A merged duplicate was deleted, and only a key led from its number to the customer that remained.
  `INSERT IGNORE INTO customers (pk, tenantId, name, company, mail, phone, street, zipCode, location, billing, timeCreated,
      version, isListed, mergedIntoPk, isErased)
    SELECT CAST(SUBSTRING(lookupKey, 8) AS UNSIGNED), tenantId, '', '', '', '', '', '', '', 'onRelease', 0, 1, FALSE, customerPk, TRUE
    FROM customer_keys WHERE lookupKey LIKE 'merged:%'`,
  `DELETE FROM customer_keys WHERE lookupKey LIKE 'merged:%'`,

  forRanges(
    'documents',
    `UPDATE documents SET refersTo = ${readLetter('refersTo.number')}, customerPk = (
      SELECT COALESCE(mergedIntoPk, customers.pk) FROM customers
      WHERE customers.pk = CAST(SUBSTRING(${readLetter('recipient.customerId')}, 3) AS SIGNED))
    WHERE pk BETWEEN :first AND :last`,
  ),
  forRanges(
    'document_lines',
    `UPDATE document_lines JOIN documents ON documents.pk = documentPk SET isCancelled = TRUE
    WHERE document_lines.pk BETWEEN :first AND :last AND standsAs IS NULL AND kind <> 'cancellation'`,
  ),
  // The payer is the one whom the export has named so far: the customer of the payment's first booking.
  forRanges(
    'payments',
    `UPDATE payments
      JOIN (SELECT paymentPk, MIN(bookingPk) AS bookingPk FROM payment_shares WHERE paymentPk BETWEEN :first AND :last GROUP BY paymentPk)
        AS first ON first.paymentPk = payments.pk
      JOIN bookings ON bookings.pk = first.bookingPk
    SET payments.customerPk = bookings.customerPk, payerName = IF(company = '', name, company),
      kind = IF(cents < 0, 'refund', 'payment')`,
  ),
  `UPDATE payments JOIN (
      SELECT MIN(payments.pk) AS pk, online_payments.id FROM payments JOIN online_payments
        ON online_payments.id = SUBSTRING_INDEX(payments.reference, ' ', -1) COLLATE utf8mb4_bin
        AND online_payments.tenantId = payments.tenantId AND state = 'done'
      GROUP BY online_payments.id) AS online USING (pk)
    SET outsideId = online.id`,
  convertBookings,
  collectOpenItems,
  `REPLACE INTO open_item_sums (tenantId, kind, dueDate, slice, count, cents)
    SELECT tenantId, kind, COALESCE(dueDate, '') AS day, customerPk % 16 AS slice, COUNT(*), SUM(cents)
    FROM open_items GROUP BY tenantId, kind, day, slice`,
  // What fell due during a pause now waits in the ledger. Its job has only to name the sources.
  async (session: Knex): Promise<void> => {
    const jobs = await session<{ pk: number; payload: string }>('outbox')
      .where('kind', 'documents')
      .whereNot('state', 'done');
    for (const { pk, payload } of jobs.filter((job) => !job.payload.startsWith('{"sourcePks"'))) {
      const ids = Object.keys(JSON.parse(payload) as object);
      const sourcePks = await session('charge_sources').whereIn('sourceKey', ids).pluck('pk');
      await session('outbox')
        .where({ pk })
        .update({ payload: JSON.stringify({ sourcePks }) });
    }
  },
];
