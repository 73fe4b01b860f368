import type { TenantDb } from '#backend/platform/db/db.ts';
import { fromJson, tenantTable, type Json } from '#backend/platform/db/table.ts';
import type { Question, Questionnaire } from '#common/api/offers/questions.ts';

/** A row for each tenant that has ever saved its questions. The catalogue keeps them in memory. */
export const questionnairesTable = tenantTable<{ tenantId: string; questions: Json<Question[]>; version: number }>(
  'questionnaires',
);

export async function readQuestionnaire(db: TenantDb): Promise<Required<Questionnaire>> {
  const row = await db.from(questionnairesTable).first();
  return { questions: row ? fromJson(row.questions) : [], version: row?.version ?? 0 };
}
