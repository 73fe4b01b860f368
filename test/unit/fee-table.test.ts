import { expect, test } from 'vitest';
import { plainRate } from '#common/domain/fee-rates.ts';
import { addColumn, findRateIndex, listRates, NO_CONDITIONS, readFeeTable } from '#common/domain/fee-table.ts';

const rate = (eur, conditions = {}) => ({ ...plainRate(eur), ...conditions });
const residents = { feeGroupIds: ['residents'] };
const winter = { season: { from: '10-01', until: '04-30' } };
const sunday = { weekdays: [0] };

const listPrices = ({ rows }) => rows.map(({ cells }) => cells.map((cell) => cell?.eur ?? null));

test('a group keeps to one row, also where a column first appears below it', () => {
  const rates = [
    rate(380, { ...residents, ...winter }),
    rate(320, residents),
    rate(900, sunday),
    rate(790, winter),
    rate(690),
  ];
  expect(listPrices(readFeeTable(rates))).toEqual([
    [null, 380, 320],
    [900, 790, 690],
  ]);
});

test('rates in any order come out of the table as they went in', () => {
  const kinds = [{}, residents].flatMap((group) => [{}, winter, sunday].map((time) => ({ ...group, ...time })));
  const extend = (lists) => lists.flatMap((list) => kinds.map((kind) => [...list, rate(list.length, kind)]));
  for (const rates of extend(extend(extend(extend([[]]))))) {
    const table = readFeeTable(rates);
    expect(listRates(table)).toEqual(rates);
    for (const [row, { cells }] of table.rows.entries())
      for (const [column, cell] of cells.entries()) if (cell) expect(findRateIndex(table, row, column)).toBe(cell.eur);
  }
});

test('a narrower column goes before the one that covers it', () => {
  const table = readFeeTable([rate(900, sunday), rate(790, winter), rate(690)]);
  expect(listPrices(addColumn(table, { ...NO_CONDITIONS, ...winter, startTime: '18:00' }))).toEqual([
    [900, null, 790, 690],
  ]);
});
