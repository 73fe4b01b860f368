import { expect, test } from 'vitest';
import { listOverruled, mergeValues } from '#common/merge.ts';

const [ada, bo, cem] = ['ada', 'bo', 'cem'].map((mail) => ({ mail, role: 'coach' }));
const rate = (eur, name = 'Miete') => ({ name, per: 'time', rates: [{ eur }] });
const easter = { name: 'Ostern', startDate: '2027-03-26', endDate: '2027-04-02' };
const autumn = { name: 'Herbst', startDate: '2027-10-11', endDate: '2027-10-22' };

test.each([
  ['each adds a row', [ada], [ada, bo], [ada, cem], [ada, cem, bo]],
  ['the colleague removes a row', [ada, bo], [ada, bo, cem], [ada], [ada, cem]],
  ['both add the same row', [ada], [ada, bo], [ada, bo], [ada, bo]],
  ['both edit one row', [rate(10)], [rate(12)], [rate(10, 'Entgelt')], [rate(12, 'Entgelt')]],
  [
    'the colleague adds a row above an edited one',
    [ada, rate(10)],
    [ada, rate(12)],
    [bo, ada, rate(10)],
    [bo, ada, rate(12)],
  ],
  [
    'the colleague replaces a promoted person',
    [ada],
    [{ ...ada, role: 'admin' }],
    [bo],
    [bo, { ...ada, role: 'admin' }],
  ],
  [
    'the colleague replaces an edited row',
    [easter],
    [{ ...easter, endDate: '2027-04-05' }],
    [autumn],
    [autumn, { ...easter, endDate: '2027-04-05' }],
  ],
  ['both set one price', [rate(10)], [rate(12)], [rate(14)], [rate(12)]],
  [
    'a rank is renamed',
    ['Kinder', 'Rest'],
    ['Jugend', 'Rest'],
    ['Kinder', 'Rest', 'Gäste'],
    ['Jugend', 'Rest', 'Gäste'],
  ],
  ['only the order is changed', ['a', 'b'], ['b', 'a'], ['a', 'b'], ['b', 'a']],
  ['each adds a weekday', [1], [1, 2], [1, 3], [1, 3, 2]],
])("a form keeps a colleague's change beside its own where %s", (_, base, typed, theirs, list) => {
  expect(mergeValues({ list: base }, { list: typed }, { list: theirs })).toEqual({ list });
});

test('a field that both have set is named, and none that keeps both changes', () => {
  const base = { title: 'Hütte', place: '', tags: ['a'], prices: [rate(10)] };
  const typed = { title: 'Grillhütte', place: '', tags: ['a', 'b'], prices: [rate(12)] };
  const theirs = { title: 'Grillhütte', place: 'Am See', tags: ['a', 'c'], prices: [rate(14, 'Entgelt')] };
  expect(listOverruled(base, mergeValues(base, typed, theirs), theirs)).toEqual(['prices.0.rates.0.eur']);
});
