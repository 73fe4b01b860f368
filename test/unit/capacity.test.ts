import fc from 'fast-check';
import { expect, test } from 'vitest';
import { capacityOf, EVERYTHING, remainingIn, takenTimes } from '#common/domain/capacity.ts';
import { hierarchyOf } from '#common/domain/hierarchy.ts';

const IDS = ['0', '1', '2', '3', '4', '5'];
const MINUTES = Array.from({ length: 30 }, (_, minute) => minute);

const modelOf = (bookables, seatsByEvent = new Map()) => ({
  bookables: new Map(bookables.map((bookable) => [bookable.id, bookable])),
  hierarchy: hierarchyOf(bookables),
  seatsByEvent,
});

/** Rooms whose parts always have a higher number, so there is no cycle. */
const buildings = fc.tuple(
  ...IDS.map((id, index) =>
    fc.record({
      id: fc.constant(id),
      type: fc.constant('room'),
      amount: fc.constantFrom(null, 0, 1, 2, 5),
      relatedBookableIds: fc.subarray(IDS.slice(index + 1), { maxLength: Math.min(2, IDS.length - index - 1) }),
    }),
  ),
);
const usage = fc
  .record({
    bookableId: fc.constantFrom(...IDS),
    timeBegin: fc.nat(24),
    length: fc.integer({ min: 1, max: 5 }),
    amount: fc.integer({ min: 1, max: 3 }),
  })
  .map(({ length, ...rest }) => ({ ...rest, timeEnd: rest.timeBegin + length }));

/** The rule in its plainest form: look at one minute and count. */
function fitsAt(minute, rooms, usages, { bookableId, amount }) {
  const cover = (id) => [id, ...rooms[id].relatedBookableIds.flatMap(cover)];
  const present = usages.filter(({ timeBegin, timeEnd }) => timeBegin <= minute && minute < timeEnd);
  const meets = (other) =>
    other.bookableId !== bookableId && cover(other.bookableId).some((id) => cover(bookableId).includes(id));
  const inUse = present
    .filter((other) => other.bookableId === bookableId)
    .reduce((count, other) => count + other.amount, 0);
  return !present.some(meets) && (!rooms[bookableId].amount || inUse + amount <= rooms[bookableId].amount);
}

const seeded = { seed: 2027, numRuns: 2000 };

test('taken times and remaining amounts agree with a minute-by-minute count', () => {
  const holds = (rooms, usages, wanted) => {
    const capacity = capacityOf(rooms[wanted.bookableId], modelOf(rooms));
    const taken = takenTimes(capacity, usages, wanted.amount);
    const fits = MINUTES.map((minute) => fitsAt(minute, rooms, usages, wanted));
    expect(
      MINUTES.map((minute) => !taken.some(({ timeBegin, timeEnd }) => timeBegin <= minute && minute < timeEnd)),
    ).toEqual(fits);
    expect(remainingIn(capacity, usages, wanted) >= wanted.amount).toBe(
      fits.slice(wanted.timeBegin, wanted.timeEnd).every(Boolean),
    );
  };
  fc.assert(fc.property(buildings, fc.array(usage, { maxLength: 12 }), usage, holds), seeded);
});

test("bookables that can get in each other's way share a lock", () => {
  const holds = (rooms, types) => {
    const bookables = rooms.map((room, index) => ({
      ...room,
      type: types[index],
      eventId: index % 2 ? 'event' : null,
    }));
    const capacities = bookables.map((bookable) => capacityOf(bookable, modelOf(bookables, new Map([['event', 10]]))));
    for (const { relevantIds, lockIds } of capacities) {
      expect(relevantIds.filter((id) => !capacities[id].lockIds.some((lockId) => lockIds.includes(lockId)))).toEqual(
        [],
      );
    }
  };
  fc.assert(fc.property(buildings, fc.tuple(...IDS.map(() => fc.constantFrom('room', 'ticket'))), holds), seeded);
});

test("an event's tickets add up to its seats, and a block leaves nothing of an unlimited bookable", () => {
  const [full, reduced] = ['full', 'reduced'].map((id) => ({
    id,
    type: 'ticket',
    amount: null,
    eventId: 'concert',
    relatedBookableIds: [],
  }));
  const period = { timeBegin: 0, timeEnd: 10 };
  const sold = [
    { ...period, bookableId: 'full', amount: 70 },
    { ...period, bookableId: 'reduced', amount: 20 },
  ];
  expect(remainingIn(capacityOf(reduced, modelOf([full, reduced], new Map([['concert', 100]]))), sold, period)).toBe(
    10,
  );
  expect(
    remainingIn(capacityOf(full, modelOf([full])), [{ ...period, bookableId: 'full', amount: EVERYTHING }], period),
  ).toBe(0);
});
