import { useState, type ReactNode } from 'react';
import type { Offer } from '#common/api/offers/catalogue.ts';
import { formatPeriod } from '#common/domain/format.ts';
import { overlaps, type Interval } from '#common/domain/intervals.ts';
import { fixedPeriodsIn, timeModeOf } from '#common/domain/time-modes.ts';
import { instantAt, localDateOf, localTimeOf, wholeDays } from '#common/domain/time.ts';
import { Choice, TextField } from '#portal/components/fields.tsx';
import { asDate } from '#portal/search-params.ts';
import { useBookingWindow } from '../availability/use-free-times.ts';

interface Props {
  offer: Offer;
  value: Interval | null;
  error: string | undefined;
  onChange: (period: Interval | null) => void;
}

function useDayBounds({ tenantId }: Offer): { min: string; max: string } {
  const { timeBegin, timeEnd } = useBookingWindow(tenantId);
  return { min: localDateOf(timeBegin), max: localDateOf(timeEnd - 1) };
}

function AnyTime({ offer, value, error, onChange }: Props): ReactNode {
  const bounds = useDayBounds(offer);
  const [typed, setTyped] = useState({
    firstDay: value ? localDateOf(value.timeBegin) : '',
    from: value ? localTimeOf(value.timeBegin) : '',
    lastDay: value ? localDateOf(value.timeEnd) : '',
    until: value ? localTimeOf(value.timeEnd) : '',
  });

  function change(fields: Partial<typeof typed>): void {
    const next = { ...typed, ...fields };
    if (typed.lastDay === typed.firstDay && fields.firstDay !== undefined) next.lastDay = fields.firstDay;
    setTyped(next);
    const { firstDay, from, lastDay, until } = next;
    const isComplete = asDate(firstDay) && asDate(lastDay) && from && until;
    // Midnight on the same day means that day's end.
    const end = until === '00:00' && lastDay === firstDay ? '24:00' : until;
    onChange(isComplete ? { timeBegin: instantAt(firstDay, from), timeEnd: instantAt(lastDay, end) } : null);
  }
  const field = (name: keyof typeof typed): { value: string; onChange: (text: string) => void } => ({
    value: typed[name],
    onChange: (text) => change({ [name]: text }),
  });

  return (
    <div className="wished-time">
      <TextField label="Tag" type="date" {...bounds} {...field('firstDay')} error={error} />
      <TextField label="Beginn" type="time" {...field('from')} />
      <TextField label="Letzter Tag" type="date" min={typed.firstDay} {...field('lastDay')} />
      <TextField label="Ende" type="time" {...field('until')} />
    </div>
  );
}

function FixedTime({ offer, value, error, onChange }: Props): ReactNode {
  const bounds = useDayBounds(offer);
  const [day, setDay] = useState(value ? localDateOf(value.timeBegin) : '');
  const listPeriods = (date: string): Interval[] =>
    asDate(date) ? (fixedPeriodsIn(offer, wholeDays(date)) ?? []).filter((it) => overlaps(it, wholeDays(date))) : [];
  const periods = listPeriods(day);

  function changeDay(date: string): void {
    setDay(date);
    const [only, other] = listPeriods(date);
    onChange(only && !other ? only : null);
  }

  return (
    <>
      <TextField
        label="Tag"
        type="date"
        {...bounds}
        value={day}
        error={error}
        hint={asDate(day) && periods.length === 0 ? 'An diesem Tag gibt es keine Buchungszeit.' : undefined}
        onChange={changeDay}
      />
      {periods.length > 0 && (
        <fieldset className="stack-small" aria-label="Buchungszeit">
          {periods.map((period) => (
            <Choice
              key={`${period.timeBegin}-${period.timeEnd}`}
              type="radio"
              name="period"
              isBoxed
              checked={value?.timeBegin === period.timeBegin && value.timeEnd === period.timeEnd}
              onChange={() => onChange(period)}
            >
              {formatPeriod(period)}
            </Choice>
          ))}
        </fieldset>
      )}
    </>
  );
}

/** The pickers offer only what is free, and this asks for what is not. */
export const WishedTime = (props: Props): ReactNode =>
  timeModeOf(props.offer) === 'calendar' ? <AnyTime {...props} /> : <FixedTime {...props} />;
