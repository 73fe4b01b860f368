import type { BookableRecord, Catalogue } from '#backend/offers/bookables/catalogue.ts';
import type { BookingFilter } from '#common/api/booking/bookings.ts';
import type { PlanRoom } from '#common/api/office/calendar.ts';
import type { HallGroup } from '#common/api/office/plan-views.ts';
import { listConnected } from '#common/domain/hierarchy.ts';
import { isLetByTime } from '#common/domain/time-modes.ts';
import { compareTexts } from '#common/domain/words.ts';

const TYPE_ORDER = ['event-location', 'room', 'resource'];

const inOrder = (a: BookableRecord, b: BookableRecord): number =>
  TYPE_ORDER.indexOf(a.type) - TYPE_ORDER.indexOf(b.type) || compareTexts(a.title, b.title);

/** The halls of a saved view in its order. A hall that two of its entries stand for goes with the first. */
function arrangeInGroups({ hierarchy }: Catalogue, rooms: PlanRoom[], groups: readonly HallGroup[]): PlanRoom[] {
  const arranged = new Map<string, PlanRoom>();
  for (const { name, bookableIds } of groups) {
    for (const hallIds of bookableIds.map((id) => listConnected(hierarchy, id))) {
      for (const room of rooms.filter(({ id }) => hallIds.includes(id) && !arranged.has(id)))
        arranged.set(room.id, { ...room, group: name });
    }
  }
  return [...arranged.values()];
}

/** All that is booked by time, each part under its whole. A filter for one brings the rest of its hall along. */
export function roomsOf(
  catalogue: Catalogue,
  visible: readonly BookableRecord[],
  { bookable, bookableType }: BookingFilter,
  groups?: readonly HallGroup[],
): PlanRoom[] {
  const { hierarchy } = catalogue;
  const wantedIds = bookable?.flatMap((id) => listConnected(hierarchy, id));
  const shown = visible
    .filter(isLetByTime)
    .filter(({ id, type }) => (wantedIds?.includes(id) ?? true) && (bookableType?.includes(type) ?? true))
    .toSorted(inOrder);
  const shownIds = new Set(shown.map(({ id }) => id));

  // A part that is not shown is passed over, so that its own parts still belong to the hall.
  const listShownParts = (id: string): string[] =>
    (catalogue.bookables.get(id)?.relatedBookableIds ?? []).flatMap((partId) =>
      shownIds.has(partId) ? partId : listShownParts(partId),
    );

  // A part of two wholes stands under the first.
  const rooms = new Map<string, PlanRoom>();
  function add({ id, title }: BookableRecord, depth: number): void {
    if (rooms.has(id)) return;
    rooms.set(id, { id, title, depth, relatedBookableIds: listShownParts(id), group: '' });
    const partIds = hierarchy.partsOf(id);
    if (partIds.length === 0) return;
    const isBelowAnotherPart = (partId: string): boolean =>
      hierarchy.wholesOf(partId).some((wholeId) => shownIds.has(wholeId) && partIds.includes(wholeId));
    for (const part of shown) if (partIds.includes(part.id) && !isBelowAnotherPart(part.id)) add(part, depth + 1);
  }
  for (const room of shown) if (!hierarchy.wholesOf(room.id).some((id) => shownIds.has(id))) add(room, 0);
  return groups ? arrangeInGroups(catalogue, [...rooms.values()], groups) : [...rooms.values()];
}
