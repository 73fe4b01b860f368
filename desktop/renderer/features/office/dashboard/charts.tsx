/** Each bar is a link with its figure in words, so the charts work by keyboard and with a screen reader. */

import { Button } from '@blueprintjs/core';
import { Link } from '@tanstack/react-router';
import type { CSSProperties, ReactNode } from 'react';
import type { BookingFilter } from '#common/api/booking/bookings.ts';
import type { Dashboard } from '#common/api/office/dashboard.ts';
import { formatEuros, formatMonth, formatNumber } from '#common/domain/format.ts';
import { monthOf } from '#common/domain/time-modes.ts';
import { addMonths } from '#common/domain/time.ts';
import { bookingListPath } from '#desktop/renderer/features/booking/bookings/list-path.ts';
import { Empty } from '#desktop/renderer/kit.ts';

const monthName = (month: string): string => formatMonth(`${month}-01`);
const shortMonths = new Intl.DateTimeFormat('de-DE', { timeZone: 'UTC', month: 'short' });
const shortMonthName = (month: string): string => shortMonths.format(new Date(month));

const SHORTENED_FROM = 10_000;

/** Fits above a narrow column. The highest one decides the unit of all. */
const roughly = (euros: number, most: number): string =>
  most < SHORTENED_FROM
    ? formatNumber(Math.round(euros))
    : `${formatNumber(euros < SHORTENED_FROM ? Math.round(euros / 100) / 10 : Math.round(euros / 1000))} T`;

const releasedIn = (month: string): BookingFilter => ({ status: ['confirmed'], ...monthOf(`${month}-01`) });

const shareOf = (value: number, most: number): CSSProperties => ({ '--share': value / most }) as CSSProperties;

export function UseChart({ figures, onMonth }: { figures: Dashboard; onMonth: (month: string) => void }): ReactNode {
  const { month, use } = figures;
  const most = use[0]?.hours ?? 1;
  const step = (months: number): void => onMonth(addMonths(`${month}-01`, months).slice(0, 7));
  return (
    <section className="panel stack" aria-label="Nutzung nach Raum">
      <div className="row">
        <h2 className="grow">Nutzung nach Raum</h2>
        <Button
          size="small"
          variant="minimal"
          icon="chevron-left"
          aria-label="Vorheriger Monat"
          onClick={() => step(-1)}
        />
        <output>{monthName(month)}</output>
        <Button
          size="small"
          variant="minimal"
          icon="chevron-right"
          aria-label="Nächster Monat"
          onClick={() => step(1)}
        />
      </div>
      {use.length === 0 && <Empty icon="horizontal-bar-chart" title="In diesem Monat ist kein Raum belegt." />}
      <div className="use-chart">
        {use.map(({ bookableId, title, hours }) => (
          <Link key={bookableId} title={title} to={bookingListPath({ ...releasedIn(month), bookable: [bookableId] })}>
            <span className="ellipsis">{title}</span>
            <span className="chart-bar" style={shareOf(hours, most)} />
            <span>{formatNumber(Math.round(hours * 10) / 10)} Std.</span>
          </Link>
        ))}
      </div>
    </section>
  );
}

export function IncomeChart({ figures: { month: current, income } }: { figures: Dashboard }): ReactNode {
  const most = Math.max(...income.map(({ incomeEur }) => incomeEur));
  return (
    <section className="panel stack" aria-label="Einnahmen nach Monat">
      <div className="row">
        <h2 className="grow">Einnahmen nach Monat</h2>
        <span className="muted">freigegeben, brutto in €</span>
      </div>
      {most === 0 ? (
        <Empty icon="vertical-bar-chart-asc" title="In diesen Monaten gibt es keine Einnahmen." />
      ) : (
        <div className="income-chart">
          {income.map(({ month, incomeEur }) => {
            const label = `${monthName(month)}: ${formatEuros(incomeEur)}`;
            return (
              <Link
                key={month}
                to={bookingListPath(releasedIn(month))}
                className={month === current ? 'is-current' : undefined}
                title={label}
                aria-label={label}
              >
                <span>{incomeEur > 0 && roughly(incomeEur, most)}</span>
                <span className="chart-bar" style={shareOf(incomeEur, most)} />
                <span className="muted">{shortMonthName(month)}</span>
              </Link>
            );
          })}
        </div>
      )}
    </section>
  );
}
