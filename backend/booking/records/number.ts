import { randomInt } from 'node:crypto';

/** Without the characters that are mistaken for each other in print: 0 and O, 1, I and L. */
const ALPHABET = '23456789ABCDEFGHJKMNPQRSTUVWXYZ';

const group = (): string => Array.from({ length: 4 }, () => ALPHABET[randomInt(ALPHABET.length)]).join('');

/** Random, so that one number tells nothing of another. */
export const newBookingNumber = (): string => `${group()}-${group()}`;

/** A number as someone typed it, in its stored form. */
export const normalizeBookingNumber = (typed: string): string =>
  typed.toUpperCase().replace(/^\s*(\w{4})[\s-]*(\w{4})\s*$/, '$1-$2');
