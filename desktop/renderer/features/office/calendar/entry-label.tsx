import { Icon } from '@blueprintjs/core';
import type { ReactNode } from 'react';
import type { CalendarEntry } from '#common/api/office/calendar.ts';
import { describeState } from '#common/domain/booking-state.ts';
import { formatEndTime, formatTime } from '#common/domain/format.ts';
import { colorStyleOf, describeEntry } from './board.ts';

/** The face of an entry in every view. `time` is for one that is being dragged. */
export function EntryLabel({
  entry,
  time = `${formatTime(entry.timeBegin)}–${formatEndTime(entry.timeEnd)}`,
  hasTitle,
}: {
  entry: CalendarEntry;
  time?: string;
  hasTitle?: boolean;
}): ReactNode {
  return (
    <span className="entry-label" data-state={entry.state} style={colorStyleOf(entry)} title={describeEntry(entry)}>
      <span className="entry-time">
        {time} {entry.recurringBookingId && <Icon icon="repeat" size={9} />}
      </span>
      <strong>{entry.booker}</strong>
      {hasTitle && <span>{entry.title}</span>}
      {entry.state === 'requested' && (
        <span className={hasTitle && entry.optionUntil ? undefined : 'visually-hidden'}>{describeState(entry)}</span>
      )}
    </span>
  );
}
