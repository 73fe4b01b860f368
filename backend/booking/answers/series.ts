import { inTransaction, type TenantContext } from '#backend/platform/context.ts';
import type { SeriesAnswers } from '#common/api/booking/answers.ts';
import { listAnswerChanges } from '../records/answers.ts';
import { mayReadNote } from '../records/internal-note.ts';
import type { BookingRecord } from '../records/record.ts';
import { mayOnBooking } from '../records/rights.ts';
import { storeChanges } from '../records/store.ts';
import { lockWithModelDate } from '../series/model-date.ts';
import { sortAnswers } from './reading.ts';

/** Earlier dates keep what held for them, such as the headcount of that time. Answers how many dates have changed. */
export const passAnswersOn = (outer: TenantContext, id: string, input: SeriesAnswers): Promise<number> =>
  inTransaction(outer, async (context) => {
    const { catalogue, model, bookings } = await lockWithModelDate(context, id, input.version);

    const isMeant = (date: BookingRecord): boolean =>
      (date.timeBegin ?? 0) > (model.timeBegin ?? 0) &&
      date.customerPk === model.customerPk &&
      !date.isErased &&
      mayOnBooking(context, 'update', date);
    const changes = bookings.filter(isMeant).flatMap((before) => {
      const isPassed = ({ questionId, isInternal }: BookingRecord['answers'][number]): boolean =>
        input.questionIds.includes(questionId) && (!isInternal || mayReadNote(context, before));
      const kept = before.answers.filter((answer) => !isPassed(answer));
      const passed = model.answers.filter(
        (answer) => isPassed(answer) && kept.every(({ questionId }) => questionId !== answer.questionId),
      );
      const answers = sortAnswers(catalogue, [...kept, ...passed]);
      return listAnswerChanges(before.answers, answers).length > 0 ? { before, after: { ...before, answers } } : [];
    });
    return changes.length > 0 ? (await storeChanges(context, catalogue, changes)).length : 0;
  });
