import { sum } from 'es-toolkit';
import { formatEuros } from './format.ts';

/** Money inside the product is whole cents; euros exist only on the wire and on screen. */
export type Cents = number;

/** Rounds half up on the decimal digits, where `1.005 * 100` in floating point would round down. */
export const toCents = (euros: number): Cents => Math.round(Number((euros * 100).toFixed(4)));

export const toEuros = (cents: Cents): number => cents / 100;

/** `1.234,50 €` */
export const formatCents = (cents: Cents): string => formatEuros(toEuros(cents));

/** The product of whole `factors` over a whole `divisor`, exact at any size and rounded half up. None is negative. */
export function scale(factors: readonly (number | bigint)[], divisor: number): Cents {
  const product = factors.reduce<bigint>((result, factor) => result * BigInt(factor), 1n);
  return Number((2n * product + BigInt(divisor)) / (2n * BigInt(divisor)));
}

/**
 * Splits `total` by the given weights, so that the shares add up exactly. What rounding leaves over goes to the
 * largest; with no weight at all, everything goes to the first.
 */
export function spread(total: Cents, weights: readonly number[]): Cents[] {
  const whole = sum(weights);
  const shares = weights.map((weight) => (whole === 0 ? 0 : scale([total, weight], whole)));
  const largestFirst = [...weights.keys()].toSorted((a, b) => (weights[b] ?? 0) - (weights[a] ?? 0));
  let rest = total - sum(shares);
  for (const index of largestFirst) {
    const share = shares[index] ?? 0;
    // With many tiny shares the rest can be more than the largest holds or has room for; then the next one helps.
    const room = total <= whole ? (weights[index] ?? 0) - share : Infinity;
    const correction = Math.min(Math.max(rest, -share), room);
    shares[index] = share + correction;
    rest -= correction;
  }
  return shares;
}
