/** How a rate comes to its amount, as an invoice says it. */

import type { FeeComponent, FeeRate } from '../api/offers/fees.ts';
import { formatFeeUnits, formatUnitPrice, nameFeeUnit } from './fee-labels.ts';
import { priceUnits, roundQuantity } from './fee-rates.ts';
import { formatCount, formatEuros } from './format.ts';
import { formatQuantity } from './lettings.ts';
import { formatCents } from './money.ts';

type Basis = Omit<FeeComponent, 'rates' | 'isDeposit'>;

/** Brackets what is more than a product, so that it can be multiplied. */
export const asFactor = (calculation: string): string =>
  / \+ |, |\(/.test(calculation) ? `(${calculation})` : calculation;

/** 50 minutes are no number of hours that a reader could multiply. */
function describeProduct(basis: Basis, quantity: number, hallUnits: string, eur: number): string {
  const price = formatUnitPrice(eur);
  if (basis.per === 'time' && Math.round(quantity * 10_000) % 100 !== 0)
    return `${Math.round(quantity * basis.unitMinutes)} Min.${hallUnits && ` × ${hallUnits}`} zu ${price} je ${nameFeeUnit(basis)}`;
  const units =
    basis.per === 'reading' ? formatQuantity(quantity, nameFeeUnit(basis)) : formatFeeUnits(basis, quantity);
  return [units, hallUnits, price].filter(Boolean).join(' × ');
}

function describeSteps(basis: Basis, { steps }: FeeRate, quantity: number): string {
  const terms: string[] = [];
  let rest = quantity;
  for (const { units, eur, flatEur } of steps) {
    if (rest <= 0) break;
    const taken = Math.min(rest, units ?? rest);
    const reach = formatFeeUnits(basis, units ?? taken);
    terms.push(
      flatEur === null
        ? describeProduct(basis, taken, '', eur ?? 0)
        : formatEuros(flatEur) + (reach && ` für ${reach}`),
    );
    rest = roundQuantity(rest - taken);
  }
  return terms.join(' + ');
}

/** `2 Std. × 12,00 €`, `230,00 € für 4 Std. + 3 Std. × 38,50 €`. Empty for a plain price of the whole booking. */
export function describeCalculation(basis: Basis, rate: FeeRate, quantity: number, hallUnits: number): string {
  const factor = basis.countsHallUnits ? hallUnits : 1;
  if (basis.per === 'booking' && factor === 1) return '';
  const halls = factor === 1 ? '' : formatCount(factor, 'Halleneinheit', 'Halleneinheiten');
  const steps = describeSteps(basis, rate, quantity);
  const terms = steps
    ? halls
      ? `${halls} × ${asFactor(steps)}`
      : steps
    : describeProduct(basis, quantity, halls, rate.eur ?? 0);

  const price = (limited: FeeRate): number => priceUnits(limited, Math.round(quantity * 10_000), 10_000, factor);
  const isBounded = (rate.minimumEur ?? rate.maximumEur) !== null;
  const [cents, unbounded] = isBounded ? [price(rate), price({ ...rate, minimumEur: null, maximumEur: null })] : [0, 0];
  const bound = cents === unbounded ? '' : ` (${cents > unbounded ? 'mindestens' : 'höchstens'} ${formatCents(cents)})`;
  return terms + bound + (basis.taxRate > 0 && !basis.priceIsGross ? ' netto' : '');
}
