/** The three CSV exports must agree with each other, with the books, and with what they said before. */

import { parse } from 'csv-parse/sync';
import { groupBy, indexBy, isRelief, nameAccount, sum } from './books.ts';

const readNumber = (text) => Number(text.replace(/[^\d,-]/g, '').replace(',', '.'));
const readCents = (text) => Math.round(readNumber(text) * 100);

const readAccount = (row) =>
  nameAccount({
    budgetAccount: row.Haushaltsstelle,
    costCentre: row.Kostenstelle,
    taxRate: readNumber(row.Steuersatz),
  });

export async function readExports(office) {
  const read = async (name) => parse(await office.readExport(name), { bom: true, delimiter: ';', columns: true });
  // One by one, since the server limits how many exports a user runs at once.
  const [payments, documents, budget] = [
    await read('payments'),
    await read('documents'),
    await read('budget-accounts'),
  ];
  const readBudget = (column) => budget.map((row) => ({ account: readAccount(row), cents: readCents(row[column]) }));
  const readBook = (book) =>
    documents
      .filter(({ Buch }) => Buch === book)
      .map((row) => ({ number: row.Belegnummer, account: readAccount(row), cents: readCents(row.Brutto) }));
  return {
    payments: payments.map((row) => ({ time: row['Erfasst am'], name: row.Name, cents: readCents(row.Betrag) })),
    invoices: readBook('Berechnet'),
    receipts: readBook('Gezahlt'),
    charged: readBudget('Berechnet brutto'),
    paid: readBudget('Gezahlt brutto'),
  };
}

const sumByAccount = (rows) =>
  [...groupBy(rows, ({ account }) => account)]
    .filter(([, ofAccount]) => sum(ofAccount) !== 0)
    .map(([account, ofAccount]) => `${account} ${sum(ofAccount)}`)
    .sort()
    .join(', ');

/** Where the money lies now, less what imports have brought along from the books of another program. */
function locateMoney({ funds, payments, allocations }) {
  const shares = indexBy(allocations, 'sharePk');
  const present = funds.filter(({ usedAs, payment }) => usedAs !== 'returned' && !isRelief(payment));
  const imported = payments
    .filter(({ timeRecorded }) => timeRecorded === null)
    .flatMap(({ pk, cents }) => shares(pk).map((share) => ({ ...share, cents: -Math.sign(cents) * share.cents })));
  return [...present, ...imported].map((row) => ({ account: nameAccount(row), cents: row.cents }));
}

/** `cashCents` is all that has come in, less what went back. */
export function* findExportBreaches(now, earlier, books, cashCents) {
  for (const name of ['payments', 'receipts', 'paid'])
    if (sum(now[name]) !== cashCents) yield `exports: ${name} add up to ${sum(now[name])}, not ${cashCents}`;

  const billed = books.charges
    .filter(({ stands, documentPk }) => stands && documentPk !== null)
    .map((charge) => ({ account: nameAccount(charge), cents: charge.grossCents }));
  for (const [name, wanted] of Object.entries({ invoices: billed, charged: billed, paid: locateMoney(books) }))
    if (sumByAccount(now[name]) !== sumByAccount(wanted))
      yield `exports: ${name} has [${sumByAccount(now[name])}], not [${sumByAccount(wanted)}]`;

  for (const name of ['payments', 'invoices', 'receipts']) {
    const left = [...now[name]];
    for (const row of earlier[name]) {
      const isLike = (other) =>
        Object.keys(row).every((key) => other[key] === row[key] || other[key] === 'Anonymisiert');
      const exact = left.findIndex((other) => isLike(other) && other.name === row.name);
      const index = exact === -1 ? left.findIndex(isLike) : exact;
      if (index === -1) yield `exports: ${name} no longer has ${JSON.stringify(row)}`;
      else left.splice(index, 1);
    }
  }
}
