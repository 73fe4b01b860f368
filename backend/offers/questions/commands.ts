import { uniq } from 'es-toolkit';
import { authorize } from '#backend/platform/authorize.ts';
import { inTransaction, type TenantContext } from '#backend/platform/context.ts';
import { toJson } from '#backend/platform/db/table.ts';
import { assertCurrent } from '#backend/platform/db/version.ts';
import { changesOfFacts } from '#backend/platform/history/changes.ts';
import { recordHistory } from '#backend/platform/history/commands.ts';
import { questionTypeLabels, type Question, type Questionnaire } from '#common/api/offers/questions.ts';
import { fold, nameKeyOf } from '#common/domain/words.ts';
import { fieldProblem } from '#common/errors.ts';
import { getBookable, lockCatalogue, type Catalogue } from '../bookables/catalogue.ts';
import { questionnairesTable, readQuestionnaire } from '../question-tables.ts';
import { renewCatalogue } from '../stamp.ts';

/** An id is a key of plain objects, in the forms and in templates. */
const isReserved = (id: string): boolean => id in Object.prototype;

function makeId(label: string, taken: readonly string[]): string {
  const words = (fold(label).match(/[a-z\d]+/g) ?? []).join('_').slice(0, 50);
  const stem = /^[a-z]/.test(words) ? words : `feld_${words}`;
  let id = stem;
  for (let count = 2; taken.includes(id) || isReserved(id); count++) id = `${stem}_${count}`;
  return id;
}

function assertSound(catalogue: Catalogue, questions: readonly Question[]): void {
  // An offer that has been deleted stays listed, since an empty list would mean all rooms.
  const listedIds = catalogue.questions.flatMap(({ bookableIds }) => bookableIds);
  for (const [index, { id, label, type, options, bookableIds }] of questions.entries()) {
    const path = `questions.${index}`;
    const earlier = questions.slice(0, index);
    if (earlier.some((other) => nameKeyOf(other.label) === nameKeyOf(label)))
      throw fieldProblem(`${path}.label`, `Das Feld „${label}“ gibt es schon.`);
    if (id && (isReserved(id) || earlier.some((other) => other.id === id)))
      throw fieldProblem(`${path}.id`, `Die Kennung „${id}“ ist schon vergeben.`);
    if (type === 'choice' && options.length === 0)
      throw fieldProblem(`${path}.options`, `Bitte geben Sie an, was bei „${label}“ zur Auswahl steht.`);
    for (const bookableId of bookableIds.filter((one) => !listedIds.includes(one)))
      getBookable(catalogue, bookableId, `${path}.bookableIds`);
  }
}

/** A new question never takes the id of one that the same save deletes, and with it that one's answers. */
function complete(stored: readonly Question[], questions: readonly Question[]): Question[] {
  const taken = [...stored, ...questions].map(({ id }) => id);
  return questions.map((question) => {
    const id = question.id || makeId(question.label, taken);
    taken.push(id);
    return {
      ...question,
      id,
      options: question.type === 'choice' ? uniq(question.options) : [],
      isRequired: question.isRequired && !question.isInternal,
      bookableIds: uniq(question.bookableIds),
    };
  });
}

function describeQuestions({ bookables }: Catalogue, questions: readonly Question[]): Record<string, string> {
  const describe = ({ type, options, hint, isRequired, isInternal, isOnSheet, bookableIds }: Question): string =>
    [
      questionTypeLabels[type],
      options.join(', '),
      hint,
      isRequired && 'Pflichtfeld',
      isInternal && 'nur für die Verwaltung',
      !isOnSheet && 'nicht im Hausmeisterplan',
      bookableIds.flatMap((id) => bookables.get(id)?.title ?? []).join(', '),
    ]
      .filter(Boolean)
      .join('; ');
  return Object.fromEntries(questions.map((question) => [question.label, describe(question)]));
}

export const saveQuestions = (outer: TenantContext, input: Questionnaire): Promise<Questionnaire> =>
  inTransaction(outer, async (context) => {
    const { db } = context;
    authorize(context, 'manageBookables', 'update');
    const catalogue = await lockCatalogue(db);
    const stored = await readQuestionnaire(db);
    assertCurrent(stored, input);
    assertSound(catalogue, input.questions);

    const saved = { questions: complete(stored.questions, input.questions), version: stored.version + 1 };
    const row = { ...saved, questions: toJson(saved.questions) };
    await (stored.version ? db.from(questionnairesTable).update(row) : db.insert(questionnairesTable, [row]));
    await renewCatalogue(db);

    const deleted = Object.fromEntries(stored.questions.map(({ label }) => [label, '']));
    const changes = changesOfFacts(describeQuestions(catalogue, stored.questions), {
      ...deleted,
      ...describeQuestions(catalogue, saved.questions),
    });
    await recordHistory(context, [{ action: 'questions.updated', subjectId: db.tenantId, changes }]);
    return saved;
  });
