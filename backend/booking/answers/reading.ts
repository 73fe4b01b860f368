/** From the answers in a request to those that a booking stores. */

import { sortBy } from 'es-toolkit';
import type { Catalogue } from '#backend/offers/bookables/catalogue.ts';
import type { TenantDb } from '#backend/platform/db/db.ts';
import type { Answers } from '#common/api/booking/answers.ts';
import type { Question } from '#common/api/offers/questions.ts';
import { listQuestionsFor, readAnswer } from '#common/domain/questions.ts';
import { Problem } from '#common/errors.ts';
import type { BasketLine } from '../basket.ts';
import { findAnswer, type AnswerRecord } from '../records/answers.ts';
import { answerFilesTable } from './tables.ts';

type Fault = [question: Pick<Question, 'id' | 'label'>, message: string];

function assertNoFaults(faults: readonly Fault[]): void {
  if (faults.length === 0) return;
  throw new Problem('request.invalid', {
    detail: faults.map(([{ label }, message]) => `${label}: ${message.replace(/\.?$/, '.')}`).join(' '),
    errors: Object.fromEntries(faults.map(([{ id }, message]) => [`answers.${id}`, message])),
  });
}

/** An answer that is sent back as it is stored stays, also where its question has changed or gone since. */
async function applyAnswers(
  db: TenantDb,
  questions: readonly Question[],
  stored: readonly AnswerRecord[],
  given: Answers,
): Promise<AnswerRecord[]> {
  const faults: Fault[] = [];
  const answers = new Map(stored.map((answer) => [answer.questionId, answer]));
  for (const [id, sent] of Object.entries(given)) {
    if (sent === answers.get(id)?.value) continue;
    answers.delete(id);
    const question = questions.find((one) => one.id === id);
    if (!question) {
      const name = id.slice(0, 64);
      if (sent !== null && sent !== '') faults.push([{ id: name, label: name }, 'Dieses Feld gibt es hier nicht.']);
      continue;
    }
    const { label, type, isInternal } = question;
    const { value, fault } = readAnswer(question, sent);
    if (fault !== undefined) faults.push([question, fault]);
    if (value == null) continue;
    const file =
      type === 'file'
        ? await db
            .from(answerFilesTable)
            .where({ id: String(value), questionId: id })
            .first()
        : null;
    if (file === undefined) faults.push([question, 'Die Datei liegt nicht mehr vor. Bitte laden Sie sie erneut hoch.']);
    answers.set(id, { questionId: id, label, type, isInternal, value, ...(file && { fileName: file.name }) });
  }
  assertNoFaults(faults);
  return [...answers.values()];
}

/** Answers to deleted questions come last. */
export const sortAnswers = ({ questions }: Catalogue, answers: readonly AnswerRecord[]): AnswerRecord[] =>
  sortBy(answers, [({ questionId }) => questions.findIndex(({ id }) => id === questionId) + 1 || Infinity]);

export async function readVisitorAnswers(
  db: TenantDb,
  catalogue: Catalogue,
  lines: readonly BasketLine[],
  given: Answers = {},
): Promise<AnswerRecord[]> {
  const offers = lines.map(({ bookable }) => bookable);
  const asked = listQuestionsFor(catalogue.questions, offers, catalogue.hierarchy).filter(
    ({ isInternal }) => !isInternal,
  );
  const answers = await applyAnswers(db, asked, [], given);
  const unanswered = asked.filter(({ id, isRequired }) => isRequired && !findAnswer(answers, id));
  assertNoFaults(unanswered.map((question) => [question, 'Pflichtfeld']));
  return sortAnswers(catalogue, answers);
}

/** Staff can answer any question and leave any open, as on the phone. What they may not read, they cannot change. */
export async function readStaffAnswers(
  db: TenantDb,
  catalogue: Catalogue,
  stored: AnswerRecord[],
  given: Answers | undefined,
  seesInternal: boolean,
): Promise<AnswerRecord[]> {
  if (!given) return stored;
  const isHidden = (id: string): boolean =>
    !seesInternal && Boolean((findAnswer(stored, id) ?? catalogue.questions.find((one) => one.id === id))?.isInternal);
  const allowed = Object.fromEntries(Object.entries(given).filter(([id]) => !isHidden(id)));
  const answers = await applyAnswers(db, catalogue.questions, stored, allowed);
  const isSame = answers.length === stored.length && answers.every((answer) => stored.includes(answer));
  return isSame ? stored : sortAnswers(catalogue, answers);
}
