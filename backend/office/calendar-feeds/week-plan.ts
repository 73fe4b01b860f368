/** A hall's public week. It reads only when something is in use and never a booking, so it cannot name anyone. */

import { isListedFor } from '#backend/offers/bookables/audience.ts';
import {
  getBookable,
  unknownBookable,
  wholesOf,
  type BookableRecord,
  type Catalogue,
} from '#backend/offers/bookables/catalogue.ts';
import { getOffer, shopWith } from '#backend/offers/catalogue/queries.ts';
import { occupancyIn, usageOf } from '#backend/offers/occupancy/queries.ts';
import type { Db } from '#backend/platform/db/db.ts';
import { unofferedTimes } from '#common/domain/booking-limits.ts';
import { capacityOf, takenTimes, type Usage } from '#common/domain/capacity.ts';
import { formatTimesWithin } from '#common/domain/day-times.ts';
import { gaps, merge, overlaps, type Interval } from '#common/domain/intervals.ts';
import { findReservedTimes } from '#common/domain/reserved-hours.ts';
import { timeModeOf } from '#common/domain/time-modes.ts';
import { addDays, datesFrom, wholeDays, type LocalDate } from '#common/domain/time.ts';

interface Stretch extends Interval {
  kind: 'free' | 'taken' | 'partly';
  label: string;
}

export interface WeekPlan {
  offer: BookableRecord;
  tenantName: string;
  monday: LocalDate;
  days: { date: LocalDate; stretches: (Pick<Stretch, 'kind' | 'label'> & { times: string })[] }[];
}

interface Uses {
  usages: Usage[];
  /** Those of the usages that are closures. */
  closures: Usage[];
}

function stretchesOf(
  catalogue: Catalogue,
  offer: BookableRecord,
  { usages, closures }: Uses,
  week: Interval,
): Stretch[] {
  const capacity = capacityOf(offer, catalogue);
  const partIds = catalogue.hierarchy.partsOf(offer.id);
  const ofWhole = usages.filter(({ bookableId }) => !partIds.includes(bookableId));
  const closed = merge(closures.filter(({ bookableId }) => !partIds.includes(bookableId)));
  const taken = takenTimes(capacity, ofWhole, 1).flatMap((time) => gaps(time, closed));
  const open = gaps(week, [
    ...unofferedTimes(offer, wholesOf(catalogue, offer.id), week, catalogue.holidays),
    ...takenTimes(capacity, usages, 1),
  ]);
  const reserved = findReservedTimes(offer, week, catalogue);
  const free = open.flatMap((time) => gaps(time, reserved));
  const inRound = open.flatMap((time) => gaps(time, free));
  const as = (kind: Stretch['kind'], label: string, times: Interval[]): Stretch[] =>
    times.map((time) => ({ ...time, kind, label }));
  const ofParts = partIds.flatMap((id) => {
    const part = getBookable(catalogue, id);
    const times = merge(usages.filter(({ bookableId }) => bookableId === id)).flatMap((time) => gaps(time, closed));
    return as('partly', isListedFor(part, null) ? `${part.title} belegt` : 'Teilweise belegt', times);
  });
  return [
    ...as('free', 'Frei', free),
    ...as('taken', 'In Vergabe', inRound),
    ...as('taken', 'Belegt', taken),
    ...as('taken', 'Gesperrt', closed),
    ...ofParts,
  ];
}

/** Always as a guest sees it: the page is made to stand on someone else's site. */
export async function weekPlanOf(db: Db, id: string, monday: LocalDate): Promise<WeekPlan> {
  const { catalogue, tenantName } = await shopWith(db, id);
  const offer = getOffer(catalogue, id, null);
  if (timeModeOf(offer) === 'stock') throw unknownBookable('id');

  const sunday = addDays(monday, 6);
  const week = wholeDays(monday, sunday);
  const { relevantIds } = capacityOf(offer, catalogue);
  const rows = occupancyIn(db.forTenant(offer.tenantId), relevantIds, week);
  const uses = { usages: await usageOf(rows.clone()), closures: await usageOf(rows.whereNotNull('closurePk')) };
  const stretches = stretchesOf(catalogue, offer, uses, week).toSorted((a, b) => a.timeBegin - b.timeBegin);
  const days = datesFrom(monday, sunday).map((date) => {
    const day = wholeDays(date);
    const ofDay = stretches.filter((stretch) => overlaps(stretch, day));
    return {
      date,
      stretches: ofDay.map(({ kind, label, ...time }) => ({ kind, label, times: formatTimesWithin(day, time) })),
    };
  });
  return { offer, tenantName, monday, days };
}
