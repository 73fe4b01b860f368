/** The frame of every document: a letter after DIN 5008, form B, for a window envelope. */

import type { Content, TDocumentDefinitions } from 'pdfmake/interfaces.js';
import { documentNameOf } from '#common/domain/documents.ts';
import { formatIban } from '#common/domain/iban.ts';
import type { addressFields, Issuer, Letter, Recipient } from '../letter.ts';
import { drawQrCanvas } from './qr-canvas.ts';
import { COLORS, mm } from './style.ts';
import { templateValuesOf } from './values.ts';

/** What the frame of a letter shows. */
export interface Sheet {
  name: string;
  timeIssued: number;
  issuer: Issuer;
  recipient: Pick<Recipient, (typeof addressFields)[number]>;
  /** Beside the address. One without a value is left out. */
  facts: [label: string, value: string][];
  /** Where a phone opens it. It is printed as a QR code. */
  link?: string;
}

const MARGINS = { left: 25, top: 20, right: 20, bottom: 30 };
const TEXT_WIDTH = 210 - MARGINS.left - MARGINS.right;
const BODY_TOP = 98.5;

const filled = (...texts: string[]): string[] => texts.filter(Boolean);

const at = (x: number, y: number, width: number, stack: Content[]): Content => ({
  absolutePosition: { x: mm(x), y: mm(y) },
  columns: [{ width: mm(width), stack }],
});

function letterhead({ issuer }: Sheet, logo: string | null): Content {
  const name: Content = { text: issuer.name, fontSize: issuer.name.length > 60 ? 11 : 16, bold: true, lineHeight: 1 };
  return [
    at(MARGINS.left, 20, logo ? 95 : TEXT_WIDTH, [name]),
    logo ? { image: logo, fit: [mm(65), mm(22)], absolutePosition: { x: mm(125), y: mm(14) } } : [],
  ];
}

/** The window shows 85 by 45 mm from 45 mm down; the address itself has the lower 27 mm. */
function addressField({ issuer, recipient }: Sheet): Content {
  const { company, name, street, zipCode, location } = recipient;
  const lines = filled(company, name, street, `${zipCode} ${location}`.trim());
  const sender = filled(issuer.name, issuer.location).join(' · ');
  return [
    at(MARGINS.left, sender.length > 68 ? 53 : 57.5, 80, [
      { text: sender, fontSize: 6.5, lineHeight: 1, color: COLORS.muted },
    ]),
    at(MARGINS.left, 63, 80, [{ stack: lines, fontSize: lines.join('').length > 140 ? 8 : 10, lineHeight: 1.08 }]),
  ];
}

export function frameLetter(letter: Letter): Sheet {
  const values = templateValuesOf(letter);
  const facts: Sheet['facts'] = [
    [values.titel, values.nummer],
    ['Datum', values.datum],
    ['Kassenzeichen', values.kassenzeichen],
    ['Kundennummer', values.kundennummer],
    ['Leitweg-ID', letter.kind === 'receipt' ? '' : (letter.recipient.leitwegId ?? '')],
    ['Fällig am', values.zahlungsziel],
    ['Gezahlt am', values.zahlungsdatum],
    ['Zahlungsart', letter.payment?.method === 'UNKNOWN' ? '' : values.zahlungsart],
    ['Auskunft', values.ansprechperson],
    ['Telefon', letter.issuer.phone],
  ];
  const { timeIssued, issuer, recipient } = letter;
  return { name: documentNameOf(letter), timeIssued, issuer, recipient, facts };
}

function informationBlock({ facts, link }: Sheet): Content {
  const rows = facts
    .filter(([, value]) => value)
    .map(([label, value]) => ({
      fontSize: 9,
      columns: [{ text: label, width: mm(26), color: COLORS.muted }, value],
    }));
  const picture: Content = link
    ? {
        marginTop: 8,
        columns: [
          { text: 'Am Telefon ausfüllen', fontSize: 9, width: mm(26), color: COLORS.muted },
          drawQrCanvas(link, mm(20)),
        ],
      }
    : [];
  return at(125, 50, 65, [...rows, picture]);
}

function footer({ name, issuer }: Sheet, page: number, pages: number): Content {
  const labelled = (label: string, value: string): string => value && `${label} ${value}`;
  return {
    margin: [mm(MARGINS.left), mm(2), mm(MARGINS.right), 0],
    fontSize: 7.5,
    lineHeight: 1.05,
    color: COLORS.muted,
    stack: [
      { text: `${name} · Seite ${page} von ${pages}`, alignment: 'right' },
      { canvas: [{ type: 'line', x1: 0, y1: 3, x2: mm(TEXT_WIDTH), y2: 3, lineWidth: 0.5, lineColor: COLORS.rule }] },
      {
        marginTop: 5,
        columnGap: 10,
        columns: [
          filled(
            issuer.name,
            issuer.location,
            labelled('Steuernummer', issuer.taxNumber),
            labelled('USt-IdNr.', issuer.vatId),
          ),
          filled(issuer.phone, issuer.mail, issuer.website.replace(/^https?:\/\//, '')),
          filled(issuer.bank, labelled('IBAN', formatIban(issuer.iban)), labelled('BIC', issuer.bic)),
        ],
      },
    ],
  };
}

/** Two marks to fold at and one to punch at. */
const foldMarks = (): Content => ({
  canvas: [105, 148.5, 210].map((y) => ({
    type: 'line',
    x1: mm(4),
    y1: mm(y),
    x2: mm(8),
    y2: mm(y),
    lineWidth: 0.4,
    lineColor: COLORS.muted,
  })),
});

export const letterPage = (
  letter: Sheet,
  body: Content,
  logo: string | null,
  isSample: boolean,
): TDocumentDefinitions => ({
  pageSize: 'A4',
  pageMargins: [mm(MARGINS.left), mm(MARGINS.top), mm(MARGINS.right), mm(MARGINS.bottom)],
  language: 'de',
  info: {
    title: letter.name,
    author: letter.issuer.name,
    creator: 'Belegwerk',
    creationDate: new Date(letter.timeIssued),
  },
  watermark: isSample ? { text: 'Muster', opacity: 0.05 } : undefined,
  defaultStyle: { fontSize: 10, lineHeight: 1.15, color: COLORS.text },
  background: foldMarks,
  footer: (page, pages) => footer(letter, page, pages),
  content: [
    letterhead(letter, logo),
    addressField(letter),
    informationBlock(letter),
    { text: ' ', fontSize: 1, marginBottom: mm(BODY_TOP - MARGINS.top) },
    body,
  ],
});
