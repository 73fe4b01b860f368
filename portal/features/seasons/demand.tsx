import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { useParams } from '@tanstack/react-router';
import { groupBy, sortBy, uniq } from 'es-toolkit';
import type { ReactNode } from 'react';
import type { HourDemand } from '#common/api/office/season-applications.ts';
import type { WishOption } from '#common/api/office/seasons.ts';
import { parseMinutes } from '#common/domain/time.ts';
import { mondayFirst, weekdayAbbreviation, weekdayNames } from '#common/domain/weekdays.ts';
import { api } from '#portal/api.ts';
import { ErrorNotice, Skeleton } from '#portal/components/states.tsx';

/** Each has a sign, so that the map can be read without its colours. */
const LEVELS = {
  low: { label: 'wenig gefragt', sign: '', tone: 'success' },
  medium: { label: 'gefragt', sign: '•', tone: 'warning' },
  high: { label: 'stark gefragt', sign: '••', tone: 'danger' },
  taken: { label: 'fest belegt', sign: '×', tone: undefined },
} as const;

type Level = (typeof LEVELS)[keyof typeof LEVELS];

function findLevel({ load, isTaken }: Pick<HourDemand, 'load' | 'isTaken'>): Level {
  if (isTaken) return LEVELS.taken;
  return load < 0.5 ? LEVELS.low : load < 1 ? LEVELS.medium : LEVELS.high;
}

function useDemand(bookableId = ''): UseQueryResult<HourDemand[]> {
  const params = useParams({ from: '/vereine/$tenantId/$id/antrag/$seasonId' });
  return useQuery({
    queryKey: ['demand', params, bookableId],
    queryFn: () => api('GET /api/{tenantId}/clubs/{id}/seasons/{seasonId}/demand', { params, query: { bookableId } }),
    enabled: bookableId !== '',
  });
}

const isWithin = ({ weekdays, startTime, endTime }: WishOption, { weekday, hour }: HourDemand): boolean =>
  weekdays.includes(weekday) && parseMinutes(startTime) < (hour + 1) * 60 && hour * 60 < parseMinutes(endTime);

/** How much an option's first room is asked for, in the busiest hour of its quietest day. */
export function DemandBadge({ option }: { option: WishOption }): ReactNode {
  const hours = useDemand(option.bookableIds[0]).data?.filter((hour) => isWithin(option, hour)) ?? [];
  if (hours.length === 0) return null;
  const days = Object.values(groupBy(hours, ({ weekday }) => weekday));
  const peaks = days.map((day) => Math.max(...day.map(({ load, isTaken }) => (isTaken ? 1 : load))));
  const { label, tone } = findLevel({ load: Math.min(...peaks), isTaken: hours.every(({ isTaken }) => isTaken) });
  return (
    <span className="badge" data-tone={tone}>
      {label}
    </span>
  );
}

/** A tap is a shortcut for the fields above the map, so its cells are no stops for the keyboard. */
export function HeatMap({ option, onPick }: { option: WishOption; onPick: (hour: HourDemand) => void }): ReactNode {
  const { data, ...load } = useDemand(option.bookableIds[0]);
  if (load.isError) return <ErrorNotice error={load.error} onRetry={load.refetch} />;
  if (!data) return load.isLoading && <Skeleton />;
  const weekdays = mondayFirst.filter((day) => data.some(({ weekday }) => weekday === day));
  const hours = uniq(sortBy(data, ['hour']).map(({ hour }) => hour));

  function renderCell(weekday: number, hour: number): ReactNode {
    const cell = data?.find((one) => one.weekday === weekday && one.hour === hour);
    if (!cell) return null;
    const { label, sign, tone } = findLevel(cell);
    return (
      <button
        type="button"
        tabIndex={-1}
        data-tone={tone}
        aria-pressed={isWithin(option, cell)}
        aria-label={`${weekdayNames[weekday]} ${hour} Uhr: ${label}`}
        onClick={() => onPick(cell)}
      >
        {sign}
      </button>
    );
  }

  return (
    <div className="stack-small">
      <table className="heat-map">
        <caption className="muted small">Nachfrage anderer Vereine. Antippen wählt die Zeit.</caption>
        <thead>
          <tr>
            <th scope="col">Uhr</th>
            {weekdays.map((weekday) => (
              <th key={weekday} scope="col">
                {weekdayAbbreviation(weekday)}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {hours.map((hour) => (
            <tr key={hour}>
              <th scope="row">{hour}</th>
              {weekdays.map((weekday) => (
                <td key={weekday}>{renderCell(weekday, hour)}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      <p className="row">
        {Object.values(LEVELS).map(({ label, sign, tone }) => (
          <span key={label} className="badge" data-tone={tone}>
            {sign} {label}
          </span>
        ))}
      </p>
    </div>
  );
}
