import type { AnswerRecord } from '#backend/booking/records/answers.ts';
import type { Catalogue } from '#backend/offers/bookables/catalogue.ts';
import { saveQuestions } from '#backend/offers/questions/commands.ts';
import type { CustomerRow } from '#backend/people/customers/tables.ts';
import type { Question } from '#common/api/offers/questions.ts';
import type { AnswerValue } from '#common/domain/questions.ts';
import { offerTitled, type DemoTown } from './town.ts';

const SPORTS = [
  'Badminton',
  'Basketball',
  'Fußball',
  'Handball',
  'Judo',
  'Tanz',
  'Tischtennis',
  'Turnen',
  'Volleyball',
];
const AGE_GROUPS = ['Kinder', 'Jugendliche', 'Erwachsene', 'Senioren'];

const ask = (label: string, type: Question['type'], more: Partial<Question> = {}): Question => ({
  id: '',
  label,
  type,
  options: [],
  hint: '',
  isRequired: false,
  isInternal: false,
  isOnSheet: true,
  bookableIds: [],
  ...more,
});

export async function addQuestions({ sport }: DemoTown): Promise<void> {
  const bookableIds = [(await offerTitled(sport, 'Hallendrittel C')).id];
  await saveQuestions(sport, { questions: [ask('Teilnehmende', 'number', { bookableIds })] });
}

export async function addCityQuestions({ sport }: DemoTown): Promise<void> {
  await saveQuestions(sport, {
    questions: [
      ask('Sportart', 'choice', { options: [...SPORTS, 'Andere'] }),
      ask('Altersgruppe', 'choice', { options: AGE_GROUPS, isOnSheet: false }),
      ask('Teilnehmende', 'number', { hint: 'So viele kommen gewöhnlich.' }),
      ask('Mit Publikum', 'yesNo'),
      ask('Übungsleiterlizenz', 'file', { hint: 'Nur für Gruppen mit Kindern.', isOnSheet: false }),
      ask('Schlüsselnummer', 'text', { isInternal: true }),
    ],
  });
}

/** What a club's name suggests that it would answer. */
export function inventAnswers({ questions }: Catalogue, { pk, company }: CustomerRow): AnswerRecord[] {
  const ageGroup = /Kinder/.test(company) ? 0 : /jugend|schule/.test(company) ? 1 : /Senioren/.test(company) ? 3 : 2;
  const values: Record<string, AnswerValue | undefined> = {
    sportart: SPORTS.find((name) => company.toLowerCase().includes(name.toLowerCase())) ?? 'Andere',
    altersgruppe: AGE_GROUPS[ageGroup],
    teilnehmende: 8 + ((pk * 7) % 19),
  };
  return questions.flatMap(({ id, label, type, isInternal }) => {
    const value = values[id];
    return value === undefined ? [] : { questionId: id, label, type, isInternal, value };
  });
}
