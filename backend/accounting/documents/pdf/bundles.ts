/** What is more than one letter: a pile of them to print at once, and a paper without an addressee. */

import type { Content, CustomTableLayout, TDocumentDefinitions } from 'pdfmake/interfaces.js';
import { defined } from '#common/defined.ts';
import { requestTransfer, type Transfer } from './blocks.ts';
import { letterPage, type Sheet } from './page.ts';
import { COLORS, mm } from './style.ts';

export interface PiledLetter {
  sheet: Sheet;
  opening: Content;
  transfer: Transfer;
  closing: Content;
}

export interface Paper extends Pick<Sheet, 'name' | 'timeIssued' | 'issuer'> {
  content: Content;
}

/** Content reaches the typesetter as plain data, so its tables name their layouts. */
export const tableLayouts: Record<'ruled' | 'tiles', CustomTableLayout> = {
  ruled: {
    hLineWidth: (index) => (index === 0 ? 0 : 0.5),
    vLineWidth: () => 0,
    hLineColor: COLORS.rule,
    paddingTop: () => 3,
    paddingBottom: () => 2,
  },
  tiles: { hLineColor: '#fff', vLineColor: '#fff', paddingLeft: () => 0, paddingRight: () => 0 },
};

/** Each letter is meant to fill one page, and says so in its foot. The logo is embedded once. */
export function pileLetters(letters: readonly PiledLetter[], logo: string | null): TDocumentDefinitions {
  const pages = letters.map(({ sheet, opening, transfer, closing }) =>
    letterPage(sheet, [opening, requestTransfer(sheet.issuer, transfer), closing], logo && 'logo', false),
  );
  const sections = pages.map(({ content, footer, background }) => ({
    section: content,
    background,
    footer: () => (footer as (page: number, pages: number) => Content)(1, 1),
  }));
  return { ...defined(pages[0]), images: logo ? { logo } : {}, content: sections as unknown as Content };
}

export const framePaper = (
  { name, timeIssued, issuer, content }: Paper,
  logo: string | null,
): TDocumentDefinitions => ({
  pageSize: 'A4',
  pageMargins: [mm(20), mm(18), mm(20), mm(20)],
  language: 'de',
  info: { title: name, author: issuer.name, creator: 'Belegwerk', creationDate: new Date(timeIssued) },
  defaultStyle: { fontSize: 9, lineHeight: 1.1, color: COLORS.text },
  footer: (page, pages) => ({
    text: `${name} · Seite ${page} von ${pages}`,
    margin: [mm(20), mm(6), mm(20), 0],
    alignment: 'right',
    fontSize: 7.5,
    color: COLORS.muted,
  }),
  content: [
    { text: issuer.name, fontSize: 12, bold: true, margin: [0, 0, mm(60), mm(10)] },
    logo ? { image: logo, fit: [mm(55), mm(18)], alignment: 'right', absolutePosition: { x: mm(135), y: mm(13) } } : [],
    content,
  ],
});
