import { useState, type ReactNode } from 'react';
import type { Closure, ClosureRest } from '#common/api/office/closures.ts';
import { formatDate, formatEndTime, formatPeriod, formatTime } from '#common/domain/format.ts';
import type { Interval } from '#common/domain/intervals.ts';
import { Chip } from '#desktop/renderer/kit.ts';

export const roomsOf = ({ rooms }: Closure): string => rooms.map(({ title }) => title).join(', ');

export const isInForce = ({ timeLifted, timeEnd }: Closure): boolean => timeLifted === null && timeEnd > Date.now();

export function ClosureStatus({ closure }: { closure: Closure }): ReactNode {
  const [now] = useState(Date.now);
  if (!isInForce(closure)) return <Chip>{closure.timeLifted === null ? 'vorbei' : 'aufgehoben'}</Chip>;
  return closure.timeBegin > now ? <Chip tone="warning">geplant</Chip> : <Chip tone="danger">gesperrt</Chip>;
}

/** `17:00–18:00 Uhr`, with the day only where the booking has several, or the parts that it keeps. */
export function describeRest(rest: ClosureRest, booking: Interval): string {
  if (rest.partTitles.length > 0) return rest.partTitles.join(', ');
  const isOfOneDay = formatDate(booking.timeBegin) === formatDate(booking.timeEnd - 1);
  const times = rest.later ? [rest, rest.later] : [rest];
  if (!isOfOneDay) return times.map((time) => formatPeriod(time)).join(' und ');
  return `${times.map(({ timeBegin, timeEnd }) => `${formatTime(timeBegin)}–${formatEndTime(timeEnd)}`).join(' und ')} Uhr`;
}
