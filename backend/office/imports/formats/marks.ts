/** Hidden rows and struck-out cells, as far as SheetJS does not report them. They are looked up in the workbook's XML. */

import { strFromU8, unzipSync } from 'fflate';
import { utils, type WorkBook } from 'xlsx';
import { MAX_COLUMNS, MAX_ROWS } from '../limits.ts';

export interface Marks {
  hiddenRows: number[];
  struckCells: { r: number; c: number }[];
}

function readEntry(archive: Buffer, path: string): string {
  const entry = unzipSync(archive, { filter: ({ name }) => name === path })[path];
  return entry ? strFromU8(entry) : '';
}

const readAttribute = (tag: string, name: string): string | undefined =>
  new RegExp(`[\\s:]${name}=["']([^"']*)`).exec(tag)?.[1];

interface ExcelParts {
  Styles?: { Fonts?: { strike?: unknown }[]; CellXf?: { fontId?: number }[] };
  Workbook?: { Sheets?: { id?: string }[] };
}

function findExcelMarks(archive: Buffer, { Styles, Workbook }: ExcelParts): Marks[] {
  const isStruck = (Styles?.CellXf ?? []).map(({ fontId = 0 }) => Boolean(Styles?.Fonts?.[fontId]?.strike));
  if (!isStruck.includes(true)) return [];
  const links = readEntry(archive, 'xl/_rels/workbook.xml.rels').match(/<(\w+:)?Relationship\s[^>]*>/g) ?? [];
  return (Workbook?.Sheets ?? []).map(({ id }) => {
    const target = readAttribute(links.find((link) => readAttribute(link, 'Id') === id) ?? '', 'Target') ?? '';
    const cells = readEntry(archive, target.replace(/^(\/?xl\/)?/, 'xl/')).match(/<(\w+:)?c\s[^>]*>/g) ?? [];
    return {
      hiddenRows: [],
      struckCells: cells
        .filter((cell) => isStruck[Number(readAttribute(cell, 's') ?? 0)])
        .map((cell) => utils.decode_cell(readAttribute(cell, 'r') ?? '')),
    };
  });
}

const listRepeats = (tag: string, attribute: string, first: number, limit: number): number[] =>
  Array.from(
    { length: Math.min(Number(readAttribute(tag, attribute) ?? 1), limit - first) },
    (_, step) => first + step,
  );

function findOpenDocumentMarks(xml: string): Marks[] {
  const struckStyles = new Set(
    xml
      .split(/(?=<style:style )|<office:body/)
      .filter((style) => /text-line-through-style="(?!none)/.test(style))
      .map((style) => readAttribute(style, 'name')),
  );
  return xml
    .split('<table:table ')
    .slice(1)
    .map((table) => {
      const marks: Marks = { hiddenRows: [], struckCells: [] };
      let nextRow = 0;
      for (const row of table.split(/<table:table-row(?=[\s>/])/).slice(1)) {
        const tag = row.slice(0, row.indexOf('>'));
        const rows = listRepeats(tag, 'number-rows-repeated', nextRow, 2 * MAX_ROWS);
        nextRow += rows.length;
        if (/visibility="(collapse|filter)"/.test(tag)) marks.hiddenRows.push(...rows);
        let nextColumn = 0;
        for (const cell of row.split(/<table:(?:covered-)?table-cell(?=[\s>/])/).slice(1)) {
          const columns = listRepeats(cell, 'number-columns-repeated', nextColumn, MAX_COLUMNS);
          nextColumn += columns.length;
          const styles = [...cell.matchAll(/style-name="([^"]*)/g)];
          if (cell.includes('<text:p') && styles.some(([, name]) => struckStyles.has(name)))
            for (const r of rows) marks.struckCells.push(...columns.map((c) => ({ r, c })));
        }
      }
      return marks;
    });
}

/** By sheet, for a workbook that is a ZIP archive. */
export const findMarks = (archive: Buffer, book: WorkBook): Marks[] =>
  book.bookType === 'ods'
    ? findOpenDocumentMarks(readEntry(archive, 'content.xml'))
    : findExcelMarks(archive, book as ExcelParts);
