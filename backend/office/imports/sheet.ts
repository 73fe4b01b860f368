/** The form in which the reader of any format hands over a file. Rows and columns are indexes into `rows`. */

import type { LeftOutPart } from '#common/api/office/imports.ts';

/** The rows of a sheet that have the same key become one series, or one for each year that they span. */
export interface WeeklyRepeat {
  key: string;
  /** In weeks. */
  repeatEvery: number;
  /** 0 is Sunday. */
  weekdays: number[];
}

/** Merged cells, with both ends included. Only the first holds the text. */
interface Merge {
  top: number;
  bottom: number;
  left: number;
  right: number;
}

export interface Sheet {
  /** Empty for a file that has no sheets. */
  name: string;
  rows: string[][];
  /** The number that a user sees on the first row. */
  firstRow: number;
  isHidden?: boolean;
  merges?: Merge[];
  hiddenRows?: Set<number>;
  /** The columns that are struck out, by row. */
  struckCells?: Map<number, number[]>;
  /** By row. A reader that knows repeats gives each date a row, with its exceptions already applied. */
  repeats?: Map<number, WeeklyRepeat>;
  /** By row, in German. */
  warnings?: Map<number, string[]>;
  /** By row, in German. Such a row is bad for these reasons alone. */
  errors?: Map<number, string[]>;
  /** What the reader itself has passed over, such as a cancelled entry. */
  leftOut?: LeftOutPart[];
}
