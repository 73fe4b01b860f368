/** What a booking says to the tenant's own fields. It keeps each question's wording, and so outlasts the question. */

import { uniq } from 'es-toolkit';
import { fromJson, type Json } from '#backend/platform/db/table.ts';
import type { Answers, ShownAnswer } from '#common/api/booking/answers.ts';
import type { FieldChange } from '#common/api/platform/history.ts';
import { formatAnswer, type AnswerValue } from '#common/domain/questions.ts';

export interface AnswerRecord extends Omit<ShownAnswer, 'text'> {
  value: AnswerValue;
  /** Of a file, whose id is the value. */
  fileName?: string;
}

export const parseAnswers = (column: Json<AnswerRecord[]> | null): AnswerRecord[] =>
  column === null ? [] : fromJson(column);

export const describeAnswer = ({ value, fileName }: AnswerRecord): string => fileName ?? formatAnswer(value);

export const findAnswer = (answers: readonly AnswerRecord[], id: string): AnswerRecord | undefined =>
  answers.find(({ questionId }) => questionId === id);

/** What its booker may see. */
export const listOpenAnswers = (answers: readonly AnswerRecord[]): AnswerRecord[] =>
  answers.filter(({ isInternal }) => !isInternal);

/** For a mail to the booker. */
export const listAnswerFacts = (answers: readonly AnswerRecord[]): [string, string][] =>
  listOpenAnswers(answers).map((answer) => [answer.label, describeAnswer(answer)]);

export const presentAnswers = (
  answers: readonly AnswerRecord[],
): { answers: Answers; shownAnswers: ShownAnswer[] } => ({
  answers: Object.fromEntries(answers.map(({ questionId, value }) => [questionId, value])),
  shownAnswers: answers.map((answer) => {
    const { questionId, label, type, isInternal } = answer;
    return { questionId, label, type, isInternal, text: describeAnswer(answer) };
  }),
});

/** For a template: what some bookings say to the questions that it names, each different answer once. */
export function listTemplateFields(ids: readonly string[], answers: readonly AnswerRecord[]): Record<string, string> {
  const describe = (id: string): string =>
    uniq(answers.filter(({ questionId }) => questionId === id).map(describeAnswer)).join(', ');
  return Object.fromEntries(ids.map((id) => [id, describe(id)]));
}

/** Ends the label of an internal answer in the history, by which it is kept from a booker. */
export const INTERNAL_MARK = ' (intern)';

export function listAnswerChanges(before: readonly AnswerRecord[], after: readonly AnswerRecord[]): FieldChange[] {
  return uniq([...after, ...before].map(({ questionId }) => questionId)).flatMap((id) => {
    const [old, now] = [findAnswer(before, id), findAnswer(after, id)];
    if (old?.value === now?.value) return [];
    const label = (now ?? old)?.label + (old?.isInternal || now?.isInternal ? INTERNAL_MARK : '');
    return { label, from: old ? describeAnswer(old) : '', to: now ? describeAnswer(now) : '' };
  });
}
