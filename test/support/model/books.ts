/** Reads the ledger straight from the database. It imports nothing, so that it shares no mistake with the product. */

const TABLES = {
  customers: 'pk, mergedIntoPk, isErased FROM customers',
  bookings:
    'pk, id, customerPk, state, timeBegin, timeEnd, priceCents, paidCents, forgivenCents, cancellationFeeCents FROM bookings',
  items: 'bookingPk, bookableId, grossCents, taxRate, fees FROM booking_items',
  sources: '* FROM charge_sources',
  charges: '* FROM charges',
  payments: '* FROM payments',
  allocations: '* FROM allocations',
  documents: 'pk, number, kind, book, customerPk, paymentPk, dueDate, grossCents, taxCents FROM documents',
  lines: '* FROM document_lines',
  handed: 'chargePk FROM handover_entries',
  openItems: '* FROM open_items',
  uses: 'bookingPk, customerPk, budgetAccount, incomeCents FROM booking_uses',
};

export const sum = (rows, field = 'cents') => rows.reduce((total, row) => total + row[field], 0);

export function groupBy(rows, findKey) {
  const groups = new Map();
  for (const row of rows) {
    const key = findKey(row);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key).push(row);
  }
  return groups;
}

/** Answers a function from a value of the field to the rows that have it. */
export function indexBy(rows, field) {
  const groups = groupBy(rows, (row) => row[field]);
  return (value) => groups.get(value) ?? [];
}

export const nameAccount = ({ budgetAccount, costCentre, taxRate }) =>
  `${budgetAccount}/${costCentre}/${Number(taxRate)}`;

/** Written off, waived or released: no money stands behind it. */
export const isRelief = ({ kind }) => ['writeOff', 'waiver', 'release'].includes(kind);

/** Gives each row the rows that it points to, and works out from the entries what the product keeps as copies. */
function link({ sources, charges, payments, allocations }) {
  const [source, charge, payment] = [sources, charges, payments].map((rows) => indexBy(rows, 'pk'));
  for (const row of allocations)
    Object.assign(row, {
      source: source(row.sourcePk)[0],
      charge: charge(row.chargePk)[0],
      payment: payment(row.paymentPk)[0],
    });
  const nameUse = (row) =>
    [row.paymentPk, row.sourcePk, row.usedAs, row.chargePk, row.returnPk, nameAccount(row)].join();
  // A fund is the money of one payment that has one use now.
  const funds = [...groupBy(allocations, nameUse).values()]
    .map((rows) => ({ ...rows[0], cents: sum(rows) }))
    .filter(({ cents }) => cents !== 0);

  const [reversals, fundsOfCharge] = [indexBy(charges, 'reversesPk'), indexBy(funds, 'chargePk')];
  for (const row of charges) {
    row.source = source(row.sourcePk)[0];
    row.reversed = charge(row.reversesPk)[0];
    row.reversals = reversals(row.pk);
    row.stands = row.reversesPk === null && row.reversals.length === 0;
    row.settling = fundsOfCharge(row.pk).filter(({ usedAs }) => usedAs === 'settles');
    row.open = (row.stands ? row.grossCents : 0) - sum(row.settling);
  }
  const [chargesOfSource, fundsOfSource] = [indexBy(charges, 'sourcePk'), indexBy(funds, 'sourcePk')];
  for (const row of sources) {
    row.charges = chargesOfSource(row.pk);
    row.credit = fundsOfSource(row.pk).filter(({ usedAs }) => usedAs === 'held' || usedAs === 'freed');
    row.spare = Math.max(0, sum(row.credit) - row.expectedCents);
  }
  return funds;
}

/** One tenant's books, through a connection of mysql2's promise API. Nothing may be writing meanwhile. */
export async function readBooks(connection, tenantId) {
  const books = {};
  for (const [name, selection] of Object.entries(TABLES))
    [books[name]] = await connection.query(`SELECT ${selection} WHERE tenantId = ?`, [tenantId]);
  return { ...books, funds: link(books) };
}
