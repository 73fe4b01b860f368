/** Tickets on paper: one on each A6 page, which fills a phone's screen and prints on any printer. */

import type { Content, ContentText, TDocumentDefinitions } from 'pdfmake/interfaces.js';
import { drawQrCanvas } from '#backend/accounting/documents/pdf/qr-canvas.ts';
import { renderPdf } from '#backend/accounting/documents/pdf/renderer.ts';
import { COLORS, mm } from '#backend/accounting/documents/pdf/style.ts';
import { findLogo } from '#backend/accounting/documents/templates.ts';
import type { TenantContext } from '#backend/platform/context.ts';
import { readBlob } from '#backend/platform/files/blobs.ts';
import { formatEuros } from '#common/domain/format.ts';
import { formatTicketCode } from '#common/domain/tickets.ts';
import type { BookingRecord } from '../records/record.ts';
import { loadFaces, type Face } from './presenter.ts';

const PAGE = { width: 105, height: 148, margin: 8 };
const TEXT_WIDTH = PAGE.width - 2 * PAGE.margin;
const BANNER = { top: 20, height: 42, color: '#0b3c5a', accent: '#ffcc00', muted: '#d5e6f0' };

/** Where the stub with the code begins, in millimetres from the top. */
const TEAR_LINE = 82;
const CODE_WIDTH = 40.75;

const shorten = (text: string, length: number): string => {
  const line = text.replace(/\s+/g, ' ');
  return line.length > length
    ? `${line
        .slice(0, length - 1)
        .toWellFormed()
        .trimEnd()}…`
    : line;
};

const place = (x: number, y: number, width: number, stack: Content[]): Content => ({
  absolutePosition: { x: mm(x), y: mm(y) },
  columns: [{ width: mm(width), stack }],
});

const small = (text: string): ContentText => ({ text, fontSize: 7, color: COLORS.muted });

const drawFrame = (): Content => ({
  absolutePosition: { x: 0, y: 0 },
  canvas: [
    { type: 'rect', x: 0, y: mm(BANNER.top), w: mm(PAGE.width), h: mm(TEAR_LINE - BANNER.top), color: COLORS.tint },
    { type: 'rect', x: 0, y: mm(BANNER.top), w: mm(PAGE.width), h: mm(BANNER.height), color: BANNER.color },
    {
      type: 'line',
      x1: 0,
      y1: mm(TEAR_LINE),
      x2: mm(PAGE.width),
      y2: mm(TEAR_LINE),
      lineWidth: 0.7,
      lineColor: COLORS.muted,
      dash: { length: 3 },
    },
    ...[0, PAGE.width].map((x) => ({ type: 'ellipse' as const, x: mm(x), y: mm(TEAR_LINE), r1: mm(3), color: '#fff' })),
  ],
});

function drawHead(issuer: string, hasLogo: boolean): Content {
  const name: Content = { text: shorten(issuer, 70), fontSize: 9.5, bold: true };
  const logo: Content = { image: 'logo', fit: [mm(30), mm(11)], alignment: 'right' };
  return [
    place(PAGE.margin, 8.5, hasLogo ? 56 : TEXT_WIDTH, [name]),
    hasLogo ? place(PAGE.width - PAGE.margin - 30, 5, 30, [logo]) : [],
  ];
}

function drawEvent({ eventName, time, place: where }: Face): Content {
  const fontSize = eventName.length <= 44 ? 19 : eventName.length <= 80 ? 14 : 11;
  return place(PAGE.margin, BANNER.top + 5, TEXT_WIDTH, [
    { text: eventName, fontSize, bold: true, lineHeight: 0.95, color: '#fff' },
    { text: time, fontSize: time.length > 45 ? 8.5 : 11, bold: true, color: BANNER.accent, marginTop: 7 },
    { text: shorten(where, 110), color: BANNER.muted, marginTop: 3 },
  ]);
}

function drawSeat({ category, priceEur, holder }: Face): Content {
  const price = priceEur > 0 ? formatEuros(priceEur) : 'Eintritt frei';
  const kind: Content = { text: shorten(category, 48), fontSize: category.length > 32 ? 7.5 : 10.5, bold: true };
  return [
    place(PAGE.margin, holder ? 67.5 : 69.7, 64, [kind, holder ? { ...small(shorten(holder, 44)), fontSize: 8 } : []]),
    place(PAGE.width - PAGE.margin - 24, 69.7, 24, [{ text: price, fontSize: 10.5, bold: true, alignment: 'right' }]),
  ];
}

function drawStub({ code, bookingId, position }: Face): Content {
  return [
    {
      ...drawQrCanvas(code, mm(CODE_WIDTH)),
      absolutePosition: { x: mm(PAGE.width - CODE_WIDTH) / 2, y: mm(TEAR_LINE + 7) },
    },
    place(PAGE.margin, 134, TEXT_WIDTH, [
      { text: formatTicketCode(code), bold: true, characterSpacing: 0.6, alignment: 'center' },
      { ...small(`Buchung ${bookingId} · Ticket ${position} · gilt einmal`), alignment: 'center', marginTop: 2 },
    ]),
  ];
}

const layOutTickets = (faces: readonly Face[], issuer: string, hasLogo: boolean): TDocumentDefinitions => ({
  pageSize: { width: mm(PAGE.width), height: mm(PAGE.height) },
  pageMargins: 0,
  language: 'de',
  info: { title: `Tickets für ${faces[0]?.eventName}`, author: issuer, creator: 'Belegwerk' },
  defaultStyle: { fontSize: 9, lineHeight: 1.05, color: COLORS.text },
  content: faces.map((face, index) => [
    { text: ' ', ...(index > 0 && { pageBreak: 'before' as const }) },
    drawFrame(),
    drawHead(issuer, hasLogo),
    drawEvent(face),
    drawSeat(face),
    drawStub(face),
  ]),
});

/** The valid tickets of the bookings as one PDF, or null if they have none. Hold no lock meanwhile. */
export async function typesetTickets(
  { db, tenant }: Pick<TenantContext, 'db' | 'tenant'>,
  bookings: readonly BookingRecord[],
): Promise<Buffer | null> {
  const faces = (await loadFaces(db, bookings)).filter(({ state }) => state === 'valid');
  if (faces.length === 0) return null;
  const logo = await findLogo(db, tenant.settings.logoUrl);
  const pdf = await renderPdf({
    pages: layOutTickets(faces, tenant.name, logo !== undefined),
    logo: logo ? await readBlob(db, logo.pk) : null,
  });
  if (!pdf) throw new Error('Die Tickets konnten nicht gesetzt werden.');
  return pdf;
}

export const nameTicketFile = ([first]: readonly BookingRecord[]): string => `Tickets ${first?.id}.pdf`;
