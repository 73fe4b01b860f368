/** Draws PDFs itself, so that they look and print the same in the app and in any browser. Large: import it lazily. */

import { getDocument } from 'pdfjs-dist/legacy/build/pdf.mjs';
// Loaded like this it works on the page's own thread, which is quick enough for a letter.
import 'pdfjs-dist/legacy/build/pdf.worker.mjs';

export interface DrawnPage {
  picture: string;
  text: string;
}

const POINTS_PER_INCH = 72;

export async function drawPdf(data: ArrayBuffer, dotsPerInch: number): Promise<DrawnPage[]> {
  const pdf = await getDocument({ data, disableFontFace: true, isEvalSupported: false, verbosity: 0 }).promise;
  const pages: DrawnPage[] = [];
  try {
    for (let number = 1; number <= pdf.numPages; number++) {
      const page = await pdf.getPage(number);
      const viewport = page.getViewport({ scale: dotsPerInch / POINTS_PER_INCH });
      const canvas = Object.assign(document.createElement('canvas'), {
        width: viewport.width,
        height: viewport.height,
      });
      await page.render({ canvas, viewport, intent: 'print' }).promise;
      const { items } = await page.getTextContent();
      pages.push({ picture: canvas.toDataURL(), text: items.map((item) => ('str' in item ? item.str : '')).join(' ') });
    }
    return pages;
  } finally {
    await pdf.destroy();
  }
}
