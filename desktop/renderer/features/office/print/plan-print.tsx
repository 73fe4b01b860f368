import { HTMLSelect } from '@blueprintjs/core';
import { Fragment, type ReactNode } from 'react';
import type { TypicalWeek } from '#common/api/office/hall-plans.ts';
import { formatDate } from '#common/domain/format.ts';
import { listSurprises, namePlanFile } from '#common/domain/hall-plan.ts';
import { tabulateDays, tabulateTypicalWeek, type PlanTable } from '#common/domain/plan-table.ts';
import { compareTexts } from '#common/domain/words.ts';
import { HallGrid } from '#desktop/renderer/components/hall-grid/hall-grid.tsx';
import type { GridBlock } from '#desktop/renderer/components/hall-grid/model.ts';
import { Sheet, type PaperSize } from '#desktop/renderer/components/sheet.tsx';
import { useFilterLabels } from '#desktop/renderer/features/booking/bookings/filter-labels.ts';
import { optionsOf, useApi, useStored, useTenantId } from '#desktop/renderer/kit.ts';
import { buildDayGrid, buildTypicalGrid, describeWeeklyHours, type PlanGrid } from '../calendar/plan-grid.tsx';
import { Legend } from '../calendar/plan-parts.tsx';
import { titleOf } from '../calendar/range.ts';
import type { CalendarPage } from '../calendar/use-calendar-page.ts';
import './plan-print.css';

function Paper({ grid, isTypical }: { grid: PlanGrid<GridBlock>; isTypical: boolean }): ReactNode {
  return (
    <div className="paper-plan" inert>
      <Legend isTypical={isTypical} />
      <HallGrid label="Belegungsplan auf Papier" {...grid} />
    </div>
  );
}

const LAYOUTS = { grid: 'Zeitleiste wie auf dem Bildschirm', table: 'Tabelle mit vollen Namen' };

/** A narrow block cuts a name short, and paper has no tooltip. */
function Table({ headers, halls }: PlanTable): ReactNode {
  return (
    <table className="paper-table">
      <thead>
        <tr>
          {['Halle', ...headers].map((header) => (
            <th key={header} scope="col">
              {header}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {halls.map(({ id, title, group, days }, index) => (
          <Fragment key={id}>
            {group && group !== halls[index - 1]?.group && (
              <tr className="paper-group">
                <th colSpan={headers.length + 1} scope="colgroup">
                  {group}
                </th>
              </tr>
            )}
            <tr>
              <th scope="row">{title}</th>
              {days.map((lines, day) => (
                <td key={day}>
                  {lines.map(({ times, part, text }, line) => (
                    <div key={line}>
                      <strong>{times}</strong> {part && `${part}: `}
                      {text}
                    </div>
                  ))}
                </td>
              ))}
            </tr>
          </Fragment>
        ))}
      </tbody>
    </table>
  );
}

/** Paper cannot be clicked, so what the marks stand for follows the grid. */
function DifferingDates({ times }: TypicalWeek): ReactNode {
  const marked = times
    .filter((time) => listSurprises(time).length > 0)
    .toSorted((a, b) => compareTexts(a.title, b.title));
  if (marked.length === 0) return null;
  return (
    <>
      <h3>Abweichende Termine</h3>
      <ul className="paper-differences">
        {marked.map((time) => (
          <li key={`${time.recurringBookingId} ${time.weekday}`}>
            <strong>
              {time.title}, {describeWeeklyHours(time)}, {time.booker}:
            </strong>{' '}
            {listSurprises(time)
              .map(({ date, kind, text }) => `${formatDate(date)} ${kind === 'changed' ? text : 'entfällt'}`)
              .join('; ')}
          </li>
        ))}
      </ul>
    </>
  );
}

/** The plan as the screen behind the dialog shows it. */
export function PlanPrint({ page }: { page: CalendarPage }): ReactNode {
  const { query, isTypical, zoom, date, lastDay, days, planView } = page;
  const [size, setSize] = useStored<PaperSize>('print.planSize', 'A4');
  const [layout, setLayout] = useStored('print.planLayout', 'grid');
  const input = { params: { tenantId: useTenantId() }, query };
  const calendar = useApi('GET /api/{tenantId}/calendar', input, { enabled: !isTypical });
  const typical = useApi('GET /api/{tenantId}/typical-week', input, { enabled: isTypical });
  const filters = useFilterLabels({ ...query, timeBegin: undefined, timeEnd: undefined }).map(({ text }) => text);
  const period = isTypical ? `Serien vom ${formatDate(date)} bis ${formatDate(lastDay)}` : titleOf(zoom, date);
  const cutOff = calendar.data?.completeUntil && `unvollständig ab dem ${formatDate(calendar.data.completeUntil)}`;

  const sheet = {
    isLandscape: true,
    size,
    title: isTypical ? 'Typische Woche' : 'Belegungsplan',
    subtitle: [period, planView?.name, ...filters, cutOff].filter(Boolean).join(' · '),
    fileName: namePlanFile(query, isTypical),
    options: (
      <>
        <HTMLSelect
          aria-label="Darstellung"
          options={optionsOf(LAYOUTS)}
          value={layout}
          onChange={({ target }) => setLayout(target.value)}
        />
        <HTMLSelect
          aria-label="Papier"
          options={['A4', 'A3']}
          value={size}
          onChange={({ target }) => setSize(target.value as PaperSize)}
        />
      </>
    ),
  };
  return isTypical ? (
    <Sheet {...sheet} source={typical}>
      {(week) =>
        layout === 'table' ? (
          <Table {...tabulateTypicalWeek(week)} />
        ) : (
          <>
            <Paper grid={buildTypicalGrid(week)} isTypical />
            <DifferingDates {...week} />
          </>
        )
      }
    </Sheet>
  ) : (
    <Sheet {...sheet} source={calendar}>
      {(loaded) =>
        layout === 'table' ? (
          <Table {...tabulateDays(loaded, days)} />
        ) : (
          <Paper grid={buildDayGrid(loaded, days)} isTypical={false} />
        )
      }
    </Sheet>
  );
}
