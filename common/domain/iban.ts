import { electronicFormatIBAN, friendlyFormatIBAN, isValidIBAN } from 'ibantools';

export const compactIban = (iban: string): string => electronicFormatIBAN(iban.replace(/\s/g, '')) ?? '';

/** In groups of four, as it is printed. */
export const formatIban = (iban: string): string => friendlyFormatIBAN(compactIban(iban)) ?? '';

export const isIban = (text: string): boolean => isValidIBAN(compactIban(text));
