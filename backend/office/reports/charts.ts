/** The charts of the council's report, drawn with the typesetter's own shapes. */

import { range } from 'es-toolkit';
import type { CanvasRect, Content, TableCell } from 'pdfmake/interfaces.js';
import { COLORS, mm } from '#backend/accounting/documents/pdf/style.ts';
import type { HeatMap } from '#common/api/office/reports.ts';
import { mondayFirst, weekdayAbbreviation } from '#common/domain/weekdays.ts';

const [NOW, BEFORE] = ['#0077ad', '#b4bec7'];

/** One hue from light to dark, so that a grey print reads the same. */
const SHADES = ['#e6f2f8', '#b5d9eb', '#77b8d9', '#1f7cab', '#004f75'];

const findShade = (percent: number): number => Math.min(SHADES.length - 1, Math.floor((percent * SHADES.length) / 100));

const paint = (percent: number | null): string => (percent === null ? '#fff' : (SHADES[findShade(percent)] ?? NOW));

const drawBox = (x: number, y: number, w: number, h: number, color: string): CanvasRect => ({
  type: 'rect',
  x,
  y,
  w,
  h,
  color,
});

/** This year's bar above last year's. Both are shares of the width. */
export const drawBars = (now: number, before: number | null, width: number): Content => ({
  canvas: [
    drawBox(0, 1.5, Math.max(0.3, now * width), 7, NOW),
    ...(before === null ? [] : [drawBox(0, 10, Math.max(0.3, before * width), 4.5, BEFORE)]),
  ],
});

const drawLegend = (entries: [color: string, label: string][]): Content => ({
  fontSize: 7.5,
  color: COLORS.muted,
  margin: [0, 2, 0, 6],
  columns: entries.flatMap(([color, label]) => [
    { width: 10, canvas: [drawBox(0, 1, 7, 7, color)] },
    { width: 'auto', text: label, marginRight: 12 },
  ]),
});

export const drawBarLegend = (what: string, isCompared: boolean): Content =>
  isCompared
    ? drawLegend([
        [NOW, `${what} im Zeitraum`],
        [BEFORE, 'im Vorjahr (graue Zahlen)'],
      ])
    : drawLegend([[NOW, what]]);

export const drawHeatLegend = (): Content =>
  drawLegend(SHADES.map((color, index) => [color, index === 0 ? 'unter 20 %' : `ab ${index * 20} %`]));

/** With its figures, over the whole width. */
export function drawHeatMap(week: HeatMap['now'], hours: readonly number[]): Content {
  const label = (text: string): TableCell => ({ text, color: COLORS.muted, margin: [0, 3, 0, 2] });
  const drawTile = (percent: number | null): TableCell => ({
    ...(label(percent === null ? '' : String(Math.round(percent))) as { text: string }),
    fillColor: paint(percent),
    color: findShade(percent ?? 0) > 2 ? '#fff' : COLORS.text,
  });
  return {
    layout: 'tiles',
    fontSize: 7.5,
    alignment: 'center',
    table: {
      widths: [mm(8), ...hours.map(() => '*')],
      body: [
        [label('Uhr'), ...hours.map((hour) => label(String(hour)))],
        ...mondayFirst.map((weekday) => [
          label(weekdayAbbreviation(weekday)),
          ...hours.map((hour) => drawTile(week[weekday]?.[hour] ?? null)),
        ]),
      ],
    },
  };
}

const [LABEL_WIDTH, ROW_HEIGHT, SMALL_FONT] = [13, 9, 6];

/** Colours alone, so that many fit a page. */
export function drawSmallHeatMap(week: HeatMap['now'], hours: readonly number[], width: number): Content {
  const step = (width - LABEL_WIDTH) / hours.length;
  const tiles = mondayFirst.flatMap((weekday, row) =>
    hours.map((hour, column) =>
      drawBox(column * step, row * ROW_HEIGHT, step - 0.6, ROW_HEIGHT - 0.6, paint(week[weekday]?.[hour] ?? null)),
    ),
  );
  const at = (text: string, x: number, y: number): Content => ({ text, relativePosition: { x, y } });
  return {
    fontSize: SMALL_FONT,
    color: COLORS.muted,
    stack: [
      ...range(0, hours.length, 2).map((column) => at(String(hours[column]), LABEL_WIDTH + column * step, 0)),
      ...mondayFirst.map((weekday, row) => at(weekdayAbbreviation(weekday), 0, (row + 1) * ROW_HEIGHT + 0.5)),
      { canvas: tiles, margin: [LABEL_WIDTH, ROW_HEIGHT, 0, 0] },
    ],
  };
}
