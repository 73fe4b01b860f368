export const compactIban = (iban: string): string => iban.replace(/\s/g, '').toUpperCase();

/** In groups of four, as it is printed. */
export const formatIban = (iban: string): string => compactIban(iban).replace(/.{4}(?!$)/g, '$& ');

/** Checks the form and the check digits (ISO 13616). */
export function isIban(text: string): boolean {
  const iban = compactIban(text);
  if (!/^[A-Z]{2}\d{2}[A-Z\d]{11,30}$/.test(iban)) return false;
  const digits = (iban.slice(4) + iban.slice(0, 4)).replace(/[A-Z]/g, (letter) => String(parseInt(letter, 36)));
  return BigInt(digits) % 97n === 1n;
}
