import type { Hooks } from '#backend/platform/hooks.ts';
import { listTemplateFields, parseAnswers } from '../records/answers.ts';
import { bookingsTable } from '../records/tables.ts';

export const loadTemplateFields: Hooks['loadTemplateFields'] = async (db, questionIds, bookingIds) => {
  const rows = await db.from(bookingsTable).whereIn('id', bookingIds).whereNotNull('answers').select('id', 'answers');
  const answersById = new Map(rows.map(({ id, answers }) => [id, parseAnswers(answers)]));
  return (ids) =>
    listTemplateFields(
      questionIds,
      ids.flatMap((id) => answersById.get(id) ?? []),
    );
};
