import { findBlindRules } from '#test/support/model/spoiling.ts';
import { findBreaches } from './checker.ts';

const COPIED = 'tenantId, bookableId, amount, timeBegin, timeEnd, name, mail, dueAt, timeMailed, timeCreated';

/** For each kind of breach, a statement that causes it. */
const SPOILERS = {
  lost: "UPDATE bookings SET id = 'XXXX-XXXX' WHERE version > 1 ORDER BY pk LIMIT 1",
  doubled: "UPDATE bookings SET mail = 'gast0@post.example' ORDER BY pk LIMIT 2",
  money: 'UPDATE allocations SET cents = cents + 1 LIMIT 1',
  balance: "UPDATE charges SET grossCents = grossCents + 1 WHERE kind = 'extra'",
  capacity: 'UPDATE bookings SET timeEnd = timeEnd + 7 * 86400000',
  coupon: `UPDATE bookings SET coupon = '{"id":"FEST0"}'`,
  gap: 'UPDATE documents SET sequence = 90000 WHERE sequence = 2',
  document: "UPDATE documents SET grossCents = grossCents + 1 WHERE kind = 'invoice' LIMIT 1",
  mail: "UPDATE bookings SET mail = 'niemand@post.example' WHERE state = 'confirmed' LIMIT 1",
  ticket: "UPDATE tickets SET state = 'cancelled' WHERE state = 'valid' LIMIT 1",
  door: 'DELETE FROM check_ins LIMIT 1',
  entry: 'DELETE FROM waiting_entries',
  unoffered: "UPDATE bookings SET state = 'cancelled'",
  order: `INSERT INTO waiting_entries (id, offeredUntil, place, ${COPIED})
    SELECT 'later', 1, place + 1, ${COPIED} FROM waiting_entries WHERE offeredUntil IS NULL LIMIT 1`,
};

/** Spoils the data in each way, within a transaction that is rolled back. Answers the kinds and rules that the checker missed. */
export async function blindSpots(connection, journal) {
  const missed = [];
  for (const [kind, sql] of Object.entries(SPOILERS)) {
    await connection.beginTransaction();
    await connection.query(sql);
    const breaches = await findBreaches(connection, journal);
    await connection.rollback();
    const found = breaches.find((breach) => breach.startsWith(`${kind}:`));
    console.log(`  spoilt on purpose: ${found ?? `${kind}, NOT FOUND`}`);
    if (!found) missed.push(kind);
  }
  return [...missed, ...(await findBlindRules(connection, journal.params.tenantId))];
}
