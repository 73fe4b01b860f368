import fc from 'fast-check';
import loadHighs from 'highs';
import { describe, expect, test } from 'vitest';
import { Allocation } from '#backend/office/seasons/solver/allocation.ts';
import { buildModel, countsIn } from '#backend/office/seasons/solver/model.ts';
import { solveGoal } from '#backend/office/seasons/solver/program.ts';
import { searchPlans } from '#backend/office/seasons/solver/search.ts';
import { formatMinutes } from '#common/domain/hall-lanes.ts';
import { listUnserved, writeReason } from '#common/domain/season-refusals.ts';
import { buildSlot, SeasonWeek } from '#common/domain/season-week.ts';
import { findFaults, listAllTimes, scorePlan } from '#test/support/season-checker.ts';

const highs = await loadHighs();
const EVENING = 18 * 60;
const at = (weekday, minute) => weekday * 1440 + EVENING + minute;

/** A hall with two halves, open on Monday and Tuesday from 18 to 21. */
function buildRound({ rooms = [], wishes, ...more }) {
  const offered = [1, 2].map((weekday) => ({ timeBegin: at(weekday, 0), timeEnd: at(weekday, 180) }));
  const links = [
    { id: 'Halle', relatedBookableIds: ['A', 'B'], rivalIds: ['A', 'B'] },
    ...['A', 'B'].map((id) => ({ id, relatedBookableIds: [], rivalIds: ['Halle'] })),
  ];
  const usual = { amount: 1, minutesBefore: 0, minutesAfter: 0, offered };
  return {
    ranks: ['Jugend', 'Erwachsene'],
    stepMinutes: 30,
    lot: 'f00d',
    standing: [],
    caps: [],
    times: [],
    lastTimes: [],
    rooms: links.map((room, index) => ({ ...room, title: room.id, ...usual, ...rooms[index] })),
    wishes: wishes.map((wish, index) => ({
      id: `w${index}`,
      customerId: `K${index}`,
      customerName: 'Geheimrat',
      group: '',
      lotNumber: index + 1,
      rank: 1,
      minutes: 60,
      timesPerWeek: 1,
      bans: [],
      isCutByHand: false,
      ...wish,
    })),
    ...more,
  };
}

const buildOption = (bookableIds, weekdays, start, minutes) => ({
  bookableIds,
  weekdays,
  startTime: formatMinutes(EVENING + start),
  endTime: formatMinutes(EVENING + start + minutes),
});

const anyOf = fc.constantFrom;
const [anyRoom, anyDay, anyClub] = [anyOf('Halle', 'A', 'A', 'B'), anyOf(1, 1, 2), anyOf('TV', 'SC', 'SG')];
const anySlot = fc
  .tuple(anyRoom, anyDay, anyOf(0, 30, 60, 120))
  .map(([room, weekday, start]) => buildSlot(room, weekday, EVENING + start, 60));
const few = (item, maxLength) => fc.array(item, { maxLength, size: 'max' });

const anyWish = anyOf(45, 60, 60, 90).chain((minutes) =>
  fc.record({
    customerId: anyClub,
    group: anyOf('', '', 'Turnen'),
    rank: anyOf(1, 2),
    minutes: anyOf(minutes),
    timesPerWeek: anyOf(1, 1, 2),
    bans: few(anySlot, 1),
    options: fc.array(
      fc
        .tuple(
          anyOf(['Halle'], ['A'], ['A'], ['A', 'B']),
          anyOf([1], [1], [2], [1, 2]),
          anyOf(0, 15, 60, 90, 120),
          anyOf(0, 30),
        )
        .map(([rooms, weekdays, start, slack]) => buildOption(rooms, weekdays, start, minutes + slack)),
      { minLength: 1, maxLength: 2 },
    ),
  }),
);

const anyRound = fc
  .record({
    rooms: fc.oneof(
      { weight: 2, arbitrary: anyOf(0, 0, 15).map((minutesAfter) => [0, 1, 2].map(() => ({ minutesAfter }))) },
      fc
        .tuple(anyOf(2, null), anyOf(1, 2), anyOf(0, 10))
        .map(([whole, amount, minutesBefore]) => [{ amount: whole }, { amount, minutesBefore }]),
    ),
    wishes: fc.array(anyWish, { minLength: 3, maxLength: 5, size: 'max' }),
    standing: few(
      fc.tuple(anyRoom, anyDay, anyOf(0, 45, 150)).map(([bookableId, weekday, start]) => ({
        bookableId,
        timeBegin: at(weekday, start),
        timeEnd: at(weekday, start + 30),
        amount: 1,
      })),
      1,
    ),
    caps: few(fc.record({ customerId: anyClub, minutes: anyOf(45, 60, 120) }), 1),
    lastTimes: few(
      fc.tuple(anyClub, anySlot).map(([customerId, slot]) => ({ customerId, ...slot })),
      4,
    ),
    pinIndex: fc.nat(30),
  })
  .map(({ pinIndex, ...fields }) => {
    const round = buildRound(fields);
    const pin = listAllTimes(round)[pinIndex];
    return { ...round, times: pin && findFaults(round, [pin]).length === 0 ? [{ ...pin, isPinned: true }] : [] };
  });

const compare = (one, other) => one.map((value, goal) => value - other[goal]).find(Boolean) ?? 0;

/** A plan in which a further time fits is never the best, and no time fits that did not fit a part of the plan. */
function tryEveryAllocation(round, times, open) {
  const fitting = open.filter((time) => findFaults(round, [...times, time]).length === 0);
  if (fitting.length === 0) return scorePlan(round, times);
  return fitting
    .map((time, index) => tryEveryAllocation(round, [...times, time], fitting.slice(index + 1)))
    .reduce((best, score) => (compare(score, best) > 0 ? score : best));
}

const solve = (board) => [...searchPlans(highs, { board, until: Date.now() + 600_000 })];

/** Without annealing, which on so small a round would leave HiGHS nothing to find. */
function solveByHighsAlone(round) {
  const model = buildModel(round);
  let plan = new Allocation(model);
  for (const goal of plan.score.keys()) {
    const start = plan.list().filter(({ demand }) => countsIn(goal, demand));
    plan = solveGoal(highs, new Allocation(model, start), goal, Date.now() + 600_000).found;
  }
  return plan.list().map(({ demand, slot }) => ({ wishId: demand.wish.id, ...slot }));
}

test('a small round gets a valid plan that is as good as the best of all allocations', { timeout: 3_600_000 }, () => {
  const isSmall = (round) => listAllTimes(round).length <= 15;
  fc.assert(
    fc.property(anyRound.filter(isSmall), (round) => {
      const best = tryEveryAllocation(round, round.times, listAllTimes(round));
      const reports = solve(round);
      for (const { times } of reports) expect(findFaults(round, [...round.times, ...times])).toEqual([]);
      expect(reports.at(-1).progress.provenGoals).toBe(8);
      expect(scorePlan(round, [...round.times, ...reports.at(-1).times])).toEqual(best);
      expect(scorePlan(round, [...round.times, ...solveByHighsAlone(round)])).toEqual(best);
    }),
    { seed: Number(process.env.SEASON_SEED ?? 2027), numRuns: Number(process.env.SEASON_RUNS ?? 25) },
  );
});

test('even the first plan of a run can say why a time went to another group of the same rank', () => {
  fc.assert(
    fc.property(anyRound, (round) => {
      const [{ times }] = searchPlans(highs, { board: round, until: 0 });
      const week = new SeasonWeek({ ...round, times: [...round.times, ...times] });
      for (const wish of listUnserved(week))
        expect(writeReason(week, wish).reason).not.toMatch(/Gruppe mit demselben Rang \d \(\w+\)\./);
    }),
    { seed: Number(process.env.SEASON_SEED ?? 2027), numRuns: 4 * Number(process.env.SEASON_RUNS ?? 25) },
  );
});

test('the checker sees each broken rule', () => {
  const options = [buildOption(['Halle', 'A'], [1, 2, 3], 0, 180)];
  const round = buildRound({
    rooms: [{ minutesAfter: 15 }],
    wishes: [{ options, timesPerWeek: 2, bans: [buildSlot('A', 2, EVENING, 60)] }, { options }],
    caps: [{ customerId: 'K1', minutes: 60 }],
  });
  const time = (wish, room, weekday, start, minutes = 60) => ({
    wishId: `w${wish}`,
    ...buildSlot(room, weekday, EVENING + start, minutes),
  });
  const check = (...times) => findFaults(round, times).join(', ');
  expect(check(time(0, 'A', 1, 0), time(1, 'Halle', 1, 60))).toBe('');
  expect(check(time(0, 'Halle', 1, 0), time(1, 'A', 1, 60))).toBe('part and whole');
  expect(check(time(0, 'A', 1, 0), time(1, 'A', 1, 30))).toBe('over capacity');
  expect(check(time(0, 'A', 1, 0), time(0, 'A', 1, 60))).toBe('twice a day');
  expect(check(time(1, 'A', 1, 0), time(1, 'A', 2, 0))).toBe('too many times, over the cap');
  expect(check(time(0, 'A', 2, 30), time(1, 'B', 3, 0, 45))).toBe('forbidden, wrong length, not wished, closed');
});

test('out of time, the plan is valid and claims no proof', () => {
  const options = [buildOption(['Halle', 'A', 'B'], [1, 2], 0, 180)];
  const board = buildRound({ wishes: Array.from({ length: 30 }, (_, n) => ({ options, minutes: 45 + (n % 4) * 15 })) });
  const { times, progress } = [...searchPlans(highs, { board, until: Date.now() })].at(-1);
  expect(findFaults(board, times)).toEqual([]);
  expect(times.length).toBeGreaterThan(7);
  expect(progress.provenGoals).toBeLessThan(8);
});

describe('the reason for a refusal', () => {
  const monday = buildOption(['Halle'], [1], 0, 60);
  const tuesday = buildOption(['Halle'], [2], 0, 60);

  function explain(wishes, more) {
    const round = buildRound({ wishes: wishes.map((wish) => ({ options: [monday], ...wish })), ...more });
    const week = new SeasonWeek({ ...round, times: [...round.times, ...solve(round).at(-1).times] });
    const refusal = writeReason(week, listUnserved(week)[0]);
    expect(refusal.reason).not.toMatch('Geheimrat');
    return refusal.reason;
  }

  test('goes through the options and names the nearest free times', () => {
    const standing = [{ bookableId: 'A', timeBegin: at(2, 0), timeEnd: at(2, 90), amount: 1 }];
    expect(explain([{ rank: 2, options: [monday, tuesday] }, {}], { standing }).split('\n')).toEqual([
      'Die Gruppe mit Rang 2 (Erwachsene) erhält keine Zeit.',
      '1. Wunschzeit (Mo 18:00–19:00, Halle): Die Zeit ging an eine Gruppe mit Rang 1 (Jugend), der Vorrang hat.',
      '2. Wunschzeit (Di 18:00–19:00, Halle): Die Zeit ist durch eine bestehende Serie belegt.',
      'Nächste freie Zeiten: Mo 19:00–20:00, Halle; Di 19:30–20:30, Halle.',
    ]);
  });

  const slot = buildSlot('Halle', 1, EVENING, 60);
  const halves = ['A', 'B'].map((id) => ({ options: [buildOption([id], [1], 0, 60)] }));
  test.each([
    ['hat das Los entschieden', [{}, {}]],
    ['schon in der Vorsaison', [{}, {}], { lastTimes: [{ customerId: 'K1', ...slot }] }],
    ['an früherer Stelle gewünscht', [{ options: [buildOption(['Halle'], [3], 0, 60), monday] }, {}]],
    ['sonst gar keine Zeit hätte', [{ timesPerWeek: 2, options: [monday, tuesday] }, {}]],
    ['weniger unbrauchbare Lücken', [{ options: [buildOption(['Halle'], [1], 30, 60)] }, {}]],
    ['teilen sich mehrere Gruppen', [{}, ...halves]],
    ['von Hand an eine Gruppe mit Rang 2', [{}, { rank: 2 }], { times: [{ wishId: 'w1', ...slot, isPinned: true }] }],
    [
      'Mo: Die Zeit ging an eine Gruppe mit Rang 1 (Jugend), der Vorrang hat. Di: Die Gruppe hat an diesem Tag schon',
      [{}, { rank: 2, timesPerWeek: 2, options: [buildOption(['Halle'], [1, 2], 0, 60)] }],
    ],
    [
      'Je nach Raum gilt: Die Zeit ging an eine Gruppe mit Rang 1 (Jugend), der Vorrang hat. Oder: Die Verwaltung hat',
      [halves[0], { rank: 2, options: [buildOption(['A', 'B'], [1], 0, 60)], bans: [{ ...slot, bookableId: 'B' }] }],
    ],
    ['für die Gruppe ausgeschlossen', [{ bans: [slot] }]],
    ['Wochenstunden des Vereins begrenzt', [{}], { caps: [{ customerId: 'K0', minutes: 30 }] }],
    [
      'Wochenstunden des Vereins',
      [{ options: [tuesday] }, { customerId: 'K0' }],
      { caps: [{ customerId: 'K0', minutes: 90 }], times: [{ wishId: 'w1', ...slot, isPinned: true }] },
    ],
  ])('says „%s“', (text, wishes, more) => expect(explain(wishes, more)).toMatch(text));
});
