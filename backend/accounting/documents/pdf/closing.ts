import type { Content } from 'pdfmake/interfaces.js';

/** The greeting never stands alone on a page: it takes the last part of the letter along, which has to be a short one. */
export function keepClosing(body: readonly Content[], closing: readonly Content[]): Content[] {
  const parts = body.flat() as Content[];
  return [...parts.slice(0, -1), { unbreakable: true, stack: [...parts.slice(-1), ...closing] }];
}

/** As JSON. What cannot be broken must fit a page, or it is cut off. */
const LONGEST_ENDING = 2500;

/** The same for a letter that is one text. */
export function keepLastParagraph(text: Content): Content {
  const parts = [text].flat() as Content[];
  const isShort = parts.length > 2 && JSON.stringify(parts.slice(-2)).length < LONGEST_ENDING;
  return isShort ? keepClosing(parts.slice(0, -1), parts.slice(-1)) : text;
}
