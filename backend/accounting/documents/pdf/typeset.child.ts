import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import pdfmake from 'pdfmake';
import sharp from 'sharp';
import { bodyOf, contentOfHtml } from './body.ts';
import { framePaper, pileLetters, tableLayouts } from './bundles.ts';
import { frameLetter, letterPage } from './page.ts';
import type { RenderAnswer, RenderOrder } from './renderer.ts';

/** Roboto comes with pdfmake, and covers the Latin, Greek and Cyrillic alphabets. */
const fonts = join(dirname(createRequire(import.meta.url).resolve('pdfmake/package.json')), 'fonts', 'Roboto');
const font = (style: string): string => join(fonts, `Roboto-${style}.ttf`);

pdfmake.setFonts({
  Roboto: { normal: font('Regular'), bold: font('Medium'), italics: font('Italic'), bolditalics: font('MediumItalic') },
});
pdfmake.setTableLayouts(tableLayouts);
pdfmake.setUrlAccessPolicy(() => false);
pdfmake.setLocalAccessPolicy((path) => dirname(path) === fonts);

/** A PDF takes no SVG or WebP, and needs no more pixels than these. A picture that cannot be read is left out. */
const printable = (logo: Uint8Array): Promise<string | null> =>
  sharp(logo)
    .resize(900, 300, { fit: 'inside' })
    .flatten({ background: '#fff' })
    .png({ palette: true })
    .toBuffer()
    .then(
      (png) => `data:image/png;base64,${png.toString('base64')}`,
      () => null,
    );

/** The font has no emoji, and would show a box for each. */
const withoutEmoji = <Value>(value: Value): Value =>
  JSON.parse(
    JSON.stringify(value).replace(/ ?(?![©®™])\p{Extended_Pictographic}|\u200D|\uFE0F|\p{Emoji_Modifier}/gu, ''),
  ) as Value;

async function typeset({ logo, isSample = false, ...given }: RenderOrder): Promise<Buffer> {
  const order = withoutEmoji(given);
  const picture = logo && (await printable(logo));
  if ('paper' in order) return pdfmake.createPdf(framePaper(order.paper, picture)).getBuffer();
  if ('letters' in order) return pdfmake.createPdf(await pileLetters(order.letters, picture)).getBuffer();
  const sheet = 'letter' in order ? frameLetter(order.letter) : order.sheet;
  const body = 'letter' in order ? await bodyOf(order.letter, order.template) : contentOfHtml(order.html);
  const page = letterPage(sheet, body, picture, isSample);
  return pdfmake.createPdf(page).getBuffer();
}

const answer = (pdf: RenderAnswer['pdf']): unknown => process.connected && process.send?.({ pdf });

process.on('message', (order: RenderOrder) => void typeset(order).then(answer, () => answer(null)));
