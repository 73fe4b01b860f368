/** What a booking says to the tenant's own fields. */

import * as Type from 'typebox';
import type { Static } from 'typebox';
import type { AnswerValue } from '../../domain/questions.ts';
import { declareEndpoints } from '../endpoint.ts';
import { AskedQuestion, MOST_QUESTIONS } from '../offers/questions.ts';
import { id, list, seenVersion } from '../schema.ts';

export type Answers = Record<string, AnswerValue | null>;

/** Each value is judged by its question, which no schema knows. */
export const Answers = Type.Unsafe<Answers>({
  type: 'object',
  title: 'Eigene Felder',
  maxProperties: 4 * MOST_QUESTIONS,
  description:
    "By the question's id: a text, a number, true or false, or the id of an uploaded file. On a save, one that is left out is kept and null clears it",
});

export const ShownAnswer = Type.Object({
  questionId: Type.String(),
  label: Type.String({ description: 'As it was asked' }),
  type: AskedQuestion.properties.type,
  text: Type.String({ description: 'The answer in words; of a file, its name' }),
  isInternal: Type.Boolean(),
});
export type ShownAnswer = Static<typeof ShownAnswer>;

export const answerFields = { answers: Answers, shownAnswers: Type.Array(ShownAnswer) };

const SeriesAnswers = Type.Object({
  questionIds: list('Eigene Felder', id('Feld'), 4 * MOST_QUESTIONS, { minItems: 1 }),
  version: seenVersion,
});
export type SeriesAnswers = Static<typeof SeriesAnswers>;

export const answerEndpoints = declareEndpoints({
  'POST /api/{tenantId}/answer-files': {
    summary: 'Upload the file that a question asks for. It is deleted unless a booking names it within a day',
    access: 'public',
    rateLimit: 'upload',
    upload: Type.Object({ questionId: id('Feld') }),
    response: Type.Object({ id: Type.String(), name: Type.String() }),
  },
  'GET /api/{tenantId}/bookings/{id}/answers/{questionId}/file': {
    summary: 'The file with which a booking answers a question',
    access: { area: 'manageBookings', actions: ['read'] },
    produces: 'application/octet-stream',
  },
  'POST /api/{tenantId}/bookings/{id}/series-answers': {
    summary: "Give this date's answers to some questions to the later dates of its series",
    access: { area: 'manageBookings', actions: ['update'] },
    body: SeriesAnswers,
    response: Type.Object({ bookings: Type.Integer({ description: 'How many were changed' }) }),
  },
});
