/** From a tenant's HTML template to the text of the letter. */

import htmlToPdfmake from 'html-to-pdfmake';
import { parseHTML } from 'linkedom';
import type { Content } from 'pdfmake/interfaces.js';
import sanitizeHtml from 'sanitize-html';
import { renderTemplate } from '#backend/platform/templates.ts';
import type { Letter } from '../letter.ts';
import { linesBlock, paymentBlock } from './blocks.ts';
import { keepClosing } from './closing.ts';
import { BLOCK_MARKS, templateValuesOf } from './values.ts';

const COLOR = [/^#[\da-f]{3,6}$/i, /^[a-z]+$/i];
const LENGTH = [/^\d{1,3}(\.\d+)?(px|pt|%)$/];

/** The converter reads instructions from attributes and loads pictures, so only these get through. */
const ALLOWED: sanitizeHtml.IOptions = {
  allowedTags:
    'h1 h2 h3 h4 p div span br b strong i em u s small sub sup ul ol li table thead tbody tfoot tr th td img'.split(
      ' ',
    ),
  nonTextTags: ['head', 'style', 'script', 'title', 'textarea'],
  allowedAttributes: { '*': ['style'], td: ['colspan'], th: ['colspan'], img: ['src', 'width', 'height'] },
  allowedSchemes: ['data'],
  allowedStyles: {
    '*': {
      color: COLOR,
      'background-color': COLOR,
      'text-align': [/^(left|right|center|justify)$/],
      'font-weight': [/^(bold|normal)$/],
      'font-style': [/^(italic|normal)$/],
      'font-size': [/^\d{1,2}(\.\d+)?(px|pt)$/],
      'margin-top': LENGTH,
      'margin-bottom': LENGTH,
      width: LENGTH,
    },
  },
  exclusiveFilter: ({ tag, attribs }) => tag === 'img' && !/^data:image\/(png|jpeg);base64,/.test(attribs.src ?? ''),
};

const DEFAULT_STYLES = {
  h1: { fontSize: 15, marginBottom: 10 },
  h2: { fontSize: 12.5 },
  h3: { fontSize: 11 },
  h4: { fontSize: 10 },
  small: { fontSize: 8.5 },
  p: { margin: [0, 0, 0, 7] },
};

/** Browsers add what a document leaves out, and the converter counts on it; this parser does not. */
class WholeDocumentParser {
  parseFromString(html: string): unknown {
    const { document } = parseHTML(`<html><body>${html}</body></html>`);
    for (const table of document.querySelectorAll('table')) {
      const looseRows = [...table.children].filter(({ tagName }) => tagName === 'TR');
      if (looseRows.length > 0) table.appendChild(document.createElement('tbody')).append(...looseRows);
    }
    return document;
  }
}

export function contentOfHtml(html: string): Content {
  const clean = sanitizeHtml(html, ALLOWED).trim();
  if (!clean) return [];
  const options = {
    window: { DOMParser: WholeDocumentParser },
    defaultStyles: DEFAULT_STYLES,
    tableAutoSize: true,
    removeExtraBlanks: true,
  };
  return htmlToPdfmake(clean, options as unknown as Parameters<typeof htmlToPdfmake>[1]) as Content;
}

/** In characters of HTML. A longer text below the blocks may well go on on the next page. */
const LONGEST_CLOSING = 600;

/** A block that the template leaves out follows its text, so that no document lacks what the law asks for. */
export async function bodyOf(letter: Letter, template: string): Promise<Content> {
  const blocks = new Map<string, Content>([
    [BLOCK_MARKS.tabelle, linesBlock(letter)],
    [BLOCK_MARKS.zahlungshinweis, paymentBlock(letter)],
  ]);
  const html = await renderTemplate(template, templateValuesOf(letter));
  const marks = [...blocks.keys()];
  const parts = html.split(new RegExp(`([${marks.join('')}])`));
  const body = [...parts, ...marks.filter((mark) => !parts.includes(mark))].map(
    (part) => blocks.get(part) ?? contentOfHtml(part),
  );
  // A margin below the last paragraph that does not fit the page would open an empty one.
  const last = body.flat().at(-1) as { margin?: unknown } | undefined;
  if (Array.isArray(last?.margin)) last.margin = last.margin.with(3, 0);
  const closing = parts.at(-1) ?? '';
  const isShort = parts.length === body.length && parts.length > 1 && closing.length < LONGEST_CLOSING;
  return isShort ? keepClosing(body.slice(0, -1), body.slice(-1)) : body;
}
