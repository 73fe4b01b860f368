/** The Annahmeanordnung: the signed order on which the treasury books a batch. */

import { createHash } from 'node:crypto';
import { group as groupBy } from 'd3-array';
import { sortBy, sumBy } from 'es-toolkit';
import type { Content, TableCell } from 'pdfmake/interfaces.js';
import type { TenantRecord } from '#backend/platform/actors.ts';
import { formatCount, formatDate, formatNumber } from '#common/domain/format.ts';
import { handoverKindLabels } from '#common/domain/handover.ts';
import { formatCents } from '#common/domain/money.ts';
import { formatAddress } from '#common/domain/names.ts';
import { issuerOf } from '../documents/letter.ts';
import type { Paper } from '../documents/pdf/bundles.ts';
import { COLORS, mm } from '../documents/pdf/style.ts';
import type { Batch, BatchFile } from './csv-file.ts';
import type { BatchLine } from './lines.ts';

/** A longer list is not printed, and the order refers to the file alone. */
const MOST_LISTED = 1000;

const right = (text: string, bold = false): TableCell => ({ text, alignment: 'right', noWrap: true, bold });

/** The annex gives each reason one line; the file has all of it. */
const shorten = (text: string): string => (text.length > 32 ? `${text.slice(0, 30).toWellFormed()}…` : text);

const sumLines = (lines: readonly BatchLine[]): string => formatCents(sumBy(lines, ({ cents }) => cents));

function drawSums(lines: readonly BatchLine[]): Content {
  const listFigures = (alike: readonly BatchLine[], isTotal = false): TableCell[] =>
    [
      formatNumber(alike.length),
      sumLines(alike.filter(({ cents }) => cents > 0)),
      sumLines(alike.filter(({ cents }) => cents < 0)),
      sumLines(alike),
      formatCents(sumBy(alike, ({ taxCents }) => taxCents)),
    ].map((figure) => right(figure, isTotal));
  const accounts = groupBy(sortBy(lines, ['budgetAccount']), ({ budgetAccount }) => budgetAccount);
  const headings = ['Posten', 'Zugänge', 'Abgänge', 'Saldo', 'darin USt.'].map((heading) => right(heading, true));
  return {
    layout: 'ruled',
    table: {
      headerRows: 1,
      widths: ['*', mm(14), mm(25), mm(25), mm(25), mm(22)],
      body: [
        [{ text: 'Haushaltsstelle', bold: true }, ...headings],
        ...[...accounts].map(([account, alike]) => [account || 'ohne Haushaltsstelle', ...listFigures(alike)]),
        [{ text: 'Summe', bold: true }, ...listFigures(lines, true)],
      ],
    },
  };
}

const drawSignature = (title: string, role: string): Content => [
  { text: title, bold: true, marginBottom: mm(16) },
  { canvas: [{ type: 'line', x1: 0, y1: 0, x2: mm(78), y2: 0, lineWidth: 0.5 }] },
  { text: `Datum, Unterschrift ${role}`, fontSize: 7.5, color: COLORS.muted, marginTop: 2 },
];

const drawList = (lines: readonly BatchLine[]): Content => [
  { text: 'Anlage: Einzelposten', fontSize: 12, bold: true, pageBreak: 'before', marginBottom: 6 },
  {
    layout: 'ruled',
    fontSize: 7.5,
    table: {
      headerRows: 1,
      dontBreakRows: true,
      widths: ['auto', '*', mm(42), mm(19), 'auto', 'auto'],
      body: [
        [
          ...['Kassenzeichen', 'Zahlungspflichtig', 'Grund', 'Haushaltsstelle', 'Fällig'].map((text) => ({
            text,
            bold: true,
          })),
          right('Betrag', true),
        ],
        ...lines.map((line): TableCell[] => [
          { text: line.reference ?? '', noWrap: true },
          [line.name, { text: formatAddress(line).replace('\n', ', '), color: COLORS.muted }],
          [
            `${handoverKindLabels[line.kind]} ${line.documentNumber}`,
            { text: shorten(line.text), color: COLORS.muted },
          ],
          line.budgetAccount,
          formatDate(line.dueDate),
          right(formatCents(line.cents)),
        ]),
      ],
    },
  },
];

export function draftCover(tenant: TenantRecord, treasuryName: string, batch: Batch, file: BatchFile): Paper {
  const { sequence, year, timeCreated, lines } = batch;
  const name = `Annahmeanordnung Nr. ${sequence}`;
  const isListed = lines.length <= MOST_LISTED;
  const facts = [
    ['An', treasuryName || 'die zuständige Kasse'],
    ['Haushaltsjahr', String(year)],
    ['Erstellt am', formatDate(timeCreated)],
    ['Betrag', sumLines(lines)],
    ['Datei', `${file.fileName} mit ${formatCount(lines.length, 'Posten', 'Posten')}`],
    ['SHA-256', createHash('sha256').update(file.content).digest('hex')],
  ];
  const content: Content = [
    { text: name, fontSize: 16, bold: true, marginBottom: 10 },
    ...facts.map(([label = '', value = '']): Content => ({
      marginBottom: 2,
      columns: [{ text: label, width: mm(30), color: COLORS.muted }, value],
    })),
    {
      margin: [0, 10, 0, 10],
      text: `Die Kasse wird angewiesen, die folgenden Beträge anzunehmen und zu buchen. Abgänge mindern frühere Anordnungen. Zahlungspflichtige, Grund und Fälligkeit stehen in ${isListed ? 'der Anlage und ' : ''}der Datei.`,
    },
    drawSums(lines),
    {
      unbreakable: true,
      marginTop: mm(12),
      columns: [
        drawSignature('Sachlich und rechnerisch richtig', 'der feststellenden Person'),
        drawSignature('Angeordnet', 'der anordnungsbefugten Person'),
      ],
    },
    isListed ? drawList(lines) : [],
  ];
  return { name, timeIssued: timeCreated, issuer: issuerOf(tenant), content };
}
