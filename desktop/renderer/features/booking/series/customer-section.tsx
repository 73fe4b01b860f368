import { Link } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import type { SeriesSummary } from '#common/api/booking/series-desk.ts';
import type { Customer } from '#common/api/people/customers.ts';
import { formatCount, formatDate } from '#common/domain/format.ts';
import { stringifySearch } from '#desktop/renderer/app/navigation.ts';
import { DetailsSection, Loaded, useApi, useTenantId, useToday } from '#desktop/renderer/kit.ts';
import { seriesPathOf } from '../bookings/series-link.tsx';
import { describeHalls, describeWeeklyTime, filterCurrent, SeriesChip, sortThroughWeek } from './summary.tsx';
import './series.css';

const MOST_SHOWN = 8;

const describeTerm = ({ firstDay, repeatUntil }: SeriesSummary, today: string): string =>
  firstDay > today ? `ab ${formatDate(firstDay)}` : `bis ${formatDate(repeatUntil)}`;

/** A customer without a current series has no such section. */
export function WeeklyTimes({ customer: { id: customerId } }: { customer: Customer }): ReactNode {
  const today = useToday();
  const query = { ...filterCurrent(today), customerId };
  const source = useApi('GET /api/{tenantId}/recurring-bookings', { params: { tenantId: useTenantId() }, query });
  if (!source.error && !source.data?.length) return null;
  return (
    <DetailsSection title="Wöchentliche Zeiten">
      <Loaded source={source}>
        {(all) => (
          <>
            <ul className="weekly-times">
              {sortThroughWeek(all)
                .slice(0, MOST_SHOWN)
                .map((series) => (
                  <li key={series.id} className="row">
                    <div className="grow">
                      <Link to={seriesPathOf(series.id)}>{describeWeeklyTime(series)}</Link>
                      <div className="muted">
                        {[describeHalls(series), series.team, describeTerm(series, today)].filter(Boolean).join(' · ')}
                      </div>
                    </div>
                    {(series.state !== 'running' || series.sequelId) && <SeriesChip series={series} />}
                  </li>
                ))}
            </ul>
            <Link to={`/admin/serien${stringifySearch({ customerId })}`}>
              {formatCount(all.length, 'Serie', 'Serien')} in der Liste zeigen
            </Link>
          </>
        )}
      </Loaded>
    </DetailsSection>
  );
}
