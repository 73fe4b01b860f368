/**
 * Holds the database and the mailbox against what the load was promised. It imports nothing of the product, so that it
 * shares no mistake with it, and counts capacity from the bookings instead of trusting the occupancy table.
 */

import { readBooks } from '#test/support/model/books.ts';
import { findLedgerBreaches } from '#test/support/model/rules.ts';

const isLive = ({ state }) => state === 'requested' || state === 'confirmed';

function* brokenPromises({ bookings }, { visits }) {
  for (const { mail, id, timeBegin, isRejected, isPaid } of visits) {
    const found = bookings.filter((booking) => booking.mail === mail);
    if (found.length > 1) yield `doubled: ${mail} has ${found.length} bookings`;
    if (!id) continue;
    const booking = found.find((candidate) => candidate.id === id);
    if (!booking) yield `lost: booking ${id}`;
    else if (timeBegin && booking.timeBegin !== timeBegin) yield `lost: the move of ${id}`;
    else if (isRejected && isLive(booking)) yield `lost: the cancellation of ${id}`;
    else if (isPaid && booking.paidCents === 0) yield `lost: the payment of ${id}`;
  }
}

function* wrongMoney({ bookings, books }) {
  for (const breach of findLedgerBreaches(books)) yield `money: ${breach}`;
  for (const { id, paidCents, priceCents } of bookings) {
    if (![0, priceCents].includes(paidCents)) yield `money: ${id} costs ${priceCents}, and is paid ${paidCents}`;
  }
}

function* overbookings({ bookings }, { offers }) {
  const live = bookings.filter(isLive).map((it) => ({ ...it, offer: offers.find(({ id }) => id === it.bookableId) }));
  for (const { id, offer, timeBegin } of live) {
    // The load at any moment is at its highest where some booking begins.
    const present = live.filter(
      (other) => offer.isStock || (other.timeBegin <= timeBegin && timeBegin < other.timeEnd),
    );
    const meeting = present.filter((other) => other.offer.covers.some((part) => offer.covers.includes(part)));
    const used = meeting.reduce((sum, { amount }) => sum + amount, 0);
    if (meeting.some((other) => other.offer !== offer) || used > offer.amount) yield `capacity: ${id}, ${offer.title}`;
  }
}

function* overdrawnCoupons({ bookings }, { coupons }) {
  for (const { id, maxAmount } of coupons) {
    const uses = bookings.filter((it) => isLive(it) && JSON.parse(it.coupon)?.id === id).length;
    if (uses > maxAmount) yield `coupon: ${id} is used ${uses} times`;
  }
}

function* wrongDocuments({ bookings, documents }) {
  const last = new Map();
  for (const { kind, year, sequence, number } of documents) {
    if (sequence !== (last.get(kind + year) ?? 0) + 1 || Number(number.slice(-5)) !== sequence) yield `gap: ${number}`;
    last.set(kind + year, sequence);
  }
  for (const { id, state, paymentProvider, priceCents, paidCents } of bookings) {
    const sumOf = (book) =>
      documents.filter((it) => it.bookingId === id && it.book === book).reduce((sum, it) => sum + it.grossCents, 0);
    const due = state === 'confirmed' && paymentProvider === 'invoice' ? priceCents : 0;
    if (sumOf('invoice') !== due) yield `document: ${id} is invoiced at ${sumOf('invoice')}, not ${due}`;
    if (state === 'confirmed' && sumOf('receipt') !== paidCents) yield `document: ${id} lacks its receipt`;
  }
}

function* missingMails({ bookings, documents }, { mails }) {
  const WORDS = { confirmed: 'bestätigt', cancelled: 'storniert', declined: 'abgelehnt' };
  // A booking that still waits for its payment has nothing to hear yet.
  for (const { id, mail, state } of bookings.filter((booking) => booking.state !== 'requested')) {
    const isTold = mails.some(
      ({ to, subject }) => to === mail && subject.includes(id) && subject.includes(WORDS[state]),
    );
    if (!isTold) yield `mail: ${id} is ${state}, unannounced`;
  }
  for (const { number } of documents) {
    if (!mails.some(({ files }) => files.some((name) => name.includes(number)))) yield `mail: ${number} was never sent`;
  }
}

async function readData(connection, { tenantId }) {
  const rowsOf = async (sql) => (await connection.query(sql))[0];
  return {
    bookings: await rowsOf('SELECT b.*, bookableId, amount FROM bookings b JOIN booking_items ON bookingPk = pk'),
    books: await readBooks(connection, tenantId),
    documents: await rowsOf(`
      SELECT kind, book, year, sequence, number, grossCents,
        (SELECT MIN(bookingId) FROM document_lines WHERE documentPk = documents.pk) AS bookingId
      FROM documents ORDER BY kind, year, sequence`),
  };
}

/** One line for each breach, beginning with its kind. */
export async function findBreaches(connection, journal) {
  const data = await readData(connection, journal.params);
  const checks = [brokenPromises, wrongMoney, overbookings, overdrawnCoupons, wrongDocuments, missingMails];
  return checks.flatMap((check) => [...check(data, journal)]);
}
