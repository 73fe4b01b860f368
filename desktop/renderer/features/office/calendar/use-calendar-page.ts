import { useState } from 'react';
import * as Type from 'typebox';
import type { BookingFilter } from '#common/api/booking/bookings.ts';
import type { CalendarQuery } from '#common/api/office/calendar.ts';
import { date as dateField, flag, oneOf } from '#common/api/schema.ts';
import { localDateOf, wholeDays, type LocalDate } from '#common/domain/time.ts';
import { useUrlState } from '#desktop/renderer/kit.ts';
import { daysShown, zooms, type Zoom } from './range.ts';

const CalendarState = Type.Object({
  zoom: oneOf('Ansicht', zooms),
  date: dateField('Datum'),
  plan: flag('Belegungsplan'),
});

interface CalendarPage {
  zoom: Zoom;
  date: LocalDate;
  plan: boolean;
  days: LocalDate[];
  query: CalendarQuery;
  setView: (changes: Partial<Type.Static<typeof CalendarState>>) => void;
}

/** The days that the calendar has in view. */
export function useCalendarPage(filter: BookingFilter): CalendarPage {
  const [view, setView] = useUrlState(CalendarState);
  const [today] = useState(() => localDateOf(Date.now()));
  const { plan = false, date = filter.timeBegin ? localDateOf(filter.timeBegin) : today } = view;
  const zoom = plan && view.zoom === 'month' ? 'week' : (view.zoom ?? 'week');
  const days = daysShown(zoom, date);
  return { zoom, date, plan, days, query: { ...filter, ...wholeDays(days[0] ?? date, days.at(-1)), plan }, setView };
}
