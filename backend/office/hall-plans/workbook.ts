import { range } from 'es-toolkit';
import type { StaffContext } from '#backend/platform/context.ts';
import type { Column } from '#backend/platform/http/csv.ts';
import type { Download } from '#backend/platform/http/reply.ts';
import type { CalendarQuery } from '#common/api/office/calendar.ts';
import { namePlanFile } from '#common/domain/hall-plan.ts';
import {
  tabulateDays,
  tabulateTypicalWeek,
  type PlanLine,
  type PlanTable,
  type PlanTableRow,
} from '#common/domain/plan-table.ts';
import { datesFrom, localDateOf } from '#common/domain/time.ts';
import { Problem } from '#common/errors.ts';
import { readCalendar } from '../calendar/queries.ts';
import { workbookOf } from '../exports/workbook.ts';
import { readTypicalWeek } from './typical-week.ts';

interface Row {
  hall: PlanTableRow;
  line: number;
}

async function readDays(context: StaffContext, query: CalendarQuery): Promise<PlanTable> {
  const calendar = await readCalendar(context, { ...query, plan: true });
  if (calendar.completeUntil) {
    const detail = 'Für einen Plan sind es zu viele Buchungen. Bitte filtern Sie, oder wählen Sie weniger Tage.';
    throw new Problem('export.tooLarge', { detail });
  }
  return tabulateDays(calendar, datesFrom(localDateOf(query.timeBegin), localDateOf(query.timeEnd - 1)));
}

const writeLine = (line: PlanLine | undefined): string =>
  line ? `${line.times} ${line.part && `${line.part}: `}${line.text}` : '';

/** Each line of a day has a cell of its own, so a hall takes as many rows as its fullest day has lines. */
export async function writePlanWorkbook(
  context: StaffContext,
  { isTypical = false, ...query }: CalendarQuery & { isTypical?: boolean },
  signal: AbortSignal,
): Promise<Download> {
  const { headers, halls } = isTypical
    ? tabulateTypicalWeek(await readTypicalWeek(context, query))
    : await readDays(context, query);
  const rows = halls.flatMap((hall) =>
    range(Math.max(1, ...hall.days.map(({ length }) => length))).map((line) => ({ hall, line })),
  );
  const columns: Column<Row>[] = [
    ...(halls.some(({ group }) => group) ? [{ header: 'Gruppe', cell: ({ hall }: Row) => hall.group }] : []),
    { header: 'Halle', cell: ({ hall }) => hall.title },
    ...headers.map((header, day) => ({ header, cell: ({ hall, line }: Row) => writeLine(hall.days[day]?.[line]) })),
  ];
  return {
    fileName: `${namePlanFile(query, isTypical)}.xlsx`,
    content: await workbookOf({ sheetName: 'Belegungsplan', columns, batches: [rows] }, signal),
  };
}
