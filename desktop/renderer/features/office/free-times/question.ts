import * as Type from 'typebox';
import { labels } from '#common/api/offers/bookables.ts';
import { FreeTimesQuery } from '#common/api/offers/free-times.ts';
import { decimal, flag } from '#common/api/schema.ts';
import { addDays, addMonths, weekdayOf } from '#common/domain/time.ts';
import { useToday, useUrlState } from '#desktop/renderer/kit.ts';

const Question = Type.Object({
  ...Type.Pick(FreeTimesQuery, ['weekdays', 'startTime', 'endTime', 'startDate', 'endDate']).properties,
  skipsHolidays: flag('Ohne Ferien und Feiertage'),
  size: decimal('Größe'),
  tags: labels('Tags'),
});
export type Question = Required<Type.Static<typeof Question>>;

/** It starts as tomorrow's evening for half a year, so that there is an answer from the first moment. */
export function useQuestion(): [Question, (changes: Partial<Question>) => void] {
  const [asked, ask] = useUrlState(Question);
  const tomorrow = addDays(useToday(), 1);
  const { startDate = tomorrow } = asked;
  const usual = {
    weekdays: [weekdayOf(startDate)],
    startTime: '18:00',
    endTime: '20:00',
    startDate,
    endDate: addDays(addMonths(startDate, 6), -1),
    skipsHolidays: false,
    size: 0,
    tags: [],
  };
  return [{ ...usual, ...asked }, ask];
}
