import { useEffect, useState } from 'react';
import type { NewRecurrence, Recurrence } from '#common/api/booking/recurrence.ts';
import type { Offer } from '#common/api/offers/catalogue.ts';
import { formatDate } from '#common/domain/format.ts';
import type { Interval } from '#common/domain/intervals.ts';
import { followingFirstDate, latestEndOf, usualRecurrence } from '#common/domain/recurrence.ts';
import { timeModeOf } from '#common/domain/time-modes.ts';
import { localDateOf, type LocalDate } from '#common/domain/time.ts';
import { useKeptTerm } from '../orders/kept.ts';

export interface RecurrenceChoice {
  first: LocalDate;
  /** Null for a single date. */
  rule: NewRecurrence | null;
  /** Set while the last day is missing or out of bounds. Nothing can be priced then. */
  endFault: string | undefined;
  turn: (isOn: boolean) => void;
  change: (fields: Partial<NewRecurrence>) => void;
}

function endFaultOf({ repeatUntil }: Recurrence, first: LocalDate): string | undefined {
  const last = latestEndOf(first);
  if (repeatUntil.length === first.length && repeatUntil >= first && repeatUntil <= last) return undefined;
  return `Bitte wählen Sie einen Tag vom ${formatDate(first)} bis zum ${formatDate(last)}.`;
}

/** Null where no series can be booked: until there is a time, and unless every item allows it. */
export function useRecurrence(
  offerId: string,
  items: readonly Offer[],
  period: Interval | null,
): RecurrenceChoice | null {
  const [kept, setTyped] = useKeptTerm(offerId, 'series');
  const first = period && localDateOf(period.timeBegin);
  // A series follows a change of date on this page. One that was kept for another date was abandoned.
  const [abandoned] = useState(kept?.first === first ? null : kept);
  const typed = kept === abandoned ? null : kept;
  const rule =
    !typed || !first ? null : typed.first === first ? typed.rule : followingFirstDate(typed.rule, typed.first, first);
  useEffect(() => {
    if (rule && first && typed?.first !== first) setTyped({ rule, first });
  });
  if (!first || !items.every((item) => item.allowRecurringBooking)) return null;

  const repeatUnit = items.some((item) => timeModeOf(item) === 'month') ? 'month' : 'week';
  return {
    first,
    rule,
    endFault: rule ? endFaultOf(rule, first) : undefined,
    turn: (isOn) => setTyped(isOn ? { rule: { ...usualRecurrence(first, items), repeatUnit }, first } : null),
    change: (fields) => setTyped(rule && { rule: { ...rule, ...fields }, first }),
  };
}
