import { tenantTable } from '#backend/platform/db/table.ts';

/** A file that answers a question. It is uploaded before its booking exists, and the dates of a series share it. */
export interface AnswerFileRow {
  pk: number;
  id: string;
  tenantId: string;
  questionId: string;
  blobPk: number;
  name: string;
  timeCreated: number;
}

export const answerFilesTable = tenantTable<AnswerFileRow>('answer_files');
export const fileUsesTable = tenantTable<{ tenantId: string; fileId: string; bookingPk: number }>('answer_file_uses');
