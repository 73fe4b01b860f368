/** The totals and the rows of a report. Every figure is a button that opens its bookings. */

import type { CSSProperties, ReactNode } from 'react';
import {
  figureLabels,
  splitLabels,
  type Figure,
  type Report,
  type ReportRow,
  type Split,
} from '#common/api/office/reports.ts';
import { figureNotes, formatChange, formatFigure, isMoney, listShownFigures } from '#common/domain/reports.ts';
import { DataTable, Empty, type Column } from '#desktop/renderer/kit.ts';
import { openEntries } from './entries-dialog.tsx';

interface Place {
  report: Report;
  /** Left out for the total. */
  split?: Split;
  row: ReportRow;
  figure?: Figure;
  side?: 'now' | 'before';
}

const open = ({ report, split, row, figure, side = 'now' }: Place): void =>
  openEntries({
    cell: { ...report.period, split, key: row.key || undefined, figure, isYearBefore: side === 'before' },
    subject: row.name,
    value: figure && row[side][figure],
  });

function FigureLink(place: Place & { figure: Figure }): ReactNode {
  const { row, figure, side = 'now' } = place;
  const value = row[side][figure];
  const text = formatFigure(figure, value);
  if (!value) return <span className="muted">{text}</span>;
  return (
    <button type="button" className="report-figure" data-side={side} onClick={() => open(place)}>
      {text}
    </button>
  );
}

export function Totals({ report }: { report: Report }): ReactNode {
  const row = report.total;
  return (
    <section className="report-totals" aria-label="Gesamt">
      {listShownFigures(report, 'total').map((figure) => (
        <div key={figure} className="panel" role="group" aria-label={figureLabels[figure]} title={figureNotes[figure]}>
          <div className="row muted">
            <span className="grow ellipsis">{figureLabels[figure]}</span>
            {formatChange(figure, row.now[figure], row.before[figure])}
          </div>
          <strong>
            <FigureLink {...{ report, row, figure }} />
          </strong>
          <div className="muted">
            Vorjahr <FigureLink {...{ report, row, figure }} side="before" />
          </div>
        </div>
      ))}
    </section>
  );
}

const PLURALS: Record<Split, string> = {
  hall: 'Hallen',
  feeGroup: 'Tarifgruppen',
  club: 'Vereine',
  account: 'Haushaltsstellen',
};

function listColumns(report: Report, split: Split): Column<ReportRow>[] {
  const figures = listShownFigures(report, split);
  const charted = split === 'hall' ? 'percent' : 'hours';
  const most = Math.max(1, ...report[split].map(({ now }) => now[charted] ?? 0));
  const columnOf = (figure: Figure, side: 'now' | 'before'): Column<ReportRow> => ({
    id: `${figure}-${side}`,
    title: side === 'before' ? 'Vorjahr' : figure === 'unservedWishes' ? 'Unerfüllt' : figureLabels[figure],
    width: isMoney(figure) ? 104 : side === 'now' ? 92 : 72,
    align: 'end',
    cell: (row) => <FigureLink {...{ report, split, row, figure, side }} />,
    sortBy: (row) => row[side][figure],
  });
  const bar: Column<ReportRow> = {
    id: 'bar',
    title: 'Im Vergleich',
    width: 100,
    grows: true,
    isHidden: figures.length > 4,
    cell: ({ now }) => (
      <div className="report-bar" style={{ '--share': (now[charted] ?? 0) / most } as CSSProperties} />
    ),
  };
  return [
    {
      id: 'name',
      title: splitLabels[split],
      width: 170,
      grows: true,
      cell: ({ name }) => name,
      sortBy: ({ name }) => name,
    },
    bar,
    ...figures.flatMap((figure) => [columnOf(figure, 'now'), columnOf(figure, 'before')]),
  ];
}

interface SplitTableProps {
  report: Report;
  split: Split;
  selected: string | undefined;
  onSelect: (key: string | undefined) => void;
}

export function SplitTable({ report, split, selected, onSelect }: SplitTableProps): ReactNode {
  return (
    <DataTable
      id={`report-${split}`}
      noun={[splitLabels[split], PLURALS[split]]}
      columns={listColumns(report, split)}
      source={report[split]}
      rowKey={({ key }) => key}
      selected={selected === undefined ? [] : [selected]}
      onSelect={([key]) => onSelect(key)}
      onOpen={(row) => open({ report, split, row })}
      actions={(row) =>
        listShownFigures(report, split).map((figure) => ({
          label: `${figureLabels[figure]} aufschlüsseln`,
          icon: 'list',
          disabled: !row.now[figure],
          run: () => open({ report, split, row, figure }),
        }))
      }
      empty={
        <Empty
          icon="chart"
          title="Keine Buchungen"
          description="In diesem Zeitraum und im Vorjahr wurde nichts gebucht."
        />
      }
    />
  );
}
