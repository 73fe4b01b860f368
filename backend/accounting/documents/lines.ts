/** From bookings to the lines of a document. */

import { isDeepStrictEqual } from 'node:util';
import { group as groupBy } from 'd3-array';
import { pick, uniq } from 'es-toolkit';
import { priceCentsOf, type BookingRecord } from '#backend/booking/records/record.ts';
import { defined } from '#common/defined.ts';
import { formatDate, formatPeriod } from '#common/domain/format.ts';
import { spread, type Cents } from '#common/domain/money.ts';
import { totalsOf, withTotal, type PriceLine } from '#common/domain/pricing.ts';
import { grossOf, taxSumsOf, type Line } from './letter.ts';

/** By the id of the bookable. */
export type Accounts = Pick<ReadonlyMap<string, Pick<Line, 'budgetAccount' | 'costCentre'>>, 'get'>;

const INSTALMENT = ' (Teilzahlung)';

export const itemTitleOf = ({ title }: Line): string =>
  title.endsWith(INSTALMENT) ? title.slice(0, -INSTALMENT.length) : title;

/** Shares each rate's tax out among its lines, so that they add up to the tax of the booking. */
function taxesOf(prices: readonly PriceLine[]): Cents[] {
  const taxes = prices.map(() => 0);
  for (const { rate, taxCents } of totalsOf(prices).taxes) {
    const positions = [...prices.keys()].filter((position) => prices[position]?.taxRate === rate);
    const shares = spread(
      taxCents,
      positions.map((position) => defined(prices[position]).grossCents),
    );
    positions.forEach((position, index) => (taxes[position] = defined(shares[index])));
  }
  return taxes;
}

/** A line for each item; with `cents`, for that part of the price. */
export function linesOf(accounts: Accounts, booking: BookingRecord, cents = priceCentsOf(booking)): Line[] {
  const prices = cents === priceCentsOf(booking) ? booking.items : withTotal(booking.items, cents);
  const taxes = taxesOf(prices);
  return booking.items.map(({ bookableId, amount, taxRate, snapshot }, position) => ({
    bookingPk: booking.pk,
    bookingId: booking.id,
    title: snapshot.title,
    period: formatPeriod(booking) || formatDate(booking.timeCreated),
    amount,
    taxRate,
    grossCents: defined(prices[position]).grossCents,
    taxCents: defined(taxes[position]),
    budgetAccount: accounts.get(bookableId)?.budgetAccount ?? '',
    costCentre: accounts.get(bookableId)?.costCentre ?? '',
  }));
}

/**
 * The lines for what was paid beyond `receiptedCents`. Each is the difference of two running totals, so the receipts
 * for several instalments add up to the booking's own lines and tax. What exceeds the price bears no tax.
 */
export function paidLinesOf(accounts: Accounts, booking: BookingRecord, receiptedCents: Cents): Line[] {
  const price = priceCentsOf(booking);
  const earlier = linesOf(accounts, booking, Math.min(receiptedCents, price));
  const now = linesOf(accounts, booking, Math.min(booking.paidCents, price));
  const isWhole = receiptedCents === 0 && booking.paidCents >= price;
  const lines = isWhole
    ? now
    : now
        .map((line, position) => ({
          ...line,
          title: line.title + INSTALMENT,
          grossCents: line.grossCents - defined(earlier[position]).grossCents,
          taxCents: line.taxCents - defined(earlier[position]).taxCents,
        }))
        .filter(({ grossCents, taxCents }) => grossCents !== 0 || taxCents !== 0);
  const grossCents = booking.paidCents - Math.max(price, receiptedCents);
  if (grossCents <= 0) return lines;
  return [...lines, { ...defined(now[0]), title: 'Überzahlung', amount: 1, taxRate: 0, taxCents: 0, grossCents }];
}

const holdingMoney = (lines: readonly Line[]): Line[] => lines.filter(({ grossCents }) => grossCents !== 0);

const accountOf = ({ budgetAccount, costCentre }: Line): string => JSON.stringify([budgetAccount, costCentre]);

const sumsByItemOf = (lines: readonly Line[]): Map<string, Cents> =>
  new Map([...groupBy(lines, itemTitleOf)].map(([title, own]) => [title, grossOf(own)]));

export function hasOtherAccounts(accounts: Accounts, booking: BookingRecord, issued: readonly Line[]): boolean {
  const due = linesOf(accounts, booking).map(accountOf);
  return holdingMoney(issued).some((line) => !due.includes(accountOf(line)));
}

/**
 * Whether a change to the booking shares the receipted money out differently among its tax rates or accounts. Where
 * the change also calls for a payment or a refund, that is awaited, so that the receipts are corrected only once.
 */
export function hasOtherShares(accounts: Accounts, booking: BookingRecord, receipted: readonly Line[]): boolean {
  const paidCents = grossOf(receipted);
  if (paidCents === 0 || (paidCents !== priceCentsOf(booking) && paidCents === booking.paidCents)) return false;
  const [had, due] = [holdingMoney(receipted), holdingMoney(paidLinesOf(accounts, { ...booking, paidCents }, 0))];
  if (!isDeepStrictEqual(taxSumsOf(had), taxSumsOf(due))) return true;
  // By item, since an account that was edited on an offer stays as it was frozen.
  return uniq(due.map(accountOf)).length > 1 && !isDeepStrictEqual(sumsByItemOf(had), sumsByItemOf(due));
}

export const reversalOf = (line: Line): Line => ({
  ...pick(line, ['bookingPk', 'bookingId', 'title', 'period', 'amount', 'taxRate', 'budgetAccount', 'costCentre']),
  grossCents: 0 - line.grossCents,
  taxCents: 0 - line.taxCents,
});

/** What the recipient reads. Accounts are left out: they stay as they were frozen. */
export const wordingOf = (lines: readonly Line[]): string =>
  JSON.stringify(
    lines.map(({ title, period, amount, taxRate, grossCents }) => [title, period, amount, taxRate, grossCents]),
  );
