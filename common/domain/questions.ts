/** The rules of a tenant's own fields that the server and the forms share. */

import type { BookableType } from '../api/offers/bookables.ts';
import type { AskedQuestion, Question } from '../api/offers/questions.ts';
import { isPlace } from './bookable-defaults.ts';
import { formatNumber } from './format.ts';
import type { Hierarchy } from './hierarchy.ts';
import { explainBadDecimal, parseDecimal } from './input.ts';

export const answerFileExtensions = ['pdf', 'jpg', 'jpeg', 'png', 'docx', 'xlsx'] as const;

export const LONGEST_ANSWER = 500;
const LARGEST_NUMBER = 1e9;

export type AnswerValue = string | number | boolean;

/** The questions of some offers, each once and in their order. A part is asked what its wholes are. */
export function listQuestionsFor(
  questions: readonly Question[],
  offers: readonly { id: string; type: BookableType }[],
  hierarchy: Hierarchy,
): Question[] {
  if (questions.length === 0) return [];
  const ids = offers.flatMap(({ id }) => [id, ...hierarchy.wholesOf(id)]);
  return questions.filter(({ bookableIds }) =>
    bookableIds.length > 0 ? bookableIds.some((id) => ids.includes(id)) : offers.some(isPlace),
  );
}

type Reading = { value: AnswerValue | null; fault?: undefined } | { value?: undefined; fault: string };

const TRUTH = new Map([
  ['true', true],
  ['ja', true],
  ['false', false],
  ['nein', false],
]);

function readNumber(given: AnswerValue): Reading {
  const value = typeof given === 'number' ? given : parseDecimal(String(given));
  if (value === undefined) return { fault: explainBadDecimal(String(given)).replace('12,50', '12') };
  if (value < 0) return { fault: 'Nur positive Werte erlaubt' };
  return value > LARGEST_NUMBER
    ? { fault: `Der Wert darf höchstens ${formatNumber(LARGEST_NUMBER)} sein.` }
    : { value };
}

/** Reads an answer as it was typed or sent. An empty one is null. */
export function readAnswer({ type, options }: Pick<AskedQuestion, 'type' | 'options'>, given: unknown): Reading {
  if (given == null) return { value: null };
  if (typeof given !== 'string' && typeof given !== 'number' && typeof given !== 'boolean')
    return { fault: 'Hier wird ein einzelner Wert erwartet.' };
  const text = String(given).replaceAll('\0', '').toWellFormed().trim();
  if (text === '') return { value: null };
  if (text.length > LONGEST_ANSWER) return { fault: `Maximal ${LONGEST_ANSWER} Zeichen erlaubt.` };
  if (type === 'number') return readNumber(given);
  if (type === 'choice' && !options.includes(text)) return { fault: `Erlaubt sind: ${options.join(', ')}.` };
  if (type !== 'yesNo') return { value: text };
  const value = TRUTH.get(text.toLowerCase());
  return value === undefined ? { fault: 'Bitte wählen Sie Ja oder Nein.' } : { value };
}

/** A number is often a year or a reference, so it gets no separator of thousands. */
export function formatAnswer(value: AnswerValue): string {
  if (typeof value === 'boolean') return value ? 'Ja' : 'Nein';
  return typeof value === 'number' ? String(value).replace('.', ',') : value;
}

/** The ids of the questions that a template names, as in `{{ felder.sportart }}`. */
export const listNamedQuestions = (template: string): string[] => [
  ...new Set([...template.matchAll(/\bfelder\.([a-z][a-z0-9_]*)/g)].flatMap(([, id]) => id ?? [])),
];

/** For the sample of a template, which belongs to no booking. */
export const listSampleFields = (template: string): Record<string, string> =>
  Object.fromEntries(listNamedQuestions(template).map((id) => [id, `[${id}]`]));
