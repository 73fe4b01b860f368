import { describeAnswer, findAnswer, parseAnswers, type AnswerRecord } from '#backend/booking/records/answers.ts';
import type { BookingRow } from '#backend/booking/records/tables.ts';
import { isAllowed } from '#backend/platform/authorize.ts';
import type { TenantContext } from '#backend/platform/context.ts';
import type { Column } from '#backend/platform/http/csv.ts';
import type { Question } from '#common/api/offers/questions.ts';

type Row = Pick<BookingRow, 'answers'>;

/** Who reads only their own bookings may be their booker, and gets no column for an internal question. */
export function listAnswerColumns(context: TenantContext, questions: readonly Question[]): Column<Row>[] {
  const seesInternal = isAllowed(context, 'manageBookings', 'read');
  // All cells of a row are asked for one after the other.
  let last: { column: Row['answers']; answers: AnswerRecord[] } = { column: null, answers: [] };
  return questions
    .filter(({ isInternal }) => seesInternal || !isInternal)
    .map(({ id, label }) => ({
      header: label,
      cell({ answers: column }) {
        if (column !== last.column) last = { column, answers: parseAnswers(column) };
        const answer = findAnswer(last.answers, id);
        if (!answer || (answer.isInternal && !seesInternal)) return '';
        if (typeof answer.value !== 'number') return describeAnswer(answer);
        return Number.isInteger(answer.value) ? { count: answer.value } : { decimal: answer.value };
      },
    }));
}
