import jsQR from 'jsqr';
import { getDocument } from 'pdfjs-dist/legacy/build/pdf.mjs';

const open = (pdf: Uint8Array) => getDocument({ data: new Uint8Array(pdf), verbosity: 0 }).promise;

/** The text of each page, with every run of white space as one blank. */
export async function pagesOf(pdf: Uint8Array): Promise<string[]> {
  const document = await open(pdf);
  const pages = [];
  for (let number = 1; number <= document.numPages; number++) {
    const { items } = await (await document.getPage(number)).getTextContent();
    pages.push(
      items
        .map(({ str, hasEOL }) => str + (hasEOL ? ' ' : ''))
        .join('')
        .replace(/\s+/g, ' '),
    );
  }
  await document.destroy();
  return pages;
}

export const textOf = async (pdf: Uint8Array): Promise<string> => (await pagesOf(pdf)).join('\n');

/** A page as a canvas. */
export async function drawPage(pdf: Uint8Array, pageNumber = 1, scale = 3) {
  const document = await open(pdf);
  const page = await document.getPage(pageNumber);
  const viewport = page.getViewport({ scale });
  const { canvas } = document.canvasFactory.create(viewport.width, viewport.height);
  await page.render({ canvas, viewport }).promise;
  await document.destroy();
  return canvas;
}

/** Draws a page, and reads the QR code in the picture as a phone would. */
export async function qrCodeOn(pdf: Uint8Array, pageNumber = 1): Promise<string | undefined> {
  const canvas = await drawPage(pdf, pageNumber);
  const { data, width, height } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
  return jsQR(data, width, height)?.data;
}

/** The files inside a PDF by their names, as text. */
export async function filesIn(pdf: Uint8Array): Promise<Record<string, string>> {
  const document = await open(pdf);
  const files = Object.values((await document.getAttachments()) ?? {});
  await document.destroy();
  return Object.fromEntries(files.map(({ filename, content }) => [filename, Buffer.from(content).toString()]));
}
