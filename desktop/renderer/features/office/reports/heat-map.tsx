import { SegmentedControl } from '@blueprintjs/core';
import { useState, type CSSProperties, type KeyboardEvent, type ReactNode } from 'react';
import type { HeatMap, ReportPeriod } from '#common/api/office/reports.ts';
import { formatFigure, listOpenHours } from '#common/domain/reports.ts';
import { mondayFirst, weekdayAbbreviation, weekdayNames } from '#common/domain/weekdays.ts';
import { openEntries } from './entries-dialog.tsx';

const SIDES = [
  { value: 'now', label: 'Zeitraum' },
  { value: 'before', label: 'Vorjahr' },
];

/** The map is one stop for the Tab key, and the arrows move within it. */
function moveFocus(event: KeyboardEvent<HTMLButtonElement>, width: number): void {
  const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -width, ArrowDown: width }[event.key];
  if (step === undefined) return;
  event.preventDefault();
  event.stopPropagation();
  const tiles = [...(event.currentTarget.closest('table')?.querySelectorAll('button') ?? [])];
  tiles[tiles.indexOf(event.currentTarget) + step]?.focus();
}

interface HeatMapProps {
  map: HeatMap;
  name: string;
  period: ReportPeriod;
}

export function HeatMapPanel({ map, name, period }: HeatMapProps): ReactNode {
  const [side, setSide] = useState<'now' | 'before'>('now');
  const hours = listOpenHours([map.now, map.before]);

  function drawTile(weekday: number, hour: number): ReactNode {
    const value = map[side][weekday]?.[hour] ?? null;
    const when = `${weekdayNames[weekday]} ${hour}–${hour + 1} Uhr`;
    const label = `${when}: ${value === null ? 'geschlossen' : formatFigure('percent', value)}`;
    const ofHall = map.key ? { split: 'hall' as const, key: map.key } : {};
    const cell = { ...period, ...ofHall, figure: 'percent' as const, weekday, hour, isYearBefore: side === 'before' };
    return (
      <td key={hour}>
        <button
          type="button"
          tabIndex={weekday === 1 && hour === hours[0] ? 0 : -1}
          title={label}
          aria-label={label}
          data-use={value === null ? 'closed' : value >= 60 ? 'high' : 'low'}
          style={{ '--percent': value ?? 0 } as CSSProperties}
          onKeyDown={(event) => moveFocus(event, hours.length)}
          onClick={() => openEntries({ cell, subject: `${name}, ${when}`, value })}
        >
          {value !== null && Math.round(value)}
        </button>
      </td>
    );
  }

  return (
    <section className="panel heat-map" aria-label="Auslastung nach Wochentag und Uhrzeit">
      <div className="row">
        <h2 className="grow ellipsis">
          {name}{' '}
          <span className="muted">
            in % der Öffnungszeit
            {!map.hasOpeningHours &&
              (map.key ? ', rund um die Uhr gerechnet' : '; ohne Öffnungszeiten zählen 24 Stunden')}
          </span>
        </h2>
        <SegmentedControl
          size="small"
          aria-label="Jahr"
          options={SIDES}
          value={side}
          onValueChange={(next) => setSide(next as typeof side)}
        />
      </div>
      {hours.length === 0 ? (
        <p className="muted">In diesem Zeitraum war keine Halle und kein Raum geöffnet.</p>
      ) : (
        <table>
          <thead>
            <tr>
              <th scope="col">Uhr</th>
              {hours.map((hour) => (
                <th key={hour} scope="col">
                  {hour}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {mondayFirst.map((weekday) => (
              <tr key={weekday}>
                <th scope="row">{weekdayAbbreviation(weekday)}</th>
                {hours.map((hour) => drawTile(weekday, hour))}
              </tr>
            ))}
          </tbody>
        </table>
      )}
    </section>
  );
}
