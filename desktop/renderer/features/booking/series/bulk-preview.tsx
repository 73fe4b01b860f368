import { Callout } from '@blueprintjs/core';
import { sumBy } from 'es-toolkit';
import type { ReactNode } from 'react';
import type { SeriesResult, SeriesResults, SeriesSummary } from '#common/api/booking/series-desk.ts';
import { formatCount, formatDate, formatEuros, formatNumber } from '#common/domain/format.ts';
import { formatCents, toCents } from '#common/domain/money.ts';
import { problemOf } from '#common/errors.ts';
import { Chip, Loading, type Source } from '#desktop/renderer/kit.ts';
import { totalOf } from './dates-preview.tsx';
import { describeHalls, describeHolder, describeWeeklyTime } from './summary.tsx';
import './series.css';

const MOST_DAYS = 4;

/** Null while the form is incomplete. */
export type PreviewSource = Source<SeriesResults> | null;

/** What needs a look comes first. */
const rank = ({ refusal, takenDays }: SeriesResult): number => (takenDays.length > 0 ? 0 : refusal ? 1 : 2);

function ResultRow({ series, result }: { series: SeriesSummary; result: SeriesResult }): ReactNode {
  const { refusal, dates, priceEur, takenDays } = result;
  const rest = takenDays.length - MOST_DAYS;
  return (
    <tr data-conflict={takenDays.length > 0}>
      <th scope="row">
        <div>{describeHolder(series)}</div>
        <div className="muted">
          {describeHalls(series)} · {describeWeeklyTime(series)}
        </div>
      </th>
      <td>
        {refusal ? (
          <>
            <Chip>unverändert</Chip> {refusal}
          </>
        ) : (
          formatCount(dates, 'Termin', 'Termine')
        )}
        {takenDays.length > 0 && (
          <div>
            Belegt: {takenDays.slice(0, MOST_DAYS).map(formatDate).join(', ')}
            {rest > 0 && ` und ${rest} weitere`}
          </div>
        )}
      </td>
      <td>{!refusal && formatEuros(priceEur)}</td>
    </tr>
  );
}

interface Props {
  series: SeriesSummary[];
  source: PreviewSource;
  /** Says what happens to the dates, such as `Neue Termine`. */
  datesLabel: string;
}

export function BulkPreview({ series, source, datesLabel }: Props): ReactNode {
  if (!source) return <p className="muted">Die Vorschau erscheint, sobald die Angaben vollständig sind.</p>;
  if (source.error) {
    return (
      <Callout compact intent="danger" role="alert">
        {problemOf(source.error).detail}
      </Callout>
    );
  }
  if (!source.data) return <Loading />;
  const results = source.data.series;
  const due = results.filter(({ refusal }) => refusal === null);
  const taken = sumBy(results, ({ takenDays }) => takenDays.length);
  const invoiced = sumBy(due, ({ invoicedDates }) => invoicedDates);
  const paidCents = sumBy(due, ({ paidEur }) => toCents(paidEur));
  const byId = new Map(series.map((one) => [one.id, one]));
  return (
    <>
      <div className="dates-preview bulk-preview">
        <output className="row">
          <strong>{formatCount(due.length, 'Serie', 'Serien')}</strong>
          <span>
            {datesLabel}: <strong>{formatNumber(sumBy(due, ({ dates }) => dates))}</strong>
          </span>
          {taken > 0 && <Chip tone="danger">{formatNumber(taken)} belegt</Chip>}
          {due.length < results.length && <Chip>{formatNumber(results.length - due.length)} unverändert</Chip>}
          <span className="grow" />
          <strong>zusammen {formatEuros(totalOf(due))}</strong>
        </output>
        <section aria-label="Vorschau der Serien" tabIndex={0}>
          <table>
            <thead className="visually-hidden">
              <tr>
                <th scope="col">Serie</th>
                <th scope="col">Ergebnis</th>
                <th scope="col">Preis</th>
              </tr>
            </thead>
            <tbody>
              {results
                .toSorted((a, b) => rank(a) - rank(b))
                .map((result) => {
                  const one = byId.get(result.id);
                  return one && <ResultRow key={result.id} series={one} result={result} />;
                })}
            </tbody>
          </table>
        </section>
      </div>
      {invoiced + paidCents > 0 && (
        <Callout compact intent="warning">
          {invoiced > 0 &&
            `Für ${formatCount(invoiced, 'berechneten Termin', 'berechnete Termine')} folgen Stornorechnungen. `}
          {paidCents > 0 && `${formatCents(paidCents)} sind schon gezahlt und werden zu Guthaben.`}
        </Callout>
      )}
    </>
  );
}
