import { compactIban, isIban } from '#common/domain/iban.ts';
import { toEuros, type Cents } from '#common/domain/money.ts';
import type { Issuer } from '../letter.ts';

const MOST_BYTES = 331;

const oneLine = (text: string, length: number): string => text.replace(/\s+/g, ' ').slice(0, length).toWellFormed();

/** The text of an EPC QR code (EPC069-12), or null where a bank's app could not use one. */
export function giroCodeOf(
  { iban, bic, accountHolder }: Pick<Issuer, 'iban' | 'bic' | 'accountHolder'>,
  cents: Cents,
  purpose: string,
): string | null {
  const compactBic = compactIban(bic);
  const code = [
    'BCD\n002\n1\nSCT',
    /^[A-Z\d]{8}([A-Z\d]{3})?$/.test(compactBic) ? compactBic : '',
    oneLine(accountHolder, 70),
    compactIban(iban),
    `EUR${toEuros(cents).toFixed(2)}`,
    '', // purpose code
    '', // structured reference
    oneLine(purpose, 140),
  ].join('\n');
  return isIban(iban) && cents > 0 && Buffer.byteLength(code) <= MOST_BYTES ? code : null;
}
