/** The fonts of a PDF. PDF/A forbids a letter that its font lacks, so each is set in the first font that has it. */

import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { isPlainObject, mapValues, once } from 'es-toolkit';
import { create, type Font } from 'fontkit';
import { LRUCache } from 'lru-cache';
import pdfmake from 'pdfmake';
import type { TFontDictionary } from 'pdfmake/interfaces.js';

const { resolve } = createRequire(import.meta.url);

const MOST_WORDS_KEPT = 5000;

type Shape = ReturnType<Font['layout']>;

/** What PDFKit reads of a shaped word. It scales the positions in place, and adds each glyph's own width to them. */
class ShapedWord {
  readonly glyphs: Shape['glyphs'];
  readonly positions: (Shape['positions'][number] & { advanceWidth: number })[];

  constructor({ glyphs, positions }: Shape) {
    this.glyphs = glyphs;
    this.positions = positions.map(({ xAdvance, yAdvance, xOffset, yOffset }) => ({
      xAdvance,
      yAdvance,
      xOffset,
      yOffset,
      advanceWidth: 0,
    }));
  }

  get advanceWidth(): number {
    return this.positions.reduce((width, { xAdvance }) => width + xAdvance, 0);
  }
}

/** PDFKit shapes each word anew in every document, which is a fifth of its work. */
function rememberShapes(font: Font): Font {
  const shape = font.layout.bind(font);
  const words = new LRUCache<string, Shape>({
    max: MOST_WORDS_KEPT,
    memoMethod: (word) => shape(word),
  });
  const layout = (text: string, features?: string[]): Shape | ShapedWord =>
    features ? shape(text, features) : new ShapedWord(words.memo(text));
  return Object.assign(font, { layout });
}

/** Parsing a font costs more than setting a letter in it, so each is parsed once, when it is first needed. */
const lazyFont = (path: string): (() => Font) => once(() => rememberShapes(create(readFileSync(path)) as Font));

const roboto = (style: string): (() => Font) =>
  lazyFont(join(dirname(resolve('pdfmake/package.json')), 'fonts', 'Roboto', `Roboto-${style}.ttf`));

const notoFor = (script: string): (() => Font) =>
  lazyFont(resolve(`@fontsource/noto-sans-${script}/files/noto-sans-${script}-${script}-400-normal.woff`));

const eastAsian = (name: string, file: string): (() => Font) =>
  lazyFont(join(dirname(resolve(`@embedpdf/fonts-${name}`)), '..', 'fonts', file));

/** Roboto covers the Latin, Greek and Cyrillic alphabets. */
const ROBOTO = {
  normal: roboto('Regular'),
  bold: roboto('Medium'),
  italics: roboto('Italic'),
  bolditalics: roboto('MediumItalic'),
};

/** They have one style each. DejaVu adds Arabic, Hebrew, Armenian, Georgian, rare Latin letters and many symbols. */
const FALLBACKS = {
  DejaVu: lazyFont(resolve('dejavu-fonts-ttf/ttf/DejaVuSans.ttf')),
  Devanagari: notoFor('devanagari'),
  Ethiopic: notoFor('ethiopic'),
  Thai: notoFor('thai'),
  ChineseAndJapanese: eastAsian('sc', 'NotoSansHans-Regular.otf'),
  Korean: eastAsian('kr', 'NotoSansKR-Regular.otf'),
};

type Fallback = keyof typeof FALLBACKS;

/** PDFKit takes a parsed font in place of a path, which pdfmake's types do not know. */
const addFamily = (name: string, styles: Record<string, Font>): void =>
  pdfmake.addFonts({ [name]: styles } as unknown as TFontDictionary);

addFamily(
  'Roboto',
  mapValues(ROBOTO, (open) => open()),
);

interface Run {
  text: string;
  font?: Fallback;
}

const graphemes = new Intl.Segmenter();

/** What nearly every text consists of. */
const PLAIN = /^[\n\u0020-\u007E\u00A0-\u00AC\u00AE-\u017E€–„“·]*$/;
const RIGHT_TO_LEFT = /[\p{Script=Arabic}\p{Script=Hebrew}]/u;
const REPLACEMENT: Run = { text: '\uFFFD' };

/** A run from right to left cannot be broken into lines, so a new one starts at the first space past this length. */
const LONGEST_UNBROKEN = 30;

const hasGlyphs = (font: Font, text: string): boolean =>
  Array.from(text).every((character) => font.hasGlyphForCodePoint(character.codePointAt(0) ?? 0));

function chooseFont(text: string): Run {
  if (PLAIN.test(text) || Object.values(ROBOTO).every((open) => hasGlyphs(open(), text))) return { text };
  const font = (Object.keys(FALLBACKS) as Fallback[]).find((name) => hasGlyphs(FALLBACKS[name](), text));
  if (!font) return REPLACEMENT;
  addFamily(font, mapValues(ROBOTO, FALLBACKS[font]));
  return { text, font };
}

function splitIntoRuns(text: string): object[] {
  const visible = text
    .normalize()
    .replace(/[\p{Cf}\p{Variation_Selector}\r]/gu, '')
    .replace(/(?!\n)[\p{Cc}\p{Zl}\p{Zp}]/gu, ' ');
  const runs: Run[] = [];
  for (const { segment, index } of graphemes.segment(visible)) {
    const last = runs.at(-1);
    const joinsWords =
      segment === ' ' &&
      last !== undefined &&
      last.text.length < LONGEST_UNBROKEN &&
      [last.text, visible.charAt(index + 1)].every((part) => RIGHT_TO_LEFT.test(part));
    const run = joinsWords ? { ...last, text: segment } : chooseFont(segment);
    if (last && last.font === run.font) last.text += run.text;
    else runs.push({ ...run });
  }
  // Without these two options the words would be set one by one, from left to right.
  return runs.map((run) => (RIGHT_TO_LEFT.test(run.text) ? { ...run, noWrap: true, fontFeatures: [] } : run));
}

/** pdfmake drops the style of an inline text whose parts are a list, so each run gets that style itself. */
function setInline(inline: unknown): unknown[] {
  if (Array.isArray(inline)) return inline.flatMap(setInline);
  const styled = isPlainObject(inline) ? inline : { text: inline };
  const { text } = styled as { text?: unknown };
  if (Array.isArray(text)) return [{ ...styled, text: setInline(text) }];
  return typeof text === 'string' && !PLAIN.test(text)
    ? splitIntoRuns(text).map((run) => ({ ...styled, ...run }))
    : [inline];
}

const CONTAINERS = new Set(['content', 'footer', 'section', 'stack', 'columns', 'ul', 'ol', 'table', 'body']);

/** Answers pdfmake content in which every letter has a font. One that no font has becomes U+FFFD. */
export function withFallbackFonts<Node>(node: Node): Node {
  if (typeof node === 'string') return PLAIN.test(node) ? node : ({ text: setInline(node) } as Node);
  if (Array.isArray(node)) return node.map(withFallbackFonts) as Node;
  if (typeof node === 'function')
    return ((...place: unknown[]) => withFallbackFonts((node as (...place: unknown[]) => unknown)(...place))) as Node;
  if (!isPlainObject(node)) return node;
  return mapValues(node, (value: unknown, key) => {
    if (key === 'text') return typeof value === 'string' && PLAIN.test(value) ? value : setInline(value);
    return CONTAINERS.has(String(key)) ? withFallbackFonts(value) : value;
  }) as Node;
}
