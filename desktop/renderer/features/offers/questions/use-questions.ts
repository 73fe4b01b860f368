import type { Question } from '#common/api/offers/questions.ts';
import { useApi, useTenantId } from '#desktop/renderer/kit.ts';

const NONE: Question[] = [];

export const useQuestions = (): Question[] =>
  useApi('GET /api/{tenantId}/questions', { params: { tenantId: useTenantId() } }).data?.questions ?? NONE;
