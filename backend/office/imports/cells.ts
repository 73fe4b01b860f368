/** Reading the cells of one row, with every fault noted by its column. */

import type { Static, TSchema } from 'typebox';
import { validated } from '#backend/platform/http/validation.ts';
import type { ImportAnswers, ImportRow } from '#common/api/office/imports.ts';
import { fold } from '#common/domain/words.ts';
import { Problem } from '#common/errors.ts';
import { describeOpenQuestion, type Question } from './findings.ts';
import type { Table, TableRow } from './table.ts';

/** What is wrong with a cell. The message is for the user. */
export class BadCell extends Error {}

/** People put a dash where they have nothing to say. */
export const isDash = (text: string): boolean => /^[-–—/]+$/.test(text);

export const isVacant = (text: string): boolean => /^(frei|nicht belegt|unbelegt)$/i.test(text);

export class RowReader<Field extends string> {
  readonly errors: ImportRow['errors'] = [];
  readonly warnings: string[];
  readonly cells: TableRow<Field>['cells'];
  readonly row: TableRow<Field>;
  readonly table: Table<Field>;

  constructor(table: Table<Field>, row: TableRow<Field>) {
    this.table = table;
    this.row = row;
    this.cells = row.cells;
    this.warnings = [...(row.warnings ?? [])];
    for (const message of row.errors ?? []) this.errors.push({ column: '', message });
    if (row.openQuestion) this.errors.push({ column: '', message: describeOpenQuestion(row.openQuestion) });
    if (row.hasSurplus)
      this.errors.push({
        column: '',
        message: 'Die Zeile hat mehr Felder als die Kopfzeile. Steht ein Trennzeichen in einem Wert?',
      });
  }

  /** The row's line in the result. It shares the reader's lists, so later faults and warnings show in it. */
  report(status: ImportRow['status'], summary: string): ImportRow {
    const { sheet, row } = this.row;
    return { sheet, row, status, summary, errors: this.errors, warnings: this.warnings, differences: [] };
  }

  /** A field's header in the file, or its usual one where the file has none. */
  getHeader(field: Field): string {
    return this.row.section.headers[field] || (this.table.fields[field][0] ?? field);
  }

  fail(field: Field, message: string): undefined {
    this.errors.push({ column: this.getHeader(field), message });
  }

  /** The clerk's answer. Until there is one, the cell is bad. */
  ask<Asked extends Question>(question: Asked, detail: string): ImportAnswers[Asked] {
    const answer = this.table.findings.ask(question, this.row, detail);
    if (!answer) throw new BadCell(describeOpenQuestion(question));
    return answer;
  }

  /** Runs a step whose faults belong to a field's column. */
  attempt<Value>(field: Field, step: () => Value): Value | undefined {
    try {
      return step();
    } catch (error) {
      if (error instanceof BadCell) return this.fail(field, error.message);
      if (!(error instanceof Problem)) throw error;
      const [message = error.message] = Object.values(error.document.errors ?? {});
      const text = this.cells[field];
      return this.fail(field, message.startsWith('„') || !text ? message : `„${text.slice(0, 40)}“: ${message}`);
    }
  }

  /** The cell's value, or `undefined` if it is empty or bad. */
  optional<Value>(field: Field, parse: (text: string) => Value): Value | undefined {
    const text = this.cells[field];
    return text && !isDash(text) ? this.attempt(field, () => parse(text)) : undefined;
  }

  required<Value>(field: Field, parse: (text: string) => Value): Value | undefined {
    const text = this.cells[field];
    return text && !isDash(text) ? this.optional(field, parse) : this.fail(field, 'Die Angabe fehlt.');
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
  [true, 'ja', 'x', 'wahr', 'true', '1', 'ein', 'j'],
  [false, 'nein', 'falsch', 'false', '0', 'aus', 'n'],
]);
