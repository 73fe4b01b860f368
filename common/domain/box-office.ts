import { toCents, toEuros } from './money.ts';

export const tillMethodLabels = { CASH: 'Bar', CARD: 'Karte' } as const;

export type TillMethod = keyof typeof tillMethodLabels;

export const isTillMethod = (method: string): method is TillMethod => method in tillMethodLabels;

export const NO_TSE =
  'Belegwerk hat keine technische Sicherheitseinrichtung (TSE) und ist kein Kassensystem nach § 146a AO.';

interface CashCount {
  /** What the sales have brought in cash, less the refunds. */
  cashEur: number;
  /** The change that was in the box before the first sale. */
  floatEur: number;
  countedEur: number;
}

/**
 * What is really there is handed in, and the change stays. If refunds have eaten into the change, it is topped up instead.
 * A difference below 0 is a shortfall.
 */
export function settleCount({ cashEur, floatEur, countedEur }: CashCount): {
  handInEur: number;
  topUpEur: number;
  differenceEur: number;
} {
  const takenCents = toCents(countedEur) - toCents(floatEur);
  return {
    handInEur: toEuros(Math.max(0, takenCents)),
    topUpEur: toEuros(Math.max(0, -takenCents)),
    differenceEur: toEuros(takenCents - toCents(cashEur)),
  };
}
