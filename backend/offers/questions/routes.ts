import type { Handlers } from '#backend/platform/http/handler.ts';
import type { questionEndpoints } from '#common/api/offers/questions.ts';
import { readQuestionnaire } from '../question-tables.ts';
import { saveQuestions } from './commands.ts';

export const questionHandlers: Handlers<typeof questionEndpoints> = {
  'GET /api/{tenantId}/questions': ({ db }) => readQuestionnaire(db),
  'PUT /api/{tenantId}/questions': (request) => saveQuestions(request, request.body),
};
