import { randomInt } from 'node:crypto';
import { create } from 'qrcode';
import type { TicketFace } from '#common/api/booking/tickets.ts';

/** Without what is mistaken in print, and without Y and Z, which a hand scanner swaps on a German keyboard. */
const ALPHABET = '23456789ABCDEFGHJKMNPQRSTUVWX';

/** Twenty characters are 97 random bits, and the most that fits the smallest QR code. */
export const newTicketCode = (): string =>
  Array.from({ length: 20 }, () => ALPHABET[randomInt(ALPHABET.length)]).join('');

/** A QR code as one path, which a page and a PDF both draw without a library and without seams between its modules. */
export function drawQrCode(text: string, scale = 1): TicketFace['qr'] {
  const { size, data } = create(text).modules;
  const at = (modules: number): number => modules * scale;
  const rows = Array.from({ length: size }, (_, y) =>
    [
      ...data
        .subarray(y * size, (y + 1) * size)
        .join('')
        .matchAll(/1+/g),
    ].map(({ index, 0: { length } }) => `M${at(index)} ${at(y)}h${at(length)}v${scale}h${-at(length)}z`),
  );
  return { size: at(size), path: rows.flat().join('') };
}
