/** The fields that a town adds to its bookings. Users read "Eigene Felder". */

import * as Type from 'typebox';
import type { Static } from 'typebox';
import { declareEndpoints } from '../endpoint.ts';
import { flag, id, labelled, list, requiredText, text, version } from '../schema.ts';

export const MOST_QUESTIONS = 50;

export const questionTypeLabels = {
  text: 'Text',
  number: 'Zahl',
  choice: 'Auswahl',
  yesNo: 'Ja oder nein',
  file: 'Datei',
};

/** As a visitor sees it. */
export const AskedQuestion = Type.Object({
  id: text('Kennung', 64, {
    default: '',
    pattern: '^([a-z][a-z0-9_]*)?$',
    'x-messages': { pattern: 'Erlaubt sind Kleinbuchstaben ohne Umlaute, Ziffern und Unterstriche.' },
    description: 'Made from the label on save when empty. Answers and templates name the question by it',
  }),
  label: requiredText('Bezeichnung', 100),
  type: labelled('Art', questionTypeLabels, { default: 'text' }),
  options: list('Auswahlmöglichkeiten', requiredText('Auswahlmöglichkeit', 100), 200, { default: [] }),
  hint: text('Hinweis', 300, { default: '' }),
  isRequired: flag('Pflichtfeld im Portal', { default: false }),
});
export type AskedQuestion = Static<typeof AskedQuestion>;

export const Question = Type.Object({
  ...AskedQuestion.properties,
  isInternal: flag('Nur für die Verwaltung', { default: false, description: 'No booker is asked, or sees the answer' }),
  isOnSheet: flag('Im Hausmeisterplan', { default: true }),
  bookableIds: list('Gilt für', id('Buchungsobjekt'), 500, {
    default: [],
    description: 'Each with its parts; empty is all rooms',
  }),
});
export type Question = Static<typeof Question>;

export const Questionnaire = Type.Object({
  questions: list('Eigene Felder', Question, MOST_QUESTIONS),
  version: Type.Optional(version),
});
export type Questionnaire = Static<typeof Questionnaire>;

export const questionEndpoints = declareEndpoints({
  'GET /api/{tenantId}/questions': {
    summary: "The tenant's own fields, in the order in which they are asked",
    access: 'staff',
    response: Questionnaire,
  },
  'PUT /api/{tenantId}/questions': {
    summary: "Save the tenant's own fields; no booking changes. Needs the right to update all bookables",
    access: { area: 'manageBookables', actions: ['update'] },
    body: Questionnaire,
    response: Questionnaire,
  },
});
