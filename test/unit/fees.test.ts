import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { newBookable } from '#common/domain/bookable-defaults.ts';
import { describeCalculation } from '#common/domain/fee-calculation.ts';
import { describeRate } from '#common/domain/fee-labels.ts';
import { countHallUnits, findCancellationPercent, newFeeComponent, plainRate } from '#common/domain/fee-rates.ts';
import { hierarchyOf } from '#common/domain/hierarchy.ts';
import { listChargedLines, priceItems, priceReading, totalsOf } from '#common/domain/pricing.ts';

const rate = (eur, more = {}) => ({ ...plainRate(eur), ...more });
const step = (fields) => ({ units: null, eur: null, flatEur: null, ...fields });
const component = (per, rates, more = {}) => ({ ...newFeeComponent('Miete', per, rates), ...more });
const between = (begin, end) => ({ timeBegin: Date.parse(begin), timeEnd: Date.parse(end) });
const HOLIDAYS = ['2027-03-26', '2027-03-29', '2027-11-01'].map((day) => ({
  kind: 'public',
  name: '',
  startDate: day,
  endDate: day,
}));

function price(components, period, { amount = 1, discount = null, ...more } = {}) {
  const fees = {
    components,
    bookableId: 'hall',
    feeGroupId: null,
    hallUnits: 1,
    holidays: HOLIDAYS,
    timeOrdered: 0,
    ...more,
  };
  return priceItems([{ prices: newBookable('room'), fees, amount }], period, discount)[0];
}

const EVENING = between('2027-02-05T17:30+01:00', '2027-02-05T19:00+01:00');
const DEARER_AT_SIX = [rate(10, { endTime: '18:00' }), rate(14)];

describe('a component', () => {
  test('is cut where its rate changes, and says which rate priced each part', () => {
    expect(price([component('time', DEARER_AT_SIX)], EVENING).lines[0].parts).toEqual([
      { rateIndex: 0, quantity: 0.5, cents: 500 },
      { rateIndex: 1, quantity: 1, cents: 1400 },
    ]);
  });

  test('gives a started unit the rate of its start, so that a cut adds no unit', () => {
    const started = [component('time', DEARER_AT_SIX, { countsStarted: true })];
    expect(price(started, EVENING).grossCents).toBe(2400);
    expect(price(started, between('2027-02-05T17:30+01:00', '2027-02-05T18:30+01:00')).grossCents).toBe(1000);
  });

  test('with steps keeps the rate of its start', () => {
    const steps = [step({ units: 1, flatEur: 30 }), step({ eur: 8 })];
    expect(price([component('time', [rate(null, { steps, endTime: '18:00' }), rate(99)])], EVENING).grossCents).toBe(
      3400,
    );
  });

  test('counts each started day on the wall clock, at the rate of its start', () => {
    const daily = [component('day', [rate(380, { season: { from: '11-01', until: '04-30' } }), rate(320)])];
    expect(price(daily, between('2027-10-30T14:00+02:00', '2027-10-31T14:00+01:00')).grossCents).toBe(32_000);
    expect(price(daily, between('2027-10-31T14:00+01:00', '2027-11-01T14:01+01:00')).grossCents).toBe(70_000);
  });

  test('stays within its limits for each piece', () => {
    expect(price([component('time', [rate(10, { minimumEur: 20 })])], EVENING, { amount: 2 }).grossCents).toBe(4000);
    expect(price([component('time', [rate(10, { maximumEur: 12 })])], EVENING).grossCents).toBe(1200);
  });

  test('costs nothing where no rate matches', () => {
    const sundays = component('booking', [rate(50, { weekdays: [0] })]);
    expect(price([component('booking', [rate(5)]), sundays], EVENING).lines).toHaveLength(1);
  });
});

test('a deposit takes no tax and no discount, and is in no price', () => {
  const components = [
    component('booking', [rate(100)], { taxRate: 19, priceIsGross: false }),
    component('booking', [rate(50)]),
    component('booking', [rate(200)], { isDeposit: true }),
  ];
  const item = price(components, EVENING, { discount: { type: 'percentage', discount: 10 } });
  expect(item.lines.map(({ grossCents }) => grossCents)).toEqual([10_710, 4500, 20_000]);
  expect(totalsOf(listChargedLines([item]))).toMatchObject({ priceCents: item.grossCents, taxCents: 1710 });
});

test('a reading is priced to fractions of a cent', () => {
  const power = { ...component('reading', []), hallUnits: 1, rate: rate(0.3875) };
  expect(priceReading(power, 120.5)).toBe(4669);
  expect(priceReading({ ...power, taxRate: 19, priceIsGross: false }, 120.5)).toBe(5556);
});

test('hall units are the smallest parts, each once', () => {
  const parts = { hall: ['ab', 'bc'], ab: ['a', 'b'], bc: ['b', 'c'] };
  const hierarchy = hierarchyOf(Object.entries(parts).map(([id, relatedBookableIds]) => ({ id, relatedBookableIds })));
  expect(['hall', 'ab', 'a'].map((id) => countHallUnits({ id, hallUnits: null }, hierarchy))).toEqual([3, 2, 1]);
  expect(countHallUnits({ id: 'hall', hallUnits: 4 }, hierarchy)).toBe(4);
});

test.each([
  ['2027-11-05T23:59+01:00', 0],
  ['2027-11-06T00:00+01:00', 50],
  ['2027-11-12T23:59+01:00', 50],
  ['2027-11-13T00:00+01:00', 100],
  ['2027-11-21T12:00+01:00', 100],
])('a withdrawal on %s from 20 November costs %d %%', (now, percent) => {
  const scale = [
    { daysBefore: 7, percent: 100 },
    { daysBefore: 14, percent: 50 },
  ];
  expect(findCancellationPercent(scale, Date.parse('2027-11-20T14:00+01:00'), Date.parse(now))).toBe(percent);
});

test('a rate reads like its statute', () => {
  const steps = [step({ units: 4, flatEur: 230 }), step({ eur: 38.5 })];
  const words = describeRate(component('time', [], { countsStarted: true }), rate(null, { steps, weekdays: [6, 0] }));
  expect(words.replaceAll('\u00a0', ' ')).toBe('Sa, So: 230,00 € für 4 Std., dann 38,50 € je angefangene Std.');
});

describe('against a count of every minute', () => {
  const MINUTE = 60_000;
  const clock = new Intl.DateTimeFormat('sv-SE', { timeZone: 'Europe/Berlin', dateStyle: 'short', timeStyle: 'short' });
  const readings = new Map();
  const read = (instant) =>
    readings.get(instant) ?? readings.set(instant, clock.format(instant).split(' ')).get(instant);

  function matches({ feeGroupIds, weekdays, onPublicHolidays, startTime, endTime, season }, group, instant) {
    const [today, time] = read(instant);
    const [start, end] = [startTime ?? '00:00', endTime ?? '24:00'];
    if (start < end ? time < start || time >= end : time < start && time >= end) return false;
    const date = new Date(Date.parse(today) - (time < start ? 86_400_000 : 0));
    const day = date.toISOString().slice(0, 10);
    const inSeason = ({ from, until }) =>
      from <= until ? day.slice(5) >= from && day.slice(5) <= until : day.slice(5) >= from || day.slice(5) <= until;
    return (
      (feeGroupIds.length === 0 || feeGroupIds.includes(group)) &&
      (weekdays.length === 0 || weekdays.includes(date.getUTCDay())) &&
      (onPublicHolidays === null || onPublicHolidays === HOLIDAYS.some(({ startDate }) => startDate === day)) &&
      (!season || inSeason(season))
    );
  }

  function count({ rates, unitMinutes, countsStarted }, { timeBegin, timeEnd }, group, hallUnits) {
    const minutes = new Map();
    const find = (instant) => rates.find((one) => matches(one, group, instant));
    const stride = countsStarted ? unitMinutes : 1;
    const first = find(timeBegin);
    for (let instant = timeBegin; instant < timeEnd; instant += stride * MINUTE) {
      const found = first?.steps.length ? first : find(instant);
      if (found) minutes.set(found, (minutes.get(found) ?? 0) + stride);
    }
    return [...minutes].map(([one, length]) => {
      const [flat, open = one] = one.steps;
      const metered = Math.max(0, length - (flat?.units ?? 0) * unitMinutes);
      const total = ((flat?.flatEur ?? 0) * 100 * unitMinutes + Math.round(open.eur * 100) * metered) * hallUnits;
      return [rates.indexOf(one), Math.floor((2 * total + unitMinutes) / (2 * unitMinutes))];
    });
  }

  const maybe = (arbitrary) => fc.option(arbitrary, { freq: 2 });
  const times = fc.constantFrom('00:00', '01:45', '02:00', '02:15', '02:30', '03:00', '06:00', '18:00', '22:10');
  const days = fc.constantFrom('03-27', '03-28', '03-29', '10-30', '10-31', '11-01', '12-31');
  const euros = fc.integer({ min: 0, max: 9999 }).map((cents) => cents / 100);
  const anyRate = fc
    .record({
      feeGroupIds: fc.subarray(['youth', 'club']),
      weekdays: fc.oneof(fc.constant([]), fc.subarray([0, 1, 2, 3, 4, 5, 6])),
      onPublicHolidays: maybe(fc.boolean()),
      startTime: maybe(times),
      endTime: maybe(times),
      season: maybe(fc.record({ from: days, until: days })),
      eur: euros,
      flatUnits: fc.constantFrom(0, 0, 0, 0, 2, 4),
    })
    .filter(({ startTime, endTime }) => (startTime ?? '00:00') !== endTime)
    .map(({ eur, flatUnits, ...conditions }) =>
      flatUnits
        ? rate(null, { ...conditions, steps: [step({ units: flatUnits, flatEur: 230 }), step({ eur })] })
        : rate(eur, conditions),
    );

  test.each(['2027-03-28T01:00Z', '2027-10-31T01:00Z'])('around the change of the clocks at %s', (change) => {
    const booking = fc.record({
      rates: fc.array(anyRate, { minLength: 1, maxLength: 6 }),
      unitMinutes: fc.constantFrom(15, 45, 60, 90),
      countsStarted: fc.boolean(),
      group: fc.constantFrom(null, 'youth', 'club'),
      hallUnits: fc.integer({ min: 1, max: 3 }),
      start: fc.oneof(fc.integer({ min: -200, max: 100 }), fc.integer({ min: -3000, max: 1500 })),
      length: fc.oneof(fc.integer({ min: 1, max: 400 }), fc.integer({ min: 1, max: 4000 })),
    });
    fc.assert(
      fc.property(booking, ({ rates, group, hallUnits, start, length, ...more }) => {
        const timeBegin = Date.parse(change) + start * MINUTE;
        const period = { timeBegin, timeEnd: timeBegin + length * MINUTE };
        const rent = component('time', rates, { ...more, countsHallUnits: true });
        const { parts } = price([rent], period, { feeGroupId: group, hallUnits }).lines[0];
        expect(parts.map(({ rateIndex, cents }) => [rateIndex, cents])).toEqual(count(rent, period, group, hallUnits));
      }),
      { seed: 2027, numRuns: 1000 },
    );
  });
});

const STEPS = { steps: [step({ units: 4, flatEur: 230 }), step({ eur: 38.5 })] };

test.each([
  ['2 Std. × 12,00 €', 'time', {}, rate(12), 2],
  ['50 Min. zu 12,00 € je Std.', 'time', {}, rate(12), 0.8333],
  ['2 × 45 Min. × 5,00 € netto', 'time', { unitMinutes: 45, taxRate: 19, priceIsGross: false }, rate(5), 2],
  ['1,5 Std. × 3 Halleneinheiten × 1,50 €', 'time', { countsHallUnits: true }, rate(1.5), 1.5],
  ['230,00 € für 4 Std.', 'time', {}, rate(null, STEPS), 3],
  [
    '3 Halleneinheiten × (230,00 € für 4 Std. + 3 Std. × 38,50 €)',
    'time',
    { countsHallUnits: true },
    rate(null, STEPS),
    7,
  ],
  ['1 Std. × 12,00 € (mindestens 20,00 €)', 'time', {}, rate(12, { minimumEur: 20 }), 1],
  ['3 Tage × 100,00 € (höchstens 250,00 €)', 'day', {}, rate(100, { maximumEur: 250 }), 3],
  ['1,125 m³ × 4,125 €', 'reading', { readingUnit: 'm³' }, rate(4.125), 1.125],
  ['', 'booking', {}, rate(250), 1],
])('an invoice says "%s"', (text, per, terms, priced, quantity) => {
  expect(describeCalculation(component(per, [priced], terms), priced, quantity, 3).replaceAll('\u00a0', ' ')).toBe(
    text,
  );
});
