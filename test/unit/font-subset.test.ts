import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { create } from 'fontkit';
import { expect, test } from 'vitest';
import { createSubset } from '#backend/accounting/documents/pdf/subset.ts';

const folder = join(dirname(createRequire(import.meta.url).resolve('pdfmake/package.json')), 'fonts', 'Roboto');
const describeGlyph = (glyph) => `${glyph.advanceWidth} ${glyph._getMetrics().leftBearing} ${glyph.path.toSVG()}`;

test.each(['Regular', 'Medium', 'Italic', 'MediumItalic'])('a subset of Roboto %s draws as the font does', (style) => {
  const file = readFileSync(join(folder, `Roboto-${style}.ttf`));
  const font = create(file);
  const sample = Array.from({ length: font.numGlyphs }, (_, id) => id).filter((id) => id % 7 === 0);
  // An accented letter brings along its parts, which nobody has asked for.
  for (const ids of [font.glyphsForString('Ä ǻ½ё').map(({ id }) => id), sample]) {
    const subset = createSubset(file);
    const numbers = ids.map((id) => subset.includeGlyph(id));
    const cut = create(subset.encode());
    expect(numbers.map((number) => describeGlyph(cut.getGlyph(number)))).toEqual(
      ids.map((id) => describeGlyph(font.getGlyph(id))),
    );
    for (const hints of ['cvt ', 'fpgm', 'prep']) expect(cut[hints]).toEqual(font[hints]);
  }
});
