import { range, uniq } from 'es-toolkit';
import type { ReactNode } from 'react';
import type { Application, HourDemand } from '#common/api/office/season-applications.ts';
import type { WishOption } from '#common/api/office/seasons.ts';
import { formatMinutes } from '#common/domain/hall-lanes.ts';
import { DAY_MINUTES, parseMinutes } from '#common/domain/time.ts';
import { mondayFirst, weekdayAbbreviation, weekdayNames } from '#common/domain/weekdays.ts';
import { SelectField } from '#portal/components/fields.tsx';
import { HeatMap } from './demand.tsx';
import '../series/series.css';

interface Props {
  application: Application;
  option: WishOption;
  /** The length of the wish's time. */
  minutes: number;
  findError: (field: keyof WishOption) => string | undefined;
  onChange: (option: WishOption) => void;
}

/** The window from a start on, which never runs past midnight. */
export function buildWindow(start: number, minutes: number): Pick<WishOption, 'startTime' | 'endTime'> {
  const end = Math.min(DAY_MINUTES, start + minutes);
  return { startTime: formatMinutes(Math.max(0, end - minutes)), endTime: formatMinutes(end) };
}

export function OptionFields({ application, option, minutes, findError, onChange }: Props): ReactNode {
  const { rooms, stepMinutes } = application;
  const { bookableIds, weekdays, startTime, endTime } = option;
  const change = (fields: Partial<WishOption>): void => onChange({ ...option, ...fields });
  const length = Math.max(minutes, parseMinutes(endTime) - parseMinutes(startTime));
  const listTimes = (own: string, from: number, until: number): ReactNode =>
    uniq([own, ...range(from, until + 1, stepMinutes).map(formatMinutes)])
      .toSorted()
      .map((time) => <option key={time}>{time}</option>);

  /** In an hour that is on offer only in part, the time starts with the offer. Near its end, it ends with it. */
  function pick({ weekday, hour }: HourDemand): void {
    const [midnight, start] = [weekday * DAY_MINUTES, weekday * DAY_MINUTES + hour * 60];
    const hours = rooms.find(({ id }) => id === bookableIds[0])?.offered.find(({ timeEnd }) => timeEnd > start);
    const fitted = hours ? Math.max(hours.timeBegin, Math.min(start, hours.timeEnd - minutes)) : start;
    change({ weekdays: [weekday], ...buildWindow(Math.max(0, fitted - midnight), minutes) });
  }

  return (
    <>
      <SelectField
        label="Raum"
        value={rooms.some(({ id }) => id === bookableIds[0]) ? bookableIds[0] : ''}
        error={findError('bookableIds')}
        hint={
          bookableIds.length > 1 ? `Oder einer von ${bookableIds.length - 1} weiteren, bis Sie neu wählen.` : undefined
        }
        onChange={(id) => change({ bookableIds: [id] })}
      >
        <option value="" disabled>
          Bitte wählen
        </option>
        {rooms.map(({ id, title }) => (
          <option key={id} value={id}>
            {title}
          </option>
        ))}
      </SelectField>
      <fieldset className="series-weekdays" tabIndex={-1} data-invalid={Boolean(findError('weekdays'))}>
        <legend>Mögliche Tage</legend>
        {mondayFirst.map((day) => (
          <button
            key={day}
            type="button"
            className="chip"
            aria-label={weekdayNames[day]}
            aria-pressed={weekdays.includes(day)}
            onClick={() =>
              change({ weekdays: weekdays.includes(day) ? weekdays.filter((one) => one !== day) : [...weekdays, day] })
            }
          >
            {weekdayAbbreviation(day)}
          </button>
        ))}
      </fieldset>
      {findError('weekdays') && <p className="field-error">{findError('weekdays')}</p>}
      <div className="wish-pair">
        <SelectField
          label="Frühestens ab"
          value={startTime}
          onChange={(time) => change(buildWindow(parseMinutes(time), length))}
        >
          {listTimes(startTime, 0, DAY_MINUTES - minutes)}
        </SelectField>
        <SelectField
          label="Spätestens bis"
          value={endTime}
          error={findError('endTime')}
          onChange={(time) => change({ endTime: time })}
        >
          {listTimes(endTime, parseMinutes(startTime) + minutes, DAY_MINUTES)}
        </SelectField>
      </div>
      <HeatMap option={option} onPick={pick} />
    </>
  );
}
