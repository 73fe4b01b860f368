import type { Handlers } from '#backend/platform/http/handler.ts';
import type { answerEndpoints } from '#common/api/booking/answers.ts';
import { downloadAnswerFile, uploadAnswerFile } from './files.ts';
import { passAnswersOn } from './series.ts';

export const answerHandlers: Handlers<typeof answerEndpoints> = {
  'POST /api/{tenantId}/answer-files': (request) => uploadAnswerFile(request, request.body),
  'GET /api/{tenantId}/bookings/{id}/answers/{questionId}/file': (request) =>
    downloadAnswerFile(request, request.params.id, request.params.questionId),
  'POST /api/{tenantId}/bookings/{id}/series-answers': async (request) => ({
    bookings: await passAnswersOn(request, request.params.id, request.body),
  }),
};
