import { LRUCache } from 'lru-cache';
import sharp from 'sharp';
import { digestOf } from '#backend/platform/tokens.ts';
import { writeArchivalPdf } from './archival.ts';
import { bodyOf, contentOfHtml } from './body.ts';
import { framePaper, pileLetters } from './bundles.ts';
import { keepLastParagraph } from './closing.ts';
import { frameLetter, letterPage } from './page.ts';
import type { RenderAnswer, RenderOrder } from './renderer.ts';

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

/** A run of documents has the same logo, which is converted once. */
const logos = new LRUCache<string, Promise<string | null>, Uint8Array>({
  max: 10,
  memoMethod: (_digest, _stale, { context }) => printable(context),
});

/** One white pixel, in place of a logo that cannot be read. */
const BLANK =
  'data:image/png;base64,iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAAAAAA6fptVAAAACklEQVR4nGP4DwABAQEAsTj2FAAAAABJRU5ErkJggg==';

/** The fonts have no emoji, and would show a question mark for each. */
const withoutEmoji = <Value>(value: Value): Value =>
  JSON.parse(
    JSON.stringify(value).replace(/ ?(?![©®™])\p{Extended_Pictographic}|\u200D|\uFE0F|\p{Emoji_Modifier}/gu, ''),
  ) as Value;

async function typeset({ logo, eInvoice, isSample = false, ...given }: RenderOrder): Promise<Buffer> {
  const order = withoutEmoji(given);
  const picture = logo && (await logos.memo(digestOf(Buffer.from(logo)), { context: logo }));
  if ('pages' in order) return writeArchivalPdf({ ...order.pages, images: { logo: picture ?? BLANK } });
  if ('paper' in order) return writeArchivalPdf(framePaper(order.paper, picture));
  if ('letters' in order) return writeArchivalPdf(pileLetters(order.letters, picture));
  const sheet = 'letter' in order ? frameLetter(order.letter) : order.sheet;
  const body =
    'letter' in order ? await bodyOf(order.letter, order.template) : keepLastParagraph(contentOfHtml(order.html));
  const page = letterPage(sheet, body, picture, isSample);
  return writeArchivalPdf(page, eInvoice);
}

const answer = (pdf: RenderAnswer['pdf']): unknown => process.connected && process.send?.({ pdf });

process.on('message', (order: RenderOrder) => void typeset(order).then(answer, () => answer(null)));
