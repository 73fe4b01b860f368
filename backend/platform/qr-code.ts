import { round } from 'es-toolkit';
import { create } from 'qrcode';

export interface QrCode {
  size: number;
  /** The dark modules, as an SVG path. */
  path: string;
}

/**
 * A QR code as one path, which a page and a PDF both draw without a library and without seams between its modules. It has no
 * margin, and without a `width` each module is one unit wide.
 */
export function drawQrCode(text: string, width?: number): QrCode {
  const { size, data } = create(text).modules;
  const scale = width ? round(width / size, 3) : 1;
  const at = (modules: number): number => round(modules * scale, 3);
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
