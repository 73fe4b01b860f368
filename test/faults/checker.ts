/**
 * Holds the database and the mailbox against what the load was promised. It imports nothing of the product, so that it
 * shares no mistake with it, and counts capacity from the bookings instead of trusting the occupancy table.
 */

import { readBooks, sum } from '#test/support/model/books.ts';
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

function* wrongMoney({ bookings, books }, { earlierBooks }) {
  for (const breach of findLedgerBreaches(books, earlierBooks)) yield `money: ${breach}`;
  for (const { id, paidCents, priceCents } of bookings) {
    if (![0, priceCents].includes(paidCents)) yield `money: ${id} costs ${priceCents}, and is paid ${paidCents}`;
  }
}

function* wrongBalances({ customers, books }, { clubs }) {
  for (const { mail, owedCents, refusal } of clubs) {
    const found = customers.filter((customer) => customer.mail === mail);
    const isOwn = ({ customerPk }) => customerPk === found[0]?.pk;
    const balance = sum(books.charges.filter(isOwn), 'grossCents') - sum(books.payments.filter(isOwn));
    if (refusal) yield `refused: ${refusal}`;
    else if (found.length > 1) yield `doubled: ${mail} is ${found.length} customers`;
    else if (balance !== owedCents) yield `balance: ${mail} owes ${balance}, not ${owedCents}`;
  }
}

const withOffers = (rows, offers) =>
  rows.map((row) => ({ ...row, offer: offers.find(({ id }) => id === row.bookableId) }));

/** What is offered from the waiting list takes its room just as a booking does. */
const listUses = ({ bookings, entries }, offers) =>
  withOffers([...bookings.filter(isLive), ...entries.filter(({ offeredUntil }) => offeredUntil !== null)], offers);

function isOverbooked(uses, offer, time) {
  const present = uses.filter((other) => offer.isStock || (other.timeBegin <= time && time < other.timeEnd));
  const meeting = present.filter((other) => other.offer.covers.some((part) => offer.covers.includes(part)));
  const used = sum(meeting, 'amount');
  return meeting.some((other) => other.offer !== offer) || used > offer.amount;
}

function* overbookings(data, { offers }) {
  const uses = listUses(data, offers);
  // The load at any moment is at its highest where some use begins.
  for (const { id, offer, timeBegin } of uses)
    if (isOverbooked(uses, offer, timeBegin)) yield `capacity: ${id}, ${offer.title}`;
}

function* wrongEntries({ entries }, { visits, mails }) {
  for (const { mail, entryId, hasLeftList, isTurnedAway } of visits.filter((visit) => visit.entryId)) {
    const own = entries.filter((entry) => entry.mail === mail).map(({ id }) => id);
    if (own.join() !== (hasLeftList ? '' : entryId)) yield `entry: ${mail} is on the list ${own.length} times`;
    if (isTurnedAway) yield `entry: ${mail} could not book what was held for them`;
  }
  for (const { mail } of entries.filter(({ offeredUntil }) => offeredUntil !== null))
    if (!mails.some(({ to, subject }) => to === mail && subject.includes('frei geworden')))
      yield `mail: ${mail} has an offer, unannounced`;
}

/** Nobody waits for what is free, or behind someone who joined later for the same. */
function* passedOver(data, { offers }) {
  const uses = listUses(data, offers);
  for (const entry of withOffers(data.entries, offers).filter(({ offeredUntil }) => offeredUntil === null)) {
    const { mail, offer, timeBegin, timeEnd, place } = entry;
    const starts = uses.map((use) => use.timeBegin).filter((time) => timeBegin < time && time < timeEnd);
    if (![timeBegin, ...starts].some((time) => isOverbooked([...uses, entry], offer, time)))
      yield `unoffered: ${mail} waits for ${offer.title}, which is free`;
    const isAlike = (use) => use.offer === offer && use.timeBegin === timeBegin && use.timeEnd === timeEnd;
    if (uses.some((use) => isAlike(use) && use.place > place)) yield `order: ${mail} was passed over`;
  }
}

function* wrongTickets({ bookings, tickets }) {
  for (const booking of bookings.filter(({ eventId }) => eventId !== null)) {
    const valid = tickets.filter(({ bookingPk, state }) => bookingPk === booking.pk && state === 'valid').length;
    const due = booking.state === 'confirmed' ? booking.amount : 0;
    if (valid !== due) yield `ticket: ${booking.id} has ${valid} valid ones, not ${due}`;
  }
}

/** Exactly one door has let a valid ticket in, none a void one, and the tables say the same. */
function* wrongCheckIns({ tickets, checkIns }, { visits }) {
  for (const { code, isVoid, admitted } of visits.flatMap(({ rush }) => rush ?? [])) {
    const ticket = tickets.find((candidate) => candidate.code === code);
    const due = isVoid ? 0 : 1;
    const stored = [checkIns.filter(({ ticketPk }) => ticketPk === ticket?.pk).length, ticket?.timeCheckedIn ? 1 : 0];
    if (admitted !== due) yield `door: ${code} was let in ${admitted} times, not ${due}`;
    if (stored.some((count) => count !== due)) yield `door: ${code} is stored as let in ${stored.join(' and ')} times`;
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
      sum(
        documents.filter((it) => it.bookingId === id && it.book === book),
        'grossCents',
      );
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
    bookings: await rowsOf(
      'SELECT b.*, bookableId, eventId, amount FROM bookings b JOIN booking_items ON bookingPk = pk',
    ),
    customers: await rowsOf('SELECT pk, mail FROM customers'),
    entries: await rowsOf('SELECT * FROM waiting_entries'),
    tickets: await rowsOf('SELECT * FROM tickets'),
    checkIns: await rowsOf('SELECT * FROM check_ins'),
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
  const checks = [
    brokenPromises,
    wrongMoney,
    wrongBalances,
    overbookings,
    overdrawnCoupons,
    wrongDocuments,
    missingMails,
    wrongEntries,
    passedOver,
    wrongTickets,
    wrongCheckIns,
  ];
  return checks.flatMap((check) => [...check(data, journal)]);
}
