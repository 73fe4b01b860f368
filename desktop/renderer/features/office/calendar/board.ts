import type { CSSProperties } from 'react';
import type { Calendar, CalendarEntry, CalendarSpan } from '#common/api/office/calendar.ts';
import { describeState } from '#common/domain/booking-state.ts';
import { formatPeriod } from '#common/domain/format.ts';
import type { Interval } from '#common/domain/intervals.ts';
import type { LocalDate } from '#common/domain/time.ts';

/** Where an entry was dragged to. */
export type Placement = Pick<CalendarEntry, 'timeBegin' | 'timeEnd' | 'items'>;

/** What every view of the calendar gets. */
export interface BoardProps {
  calendar: Calendar;
  onOpen: (entry: CalendarEntry, element: Element) => void;
  onMove: (entry: CalendarEntry, placement: Placement) => void;
  /** Left out for a clerk who may not create bookings. */
  onCreate?: (period: Interval, bookableId?: string) => void;
  onShowDay: (date: LocalDate) => void;
}

export const SNAP_MINUTES = 15;

/** What a click on a day, and not on a time, proposes. */
export const USUAL_HOURS = ['18:00', '20:00'] as const;

/** It shuts a room as a booking does, and so is named where there is no space for the words of other spans. */
export const isBlock = ({ kind }: CalendarSpan): boolean => kind === 'closure' || kind === 'hostedEvent';

export const describeEntry = (entry: CalendarEntry): string =>
  [entry.booker, entry.title, formatPeriod(entry), describeState(entry)].join(', ');

/** A request is grey whatever its colour. */
export const colorStyleOf = ({ color, state }: CalendarEntry): CSSProperties =>
  color && state === 'confirmed' ? ({ '--entry-color': color } as CSSProperties) : {};

export const withRoomReplaced = ({ items }: CalendarEntry, fromId: string, toId: string): CalendarEntry['items'] =>
  items.map((item) => (item.bookableId === fromId ? { ...item, bookableId: toId } : item));
