import type { ReactNode } from 'react';
import type { Offer } from '#common/api/offers/catalogue.ts';
import { findLongestHours, formatDuration } from '#common/domain/booking-limits.ts';
import { addDuration, movePeriod } from '#common/domain/durations.ts';
import { formatDay, formatEndTime, formatTime } from '#common/domain/format.ts';
import { contains, type Interval } from '#common/domain/intervals.ts';
import { datesFrom, instantAt, localDateOf, localTimeOf, type LocalDate } from '#common/domain/time.ts';
import { SelectField } from '#portal/components/fields.tsx';
import { DayBar } from './day-bar.tsx';
import { DayPicker } from './day-picker.tsx';
import {
  endBounds,
  endsOn,
  isFree,
  periodFrom,
  startsOn,
  stretchesOn,
  usualDuration,
  type FreeTimes,
} from './free-times.ts';
import { formatHours, type PickerProps } from './picker.ts';

/** The tenant's longest duration is named only where the free times would allow more than a day. */
function durationHint(offer: Offer, { limits }: FreeTimes, spansDays: boolean): string {
  const { minBookingDuration: least, maxBookingDuration: most } = offer;
  const bounds = [
    least && `mindestens ${formatDuration(least)}`,
    (most || spansDays) && `höchstens ${formatDuration(findLongestHours(offer, limits))}`,
  ].filter(Boolean);
  return bounds.length > 0 ? `Dauer: ${bounds.join(', ')}` : '';
}

function DayTimes({
  offer,
  value,
  onChange,
  times,
  date,
}: PickerProps & { times: FreeTimes; date: LocalDate }): ReactNode {
  const chosen = value && localDateOf(value.timeBegin) === date && isFree(times, value) ? value : null;
  const stretches = stretchesOn(offer, times, date);
  const endFrom = (timeBegin: number): number =>
    chosen ? movePeriod(chosen, timeBegin).timeEnd : addDuration(timeBegin, usualDuration(offer));
  const beginAt = (timeBegin: number): void => onChange(periodFrom(offer, times, timeBegin, endFrom(timeBegin)));
  const endAt = (timeEnd: number): void => onChange(chosen && periodFrom(offer, times, chosen.timeBegin, timeEnd));

  const endDate = chosen ? localDateOf(chosen.timeEnd - 1) : date;
  const bounds = chosen && endBounds(offer, times, chosen.timeBegin);
  const endDates = bounds ? datesFrom(localDateOf(bounds.earliest - 1), localDateOf(bounds.latest - 1)) : [];
  const spansDays = endDates.some((other) => other !== date);
  const hint = durationHint(offer, times, spansDays);
  // A time from a link may lie between the steps; it is still shown as chosen.
  const including = (options: number[], current?: number): number[] =>
    current === undefined || options.includes(current) ? options : [...options, current].toSorted((a, b) => a - b);
  const ends = chosen ? including(endsOn(offer, times, chosen.timeBegin, endDate), chosen.timeEnd) : [];

  return (
    <>
      <DayBar date={date} free={stretches} chosen={chosen} />
      <fieldset className="row" aria-label="Freie Zeiten">
        <span className="muted small">Frei:</span>
        {stretches.map((stretch) => (
          <button
            key={stretch.timeBegin}
            type="button"
            className="chip free"
            onClick={() => !(chosen && contains(stretch, chosen)) && beginAt(stretch.timeBegin)}
          >
            {formatHours(stretch)}
          </button>
        ))}
      </fieldset>
      <div className="time-fields">
        <SelectField label="Beginn" value={chosen?.timeBegin ?? ''} onChange={(start) => beginAt(Number(start))}>
          {!chosen && <option value="">Uhrzeit</option>}
          {including(startsOn(offer, times, date), chosen?.timeBegin).map((start) => (
            <option key={start} value={start}>{`${formatTime(start)} Uhr`}</option>
          ))}
        </SelectField>
        <SelectField
          label="Ende"
          disabled={!chosen}
          value={chosen?.timeEnd ?? ''}
          onChange={(end) => endAt(Number(end))}
        >
          {!chosen && <option value="">Uhrzeit</option>}
          {ends.map((end) => (
            <option key={end} value={end}>{`${formatEndTime(end)} Uhr`}</option>
          ))}
        </SelectField>
        {chosen && spansDays && (
          <SelectField
            label="Letzter Tag"
            value={endDate}
            onChange={(other) => endAt(instantAt(other, formatEndTime(chosen.timeEnd)))}
          >
            {endDates.map((other) => (
              <option key={other} value={other}>
                {other === date ? 'Am selben Tag' : formatDay(other)}
              </option>
            ))}
          </SelectField>
        )}
      </div>
      {hint && <p className="muted small">{hint}</p>}
    </>
  );
}

/** Any start and end within the free times, over several days where they are free. */
export function CalendarPicker(props: PickerProps): ReactNode {
  const { offer, value } = props;

  function sameTimeOn(times: FreeTimes, date: LocalDate): Interval | null {
    if (!value) return null;
    const moved = movePeriod(value, instantAt(date, localTimeOf(value.timeBegin)));
    return isFree(times, moved) ? moved : null;
  }

  return (
    <DayPicker
      {...props}
      hasRoomOn={(times, date) => startsOn(offer, times, date).length > 0}
      choiceOn={sameTimeOn}
      renderDay={(times, date) => <DayTimes {...props} times={times} date={date} />}
    />
  );
}
