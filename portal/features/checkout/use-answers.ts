import { useRef, useState } from 'react';
import type { Answers } from '#common/api/booking/answers.ts';
import type { Offer } from '#common/api/offers/catalogue.ts';
import type { AskedQuestion } from '#common/api/offers/questions.ts';
import { answerFileExtensions, readAnswer } from '#common/domain/questions.ts';
import { uploadRefusal } from '#common/domain/uploads.ts';
import { problemOf, type FieldErrors } from '#common/errors.ts';
import { api } from '#portal/api.ts';
import { useKeptTerm } from '../orders/kept.ts';

export interface Answering {
  questions: AskedQuestion[];
  typed: Record<string, { value: string; fileName?: string } | undefined>;
  /** By question: a file that is on its way, or why one was refused. */
  uploads: Record<string, { isSending?: true; refusal?: string } | undefined>;
  type: (questionId: string, value: string) => void;
  upload: (questionId: string, file: File) => Promise<void>;
}

export const answerField = ({ id }: AskedQuestion): string => `answers.${id}`;

/** The office's own questions for the chosen offers, each once. */
export function useAnswers(offer: Offer, items: Offer[]): Answering {
  const [typed = {}, setTyped] = useKeptTerm(offer.id, 'answers');
  const [uploads, setUploads] = useState<Answering['uploads']>({});
  // The visitor goes on typing while a file is sent.
  const latest = useRef(typed);

  function keep(questionId: string, value: string, fileName?: string): void {
    latest.current = { ...latest.current, [questionId]: { value, fileName } };
    setTyped(latest.current);
  }

  async function upload(questionId: string, file: File): Promise<void> {
    const report = (state: Answering['uploads'][string]): void =>
      setUploads((all) => ({ ...all, [questionId]: state }));
    const refusal = uploadRefusal(file.name, file.size, answerFileExtensions);
    if (refusal) return report({ refusal });
    report({ isSending: true });
    try {
      const params = { tenantId: offer.tenantId };
      const { id, name } = await api('POST /api/{tenantId}/answer-files', { params, body: { questionId, file } });
      keep(questionId, id, name);
      report(undefined);
    } catch (error) {
      report({ refusal: problemOf(error).detail });
    }
  }

  const asked = items.flatMap(({ questions }) => questions);
  const questions = [...new Map(asked.map((question) => [question.id, question])).values()];
  return { questions, typed, uploads, type: (questionId, value) => keep(questionId, value), upload };
}

export function checkAnswers({ questions, typed, uploads }: Answering): { answers?: Answers; faults: FieldErrors } {
  const answers: Answers = {};
  const faults: FieldErrors = {};
  for (const question of questions) {
    const { value, fault } = readAnswer(question, typed[question.id]?.value);
    const isMissing = value === null && question.isRequired;
    const message = uploads[question.id]?.isSending
      ? 'Die Datei wird noch gesendet.'
      : isMissing
        ? 'Pflichtfeld'
        : fault;
    if (message) faults[answerField(question)] = `${question.label}: ${message}`;
    if (value != null) answers[question.id] = value;
  }
  return { answers: questions.length > 0 ? answers : undefined, faults };
}
