import type { BookableRecord, Catalogue } from '#backend/offers/bookables/catalogue.ts';
import type { BookingFilter } from '#common/api/booking/bookings.ts';
import type { PlanRoom } from '#common/api/office/calendar.ts';
import { isLetByTime } from '#common/domain/time-modes.ts';
import { compareTexts } from '#common/domain/words.ts';

const TYPE_ORDER = ['event-location', 'room', 'resource'];

const inOrder = (a: BookableRecord, b: BookableRecord): number =>
  TYPE_ORDER.indexOf(a.type) - TYPE_ORDER.indexOf(b.type) || compareTexts(a.title, b.title);

/** All that is booked by time, each part under its whole. A filter for one brings its parts and wholes along. */
export function roomsOf(
  { hierarchy }: Catalogue,
  visible: readonly BookableRecord[],
  { bookable, bookableType }: BookingFilter,
): PlanRoom[] {
  const wantedIds = bookable?.flatMap((id) => [id, ...hierarchy.partsOf(id), ...hierarchy.wholesOf(id)]);
  const shown = visible
    .filter(isLetByTime)
    .filter(({ id, type }) => (wantedIds?.includes(id) ?? true) && (bookableType?.includes(type) ?? true))
    .toSorted(inOrder);
  const shownIds = new Set(shown.map(({ id }) => id));

  // A part of two wholes stands under the first.
  const rooms = new Map<string, PlanRoom>();
  function add({ id, title }: BookableRecord, depth: number): void {
    if (rooms.has(id)) return;
    rooms.set(id, { id, title, depth });
    const partIds = hierarchy.partsOf(id);
    const isBelowAnotherPart = (partId: string): boolean =>
      hierarchy.wholesOf(partId).some((wholeId) => shownIds.has(wholeId) && partIds.includes(wholeId));
    for (const part of shown) if (partIds.includes(part.id) && !isBelowAnotherPart(part.id)) add(part, depth + 1);
  }
  for (const room of shown) if (!hierarchy.wholesOf(room.id).some((id) => shownIds.has(id))) add(room, 0);
  return [...rooms.values()];
}
