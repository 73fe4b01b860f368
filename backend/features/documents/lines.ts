/** From bookings to the lines of a document. */

import { isDeepStrictEqual } from 'node:util';
import { defined, pick } from '#common/collections.ts';
import { formatDate, formatPeriod } from '#common/domain/format.ts';
import { spread, type Cents } from '#common/domain/money.ts';
import { totalsOf, withTotal, type PriceLine } from '#common/domain/pricing.ts';
import type { Catalogue } from '../bookables/catalogue.ts';
import { priceCentsOf, type BookingRecord } from '../bookings/record.ts';
import { grossOf, taxSumsOf, type Line } from './letter.ts';

type Accounts = Pick<Catalogue, 'bookables'>;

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
export function linesOf({ bookables }: Accounts, booking: BookingRecord, cents = priceCentsOf(booking)): Line[] {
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
    budgetAccount: bookables.get(bookableId)?.budgetAccount ?? '',
    costCentre: bookables.get(bookableId)?.costCentre ?? '',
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
          title: `${line.title} (Teilzahlung)`,
          grossCents: line.grossCents - defined(earlier[position]).grossCents,
          taxCents: line.taxCents - defined(earlier[position]).taxCents,
        }))
        .filter(({ grossCents, taxCents }) => grossCents !== 0 || taxCents !== 0);
  const grossCents = booking.paidCents - Math.max(price, receiptedCents);
  if (grossCents <= 0) return lines;
  return [...lines, { ...defined(now[0]), title: 'Überzahlung', amount: 1, taxRate: 0, taxCents: 0, grossCents }];
}

const holdingMoney = (lines: readonly Line[]): Line[] => lines.filter(({ grossCents }) => grossCents !== 0);

/**
 * Whether a change to the booking has left its receipts with another tax. Where the change also calls for a payment or
 * a refund, that is awaited, so that they are corrected only once.
 */
export function hasOtherTax(accounts: Accounts, booking: BookingRecord, receipted: readonly Line[]): boolean {
  const paidCents = grossOf(receipted);
  if (paidCents === 0 || (paidCents !== priceCentsOf(booking) && paidCents === booking.paidCents)) return false;
  const due = paidLinesOf(accounts, { ...booking, paidCents }, 0);
  return !isDeepStrictEqual(taxSumsOf(holdingMoney(receipted)), taxSumsOf(holdingMoney(due)));
}

export function hasOtherAccounts(accounts: Accounts, booking: BookingRecord, receipted: readonly Line[]): boolean {
  const keyOf = ({ budgetAccount, costCentre }: Line): string => JSON.stringify([budgetAccount, costCentre]);
  const due = linesOf(accounts, booking).map(keyOf);
  return holdingMoney(receipted).some((line) => !due.includes(keyOf(line)));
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
