import type { CanvasElement, ContentCanvas } from 'pdfmake/interfaces.js';
import { drawQrCode } from '#backend/platform/qr-code.ts';

/** A QR code on a white square. Its `width` includes the `margin` on each side. */
export function drawQrCanvas(text: string, width: number, margin = 0): ContentCanvas {
  const { path } = drawQrCode(text, width - 2 * margin);
  // The types of pdfmake lack the path, which it draws.
  const modules = { type: 'path', d: path, x: margin, y: margin, color: '#000' } as unknown as CanvasElement;
  return { canvas: [{ type: 'rect', x: 0, y: 0, w: width, h: width, color: '#fff' }, modules] };
}
