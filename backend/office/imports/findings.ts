/** What reading a file has to tell the clerk beside its rows: what was left out, and what can be read in two ways. */

import type { ImportAnswers, ImportQuestion, LeftOutPart } from '#common/api/office/imports.ts';
import { formatNumber } from '#common/domain/format.ts';

export type Question = keyof ImportAnswers;

export interface Place {
  /** Empty unless rows come from several sheets. */
  sheet: string;
  row: number;
}

export const describePlace = ({ sheet, row }: Place): string => `${sheet && `Blatt „${sheet}“, `}Zeile ${row}`;

const QUESTIONS: { [Field in Question]: { text: string; choices: Record<ImportAnswers[Field], string> } } = {
  decimalTimes: {
    text: 'Wie sind Uhrzeiten mit Nachkommastellen gemeint?',
    choices: { hours: 'Als Stunden: 18,5 ist 18:30 Uhr', clock: 'Als Uhrzeit: 18,5 ist 18:50 Uhr' },
  },
  hiddenRows: {
    text: 'Sollen ausgeblendete Zeilen übernommen werden?',
    choices: { skip: 'Auslassen', take: 'Übernehmen' },
  },
  struckRows: {
    text: 'Sollen durchgestrichene Einträge übernommen werden?',
    choices: { skip: 'Auslassen', take: 'Übernehmen' },
  },
  emptyCells: {
    text: 'Was gilt, wo Raum, Wochentag oder Datum am Anfang der Zeile leer sind?',
    choices: { above: 'Die Angabe darüber', empty: 'Die Angabe fehlt' },
  },
  wrongWeekdays: {
    text: 'Was gilt, wenn der Wochentag nicht zum Datum passt?',
    choices: { date: 'Das Datum', weekday: 'Der Wochentag in derselben Woche', skip: 'Diese Zeilen auslassen' },
  },
  longPeriods: {
    text: 'Wie sind Uhrzeiten gemeint, die für mehrere Tage gelten?',
    choices: {
      weekly: 'Jede Woche, am Wochentag des ersten Datums',
      daily: 'Jeden Tag',
      continuous: 'Als eine durchgehende Buchung',
    },
  },
  seriesPrices: {
    text: 'Wofür gilt der Preis einer Zeile mit mehreren Terminen?',
    choices: { each: 'Für jeden Termin', total: 'Für alle Termine zusammen', hourly: 'Für jede Stunde' },
  },
};

const MOST_CASES_NAMED = 3;

export class Findings {
  readonly leftOut: LeftOutPart[] = [];
  /** A weekly row names no period. */
  needsPeriod = false;
  readonly #answers: Partial<ImportAnswers>;
  readonly #cases = new Map<Question, Set<string>>();

  constructor(answers: Partial<ImportAnswers>) {
    this.#answers = answers;
  }

  leaveOutRow(place: Place, reason: string): void {
    this.leftOut.push({ kind: 'row', place: describePlace(place), reason });
  }

  /** The answer if there is one, without raising the question. */
  findAnswer<Field extends Question>(question: Field): ImportAnswers[Field] | undefined {
    return this.#answers[question];
  }

  /** Raises the question, with this place as one of its cases. */
  ask<Field extends Question>(question: Field, place: Place, detail = ''): ImportAnswers[Field] | undefined {
    const cases = this.#cases.get(question) ?? new Set();
    this.#cases.set(question, cases.add(`${describePlace(place)}${detail && `: ${detail.slice(0, 80)}`}`));
    return this.#answers[question];
  }

  listQuestions(): ImportQuestion[] {
    return [...this.#cases].map(([field, cases]) => {
      const { text, choices } = QUESTIONS[field];
      const more = cases.size - MOST_CASES_NAMED;
      const named = [...cases].slice(0, MOST_CASES_NAMED).join('; ');
      return {
        field,
        text: `${text} (${named}${more > 0 ? ` und ${formatNumber(more)} weitere` : ''})`,
        choices: Object.entries(choices).map(([value, label]) => ({ value, label })),
        answer: this.#answers[field] ?? null,
      };
    });
  }
}

const PLEASE_ANSWER = 'Bitte beantworten Sie: ';

export const isOpenQuestion = (message: string): boolean => message.startsWith(PLEASE_ANSWER);

/** The fault of a row for as long as its question is open. */
export const describeOpenQuestion = (question: Question): string => PLEASE_ANSWER + QUESTIONS[question].text;
