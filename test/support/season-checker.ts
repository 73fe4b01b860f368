/**
 * Judges a season's plan minute by minute. It imports nothing, so that it cannot share a mistake with the solver.
 *
 * A round is `{ranks, stepMinutes, rooms, standing, wishes, caps, lastTimes}` as in `GET …/board`.
 */

const WEEK = 7 * 1440;
const minuteOf = (time) => Number(time.split(':')[0]) * 60 + Number(time.split(':')[1]);
const clockOf = (minute) => new Date(minute * 60_000).toISOString().slice(11, 16);
const beginOf = (time) => time.weekday * 1440 + minuteOf(time.startTime);
const endOf = (time) => time.weekday * 1440 + minuteOf(time.endTime);
const byId = (list, id) => list.find((item) => item.id === id);
const sum = (list, valueOf) => list.reduce((total, item) => total + Number(valueOf(item)), 0);

const coverOf = (round, id) => [
  id,
  ...(byId(round.rooms, id)?.relatedBookableIds ?? []).flatMap((part) => coverOf(round, part)),
];

const optionOf = (wish, time) =>
  wish.options.findIndex(
    (option) =>
      option.bookableIds.includes(time.bookableId) &&
      option.weekdays.includes(time.weekday) &&
      minuteOf(option.startTime) <= minuteOf(time.startTime) &&
      minuteOf(time.endTime) <= minuteOf(option.endTime),
  );

/** For each room, who is in it or in one of its wholes at each minute of the week. */
function paintWeek(round, times) {
  const painted = new Map(round.rooms.map(({ id }) => [id, new Map()]));
  const planned = times.map((time) => {
    const room = byId(round.rooms, time.bookableId);
    const [timeBegin, timeEnd] = [beginOf(time) - room.minutesBefore, endOf(time) + room.minutesAfter];
    return { bookableId: room.id, timeBegin, timeEnd, amount: 1, isPlanned: true };
  });
  for (const use of [...round.standing, ...planned])
    for (const minutes of new Set(coverOf(round, use.bookableId).flatMap((id) => painted.get(id) ?? [])))
      for (let minute = use.timeBegin + WEEK; minute < use.timeEnd + WEEK; minute++)
        minutes.set(minute % WEEK, [...(minutes.get(minute % WEEK) ?? []), use]);
  return painted;
}

/** Every rule that the times break. */
export function findFaults(round, times) {
  const faults = new Set();
  const days = new Set();
  for (const time of times) {
    const [wish, room] = [byId(round.wishes, time.wishId), byId(round.rooms, time.bookableId)];
    const [begin, end] = [beginOf(time), endOf(time)];
    const day = JSON.stringify([wish.customerId, wish.group || wish.id, time.weekday]);
    const isBanned = (ban) => ban.bookableId === room.id && beginOf(ban) < end && begin < endOf(ban);
    if (end - begin !== wish.minutes) faults.add('wrong length');
    if (!time.isByHand && optionOf(wish, time) < 0) faults.add('not wished');
    if (!room.offered.some((hours) => hours.timeBegin <= begin && end <= hours.timeEnd)) faults.add('closed');
    if (wish.bans.some(isBanned)) faults.add('forbidden');
    if (days.has(day)) faults.add('twice a day');
    if (sum(times, ({ wishId }) => wishId === wish.id) > wish.timesPerWeek) faults.add('too many times');
    days.add(day);
  }
  for (const { customerId, minutes } of round.caps) {
    const own = times.filter(({ wishId }) => byId(round.wishes, wishId).customerId === customerId);
    if (sum(own, (time) => endOf(time) - beginOf(time)) > minutes) faults.add('over the cap');
  }
  for (const minutes of paintWeek(round, times).values()) {
    for (const uses of minutes.values()) {
      if (!uses.some(({ isPlanned }) => isPlanned)) continue;
      const { bookableId } = uses[0];
      if (uses.some((use) => use.bookableId !== bookableId)) faults.add('part and whole');
      else if (sum(uses, ({ amount }) => amount) > (byId(round.rooms, bookableId).amount || Infinity))
        faults.add('over capacity');
    }
  }
  return [...faults];
}

/** Free stretches shorter than an hour and than every wish, in the smallest rooms. */
function countGaps(round, times) {
  const usable = Math.min(60, ...round.wishes.map(({ minutes }) => minutes));
  const painted = paintWeek(round, times);
  let count = 0;
  for (const room of round.rooms.filter(({ relatedBookableIds }) => relatedBookableIds.length === 0)) {
    if (round.rooms.some((other) => other.amount !== 1 && coverOf(round, other.id).includes(room.id))) continue;
    const usesAt = (minute) => painted.get(room.id).get(minute);
    const isPlannedAt = (minute) => usesAt(minute)?.some(({ isPlanned }) => isPlanned);
    for (const { timeBegin, timeEnd } of room.offered) {
      for (let minute = timeBegin, since = timeBegin; minute <= timeEnd; minute++) {
        if (minute < timeEnd && !usesAt(minute)) continue;
        if (minute > since && minute - since < usable && (isPlannedAt(since - 1) || isPlannedAt(minute))) count++;
        since = minute + 1;
      }
    }
  }
  return count;
}

/** The goals in their order, each the better the higher. */
export function scorePlan(round, times) {
  const wishOf = ({ wishId }) => byId(round.wishes, wishId);
  const isKept = (time) =>
    round.lastTimes.some(
      (last) =>
        last.customerId === wishOf(time).customerId &&
        last.bookableId === time.bookableId &&
        beginOf(last) === beginOf(time),
    );
  return [
    ...round.ranks.flatMap((_, index) => {
      const ids = times.filter((time) => wishOf(time).rank === index + 1).map(({ wishId }) => wishId);
      return [new Set(ids).size, ids.length];
    }),
    sum(times, isKept),
    0 - sum(times, (time) => optionOf(wishOf(time), time)),
    0 - countGaps(round, times),
    sum(times, (time) => round.wishes.length + 1 - wishOf(time).lotNumber),
  ];
}

/** Every time that any wish could have, whether or not it is allowed. */
export function listAllTimes({ wishes, stepMinutes }) {
  const times = new Map();
  for (const { id, minutes, options } of wishes) {
    for (const { bookableIds, weekdays, startTime, endTime } of options) {
      for (let start = minuteOf(startTime); start + minutes <= minuteOf(endTime); start++) {
        if (start % stepMinutes !== 0 && start !== minuteOf(startTime)) continue;
        const clock = { startTime: clockOf(start), endTime: clockOf(start + minutes) };
        for (const time of bookableIds.flatMap((bookableId) => weekdays.map((weekday) => ({ bookableId, weekday }))))
          times.set(JSON.stringify([id, time, start]), { wishId: id, ...time, ...clock });
      }
    }
  }
  return [...times.values()];
}
