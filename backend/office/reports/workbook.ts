import type { Cell, Column } from '#backend/platform/http/csv.ts';
import {
  figureLabels,
  splitLabels,
  type Figure,
  type HeatMap,
  type Report,
  type ReportRow,
  type Split,
} from '#common/api/office/reports.ts';
import { formatMinutes } from '#common/domain/hall-lanes.ts';
import {
  figureNames,
  figureNotes,
  formatReportPeriod,
  isMoney,
  listOpenHours,
  splits,
} from '#common/domain/reports.ts';
import { mondayFirst, weekdayNames } from '#common/domain/weekdays.ts';
import { fillSheet, type Sheet } from '../exports/workbook.ts';

function buildCell(figure: Figure, value: number | null): Cell {
  if (value === null) return '';
  if (isMoney(figure)) return { euros: value };
  return figure === 'returnedTimes' || figure === 'unservedWishes' ? { count: value } : { decimal: value };
}

const nameFigure = (figure: Figure): string => figureLabels[figure] + (figure === 'percent' ? ' in %' : '');

const buildOverview = ({ period, yearBefore, total }: Report): Sheet =>
  fillSheet<Figure>({
    sheetName: 'Überblick',
    columns: [
      { header: 'Kennzahl', cell: nameFigure },
      { header: formatReportPeriod(period), cell: (figure) => buildCell(figure, total.now[figure]) },
      { header: formatReportPeriod(yearBefore), cell: (figure) => buildCell(figure, total.before[figure]) },
      { header: 'Erläuterung', cell: (figure) => figureNotes[figure] },
    ],
    batches: [figureNames],
  });

const LEFT_OUT: Record<Split, Figure[]> = {
  hall: ['unservedWishes'],
  feeGroup: ['percent'],
  club: ['percent'],
  account: ['percent', 'unservedWishes'],
};

function buildSplit(report: Report, split: Split): Sheet {
  const figures = figureNames.filter((figure) => !LEFT_OUT[split].includes(figure));
  const columns: Column<ReportRow>[] = [
    { header: splitLabels[split], cell: ({ name }) => name },
    ...(split === 'club' ? [{ header: 'Kundennummer', cell: ({ key }: ReportRow) => key }] : []),
    ...figures.flatMap((figure): Column<ReportRow>[] => [
      { header: nameFigure(figure), cell: ({ now }) => buildCell(figure, now[figure]) },
      { header: `${nameFigure(figure)}, Vorjahr`, cell: ({ before }) => buildCell(figure, before[figure]) },
    ]),
  ];
  return fillSheet({ sheetName: `Nach ${splitLabels[split]}`, columns, batches: [report[split]] });
}

function buildWeeks({ heatMaps, hall }: Report, side: 'now' | 'before', sheetName: string): Sheet {
  const names = new Map(hall.map(({ key, name }) => [key, name]));
  type Day = [HeatMap, weekday: number];
  const columns: Column<Day>[] = [
    { header: 'Halle', cell: ([{ key }]) => (key && names.get(key)) || 'Alle Hallen' },
    { header: 'Wochentag', cell: ([, weekday]) => weekdayNames[weekday] ?? '' },
    ...listOpenHours(heatMaps.map((map) => map[side])).map((hour) => ({
      header: formatMinutes(hour * 60),
      cell: ([map, weekday]: Day) => buildCell('percent', map[side][weekday]?.[hour] ?? null),
    })),
  ];
  const days = heatMaps.flatMap((map) => mondayFirst.map((weekday): Day => [map, weekday]));
  return fillSheet({ sheetName, columns, batches: [days] });
}

export const listReportSheets = (report: Report): Sheet[] => [
  buildOverview(report),
  ...splits.map((split) => buildSplit(report, split)),
  buildWeeks(report, 'now', 'Auslastung in %'),
  buildWeeks(report, 'before', 'Auslastung in %, Vorjahr'),
];
