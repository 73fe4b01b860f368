/** The report for the council. It names clubs, and no private person. */

import { chunk, sortBy } from 'es-toolkit';
import type { Content, TableCell } from 'pdfmake/interfaces.js';
import { issuerOf } from '#backend/accounting/documents/letter.ts';
import { renderPdf } from '#backend/accounting/documents/pdf/renderer.ts';
import { COLORS, mm } from '#backend/accounting/documents/pdf/style.ts';
import { findLogo } from '#backend/accounting/documents/templates.ts';
import type { TenantContext } from '#backend/platform/context.ts';
import { readBlob } from '#backend/platform/files/blobs.ts';
import {
  figureLabels,
  MOST_REPORTED_CLUBS,
  splitLabels,
  type Figure,
  type HeatMap,
  type Report,
  type ReportRow,
  type Split,
} from '#common/api/office/reports.ts';
import { defined } from '#common/defined.ts';
import { formatDate, formatNumber } from '#common/domain/format.ts';
import {
  figureNotes,
  formatChange,
  formatFigure,
  formatReportPeriod,
  listOpenHours,
  listShownFigures,
} from '#common/domain/reports.ts';
import { drawBarLegend, drawBars, drawHeatLegend, drawHeatMap, drawSmallHeatMap } from './charts.ts';

const TITLE = 'Nutzungsbericht';

/** A table of up to so many rows is not torn from its heading, or in two. A longer one starts a page. */
const MOST_ROWS_KEPT_TOGETHER = 22;

const writeHeading = (text: string): Content => ({ text, fontSize: 12.5, bold: true, margin: [0, 16, 0, 3] });

const writeNote = (text: string): Content => ({ text, fontSize: 8, color: COLORS.muted, marginTop: 3 });

/** In a town's first year, a nought under every figure would read as if its halls had stood empty. */
const isComparable = ({ total }: Report): boolean => Object.values(total.before).some(Boolean);

function drawTotals(report: Report): Content {
  const { now, before } = report.total;
  const tiles = listShownFigures(report, 'total').map((figure): TableCell => {
    const change = formatChange(figure, now[figure], before[figure]);
    return {
      fillColor: COLORS.tint,
      margin: [8, 5, 4, 5],
      stack: [
        { text: figureLabels[figure], color: COLORS.muted },
        { text: formatFigure(figure, now[figure]), fontSize: 16, bold: true },
        {
          text: isComparable(report)
            ? `Vorjahr ${formatFigure(figure, before[figure])}${change && ` (${change})`}`
            : '',
          fontSize: 8,
          color: COLORS.muted,
        },
      ],
    };
  });
  const body = chunk(tiles, 3).map((row) => [...row, '', ''].slice(0, 3));
  return { layout: 'tiles', marginTop: 12, table: { widths: ['*', '*', '*'], body } };
}

/** `charted` is the figure that gets the bars. */
function drawSplit(report: Report, split: Split, heading: string, charted: Figure): Content {
  // Clubs are ranked by what their bars show. The row of all the rest stays last.
  const rows =
    split === 'club'
      ? sortBy(report.club, [({ key }) => Number(key === ''), ({ now }) => -(now[charted] ?? 0)])
      : report[split];
  if (rows.length === 0) return [];
  const figures = listShownFigures(report, split);
  const isCompared = isComparable(report);
  const barWidth = mm(110 - 19 * figures.length);
  const most = Math.max(1, ...rows.flatMap(({ now, before }) => [now[charted] ?? 0, before[charted] ?? 0]));
  const drawRow = ({ name, now, before }: ReportRow, isTotal: boolean): TableCell[] => [
    { text: name, bold: isTotal },
    isTotal || now[charted] === null
      ? ''
      : drawBars((now[charted] ?? 0) / most, isCompared ? (before[charted] ?? 0) / most : null, barWidth),
    ...figures.map((figure): TableCell => ({
      alignment: 'right',
      marginLeft: 6,
      stack: [
        { text: formatFigure(figure, now[figure]), bold: isTotal, noWrap: true },
        isCompared
          ? { text: formatFigure(figure, before[figure]), fontSize: 7, color: COLORS.muted, noWrap: true }
          : [],
      ],
    })),
  ];
  const head = [splitLabels[split], '', ...figures.map((figure) => figureLabels[figure].replace(' ', '\n'))].map(
    (text, column): TableCell => ({
      text,
      bold: true,
      fillColor: COLORS.tint,
      alignment: column > 1 ? 'right' : 'left',
    }),
  );
  const table: Content = {
    layout: 'ruled',
    fontSize: 8.5,
    lineHeight: 1,
    table: {
      headerRows: 1,
      dontBreakRows: true,
      widths: ['*', barWidth, ...figures.map(() => 'auto')],
      body: [head, ...rows.map((row) => drawRow(row, false)), drawRow(report.total, true)],
    },
  };
  const stack = [writeHeading(heading), drawBarLegend(figureLabels[charted], isCompared), table];
  return rows.length > MOST_ROWS_KEPT_TOGETHER ? { stack, pageBreak: 'before' } : { stack, unbreakable: true };
}

function drawWeekOfAll({ heatMaps, hall, total }: Report): Content {
  const all = defined(heatMaps[0]);
  if (hall.every(({ now }) => now.percent === null)) return [];
  const hours = listOpenHours([all.now, all.before]);
  const hasYearBefore = (total.before.percent ?? 0) >= 1;
  return [
    writeHeading('Auslastung aller Hallen nach Wochentag und Uhrzeit, in Prozent'),
    drawHeatLegend(),
    drawHeatMap(all.now, hours),
    all.hasOpeningHours
      ? []
      : writeNote('Ein Raum ohne Öffnungszeiten gilt als rund um die Uhr geöffnet. Das senkt die Auslastung.'),
    hasYearBefore ? { unbreakable: true, stack: [writeHeading('Im Vorjahr'), drawHeatMap(all.before, hours)] } : [],
  ];
}

function drawWeeksOfHalls({ heatMaps, hall }: Report): Content {
  const maps = new Map(heatMaps.map((map) => [map.key, map]));
  const halls = hall.filter(({ now }) => now.percent !== null);
  if (halls.length < 2) return [];
  const width = mm(53);
  const drawHall = ({ key, name, now }: ReportRow): Content => {
    const map: HeatMap = defined(maps.get(key));
    const hours = `${formatFigure('percent', now.percent)}${map.hasOpeningHours ? '' : ', rund um die Uhr gerechnet'}`;
    return [
      { text: name, bold: true, fontSize: 8 },
      { text: hours, fontSize: 7.5, color: COLORS.muted, marginBottom: 2 },
      drawSmallHeatMap(map.now, listOpenHours([map.now]), width),
    ];
  };
  return chunk(halls, 3).map((row, index) => ({
    unbreakable: true,
    stack: [
      index === 0 ? [writeHeading('Die Woche in jeder Halle'), drawHeatLegend()] : [],
      { columnGap: mm(5.5), marginBottom: 10, columns: row.map((one) => ({ width, stack: [drawHall(one)] })) },
    ],
  }));
}

function writeReport(report: Report): Content {
  const { period, yearBefore, total, clubCount } = report;
  const comparison = isComparable(report)
    ? `Verglichen mit ${formatReportPeriod(yearBefore)}.`
    : 'Aus dem Vorjahr liegen keine Zahlen vor.';
  const notes = listShownFigures(report, 'total').map((figure) => ({
    text: [{ text: `${figureLabels[figure]}: `, bold: true }, figureNotes[figure]],
    marginBottom: 3,
  }));
  return [
    { text: TITLE, fontSize: 22, bold: true },
    { text: formatReportPeriod(period), fontSize: 12 },
    writeNote(`${comparison} Stand: ${formatDate(Date.now())}.`),
    drawTotals(report),
    drawWeekOfAll(report),
    drawSplit(report, 'hall', 'Hallen und Räume', 'percent'),
    drawWeeksOfHalls(report),
    drawSplit(report, 'feeGroup', 'Tarifgruppen', 'hours'),
    drawSplit(report, 'account', 'Haushaltsstellen', 'incomeEur'),
    drawSplit(report, 'club', 'Vereine und ihre Förderung', total.now.waivedEur > 0 ? 'waivedEur' : 'hours'),
    clubCount > MOST_REPORTED_CLUBS
      ? writeNote(
          `Von ${formatNumber(clubCount)} Vereinen stehen hier die mit den meisten Stunden. Die Summe umfasst alle.`,
        )
      : [],
    {
      unbreakable: true,
      stack: [writeHeading('Erläuterungen'), ...notes],
    },
  ];
}

export async function typesetReport({ db, tenant }: TenantContext, report: Report): Promise<Buffer> {
  const logo = await findLogo(db, tenant.settings.logoUrl);
  const name = `${TITLE} ${formatReportPeriod(report.period)}`;
  const pdf = await renderPdf({
    paper: { name, timeIssued: Date.now(), issuer: issuerOf(tenant), content: writeReport(report) },
    logo: logo ? await readBlob(db, logo.pk) : null,
  });
  if (!pdf) throw new Error('Der Bericht konnte nicht gesetzt werden.');
  return pdf;
}
