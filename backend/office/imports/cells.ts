/** Reading the cells of one row, with every fault noted by its column. */

import type { Static, TSchema } from 'typebox';
import { validated } from '#backend/platform/http/validation.ts';
import type { ImportRow } from '#common/api/office/imports.ts';
import { fold } from '#common/domain/words.ts';
import { Problem } from '#common/errors.ts';
import type { Table, TableRow } from './table.ts';

/** What is wrong with a cell. The message is for the user. */
export class BadCell extends Error {}

export class RowReader<Field extends string> {
  readonly errors: ImportRow['errors'] = [];
  readonly cells: TableRow<Field>['cells'];
  readonly warnings: string[] = [];
  readonly #table: Table<Field>;
  readonly #row: TableRow<Field>;

  constructor(table: Table<Field>, row: TableRow<Field>) {
    const { cells, hasSurplus } = row;
    this.#row = row;
    this.#table = table;
    this.cells = cells;
    if (hasSurplus)
      this.errors.push({
        column: '',
        message: 'Die Zeile hat mehr Felder als die Kopfzeile. Steht ein Trennzeichen in einem Wert?',
      });
  }

  /** The row's line in the result. It shares the reader's lists, so later faults and warnings show in it. */
  report(status: ImportRow['status'], summary: string): ImportRow {
    const { sheet, row } = this.#row;
    return { sheet, row, status, summary, errors: this.errors, warnings: this.warnings, differences: [] };
  }

  fail(field: Field, message: string): undefined {
    this.errors.push({ column: this.#table.headerOf(field), message });
  }

  /** The cell's value, or `undefined` if it is empty or bad. */
  optional<Value>(field: Field, parse: (text: string) => Value): Value | undefined {
    const text = this.cells[field];
    try {
      return text ? parse(text) : undefined;
    } catch (error) {
      if (error instanceof BadCell) return this.fail(field, error.message);
      if (!(error instanceof Problem)) throw error;
      const [message = error.message] = Object.values(error.document.errors ?? {});
      return this.fail(field, message.startsWith('„') ? message : `„${text?.slice(0, 40)}“: ${message}`);
    }
  }

  required<Value>(field: Field, parse: (text: string) => Value): Value | undefined {
    return this.cells[field] ? this.optional(field, parse) : this.fail(field, 'Die Angabe fehlt.');
  }
}

/** Reads a cell by the rules of the same field in a form. */
export const bySchema =
  <Schema extends TSchema>(schema: Schema) =>
  (text: string): Static<Schema> =>
    validated(schema, text);

/** Reads one of a few words, in any letter case. Each value's first word is the one that a message suggests. */
export function oneOfWords<Value>(choices: readonly (readonly [Value, ...string[]])[]): (text: string) => Value {
  const keyOf = (text: string): string => fold(text).replace(/[^a-z0-9²]/g, '');
  return (text) => {
    const choice = choices.find(([, ...words]) => words.map(keyOf).includes(keyOf(text)));
    if (!choice)
      throw new BadCell(`„${text}“ ist unbekannt. Möglich sind: ${choices.map(([, word]) => word).join(', ')}.`);
    return choice[0];
  };
}

export const yesOrNo = oneOfWords([
  [true, 'ja', 'x', 'wahr', 'true', '1', 'bezahlt'],
  [false, 'nein', 'falsch', 'false', '0', 'ausstehend', 'offen'],
]);
