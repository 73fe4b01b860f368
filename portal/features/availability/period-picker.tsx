import type { ReactNode } from 'react';
import type { Interval } from '#common/domain/intervals.ts';
import { localDateOf, wholeDays, type LocalDate } from '#common/domain/time.ts';
import { Notice } from '#portal/components/states.tsx';
import { DayPicker } from './day-picker.tsx';
import { isFree, periodsBeginningIn, type FreeTimes } from './free-times.ts';
import { PeriodList } from './period-list.tsx';
import { formatHours, type PickerProps } from './picker.ts';

const nameOf = (period: Interval): string =>
  `${formatHours(period)} Uhr${localDateOf(period.timeBegin) === localDateOf(period.timeEnd - 1) ? '' : ' (Folgetag)'}`;

/** A day, then one of its fixed periods. */
export function PeriodPicker(props: PickerProps): ReactNode {
  const { offer, value, onChange } = props;
  if (offer.timePeriods.length === 0) return <Notice>Keine Buchungszeiträume angegeben</Notice>;

  const periodsOn = (date: LocalDate): Interval[] => periodsBeginningIn(offer, wholeDays(date));
  const freeOn = (times: FreeTimes, date: LocalDate): Interval[] =>
    periodsOn(date).filter((period) => isFree(times, period));

  function onlyChoiceOn(times: FreeTimes, date: LocalDate): Interval | null {
    const [only, other] = freeOn(times, date);
    return only && !other ? only : null;
  }

  return (
    <DayPicker
      {...props}
      hasRoomOn={(times, date) => freeOn(times, date).length > 0}
      choiceOn={onlyChoiceOn}
      renderDay={(times, date) => (
        <PeriodList label="Buchungszeit" periods={periodsOn(date)} {...{ times, nameOf, value, onChange }} />
      )}
    />
  );
}
