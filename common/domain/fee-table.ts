/** A component's rates as a statute prints them: a row for each group, a column for each condition. */

import { isEqual, pick } from 'es-toolkit';
import type { FeeRate } from '../api/offers/fees.ts';

const CONDITIONS = ['bookableIds', 'weekdays', 'onPublicHolidays', 'startTime', 'endTime', 'season'] as const;
const PRICE = ['eur', 'steps', 'minimumEur', 'maximumEur'] as const;

export type Conditions = Pick<FeeRate, (typeof CONDITIONS)[number]>;
export type RatePrice = Pick<FeeRate, (typeof PRICE)[number]>;

interface FeeRow {
  feeGroupIds: string[];
  /** One for each column; null where the row has no rate. */
  cells: (RatePrice | null)[];
}

/** It is read row by row, from left to right. The last row is for everybody, and the last column for all times. */
export interface FeeTable {
  columns: Conditions[];
  rows: FeeRow[];
}

export const NO_CONDITIONS: Conditions = {
  bookableIds: [],
  weekdays: [],
  onPublicHolidays: null,
  startTime: null,
  endTime: null,
  season: null,
};

export const NO_PRICE: RatePrice = { eur: null, steps: [], minimumEur: null, maximumEur: null };

const findColumn = (columns: readonly Conditions[], rate: FeeRate): number =>
  columns.findIndex((column) => isEqual(column, pick(rate, CONDITIONS)));

/** A new column goes before those that follow it in its group's rates, so that the group can keep to one row. */
function listColumns(rates: readonly FeeRate[]): Conditions[] {
  const columns = [NO_CONDITIONS];
  for (const [index, rate] of rates.entries()) {
    if (findColumn(columns, rate) !== -1) continue;
    const following = rates
      .slice(index + 1)
      .filter((other) => isEqual(other.feeGroupIds, rate.feeGroupIds))
      .map((other) => findColumn(columns, other))
      .filter((place) => place !== -1);
    columns.splice(Math.min(columns.length - 1, ...following), 0, pick(rate, CONDITIONS));
  }
  return columns;
}

/** The order of the rates is always kept: where one does not fit into its group's row, the group gets another. */
export function readFeeTable(rates: readonly FeeRate[]): FeeTable {
  const columns = listColumns(rates);
  const rows: FeeRow[] = [];
  function addRow(feeGroupIds: string[]): FeeRow {
    const row = { feeGroupIds, cells: columns.map(() => null) };
    rows.push(row);
    return row;
  }
  for (const rate of rates) {
    const place = findColumn(columns, rate);
    const last = rows.at(-1);
    const fits = last && isEqual(last.feeGroupIds, rate.feeGroupIds) && !last.cells.slice(place).some(Boolean);
    (fits ? last : addRow(rate.feeGroupIds)).cells[place] = pick(rate, PRICE);
  }
  if (rows.at(-1)?.feeGroupIds.length !== 0) addRow([]);
  return { columns, rows };
}

export const listRates = ({ columns, rows }: FeeTable): FeeRate[] =>
  rows.flatMap(({ feeGroupIds, cells }) =>
    columns.flatMap((column, index) => {
      const cell = cells[index];
      return cell ? [{ feeGroupIds, ...column, ...cell }] : [];
    }),
  );

/** The place in `listRates` of a cell that has a price. */
export const findRateIndex = ({ rows }: FeeTable, row: number, column: number): number =>
  rows
    .flatMap(({ cells }, index) => cells.slice(0, index < row ? undefined : index === row ? column : 0))
    .filter(Boolean).length;

/** A column goes before the first that covers it, since it could never apply behind that one. */
export function addColumn({ columns, rows }: FeeTable, conditions: Conditions): FeeTable {
  const place = columns.findIndex((column) =>
    CONDITIONS.every((name) => isEqual(column[name], NO_CONDITIONS[name]) || isEqual(column[name], conditions[name])),
  );
  return {
    columns: columns.toSpliced(place, 0, conditions),
    rows: rows.map((row) => ({ ...row, cells: row.cells.toSpliced(place, 0, null) })),
  };
}
