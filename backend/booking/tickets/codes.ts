import { randomInt } from 'node:crypto';

/** Without what is mistaken in print, and without Y and Z, which a hand scanner swaps on a German keyboard. */
const ALPHABET = '23456789ABCDEFGHJKMNPQRSTUVWX';

/** Twenty characters are 97 random bits, and the most that fits the smallest QR code. */
export const newTicketCode = (): string =>
  Array.from({ length: 20 }, () => ALPHABET[randomInt(ALPHABET.length)]).join('');
