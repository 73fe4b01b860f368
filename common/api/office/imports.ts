import * as Type from 'typebox';
import type { Static } from 'typebox';
import { importKinds } from '../../domain/import-fields.ts';
import { declareEndpoints } from '../endpoint.ts';
import { date, flag, instant, nullable, oneOf, pageQuery, text } from '../schema.ts';

/** What a file can leave open. Each question has a form field for its answer. */
const answerFields = {
  decimalTimes: oneOf('Uhrzeiten mit Komma', ['hours', 'clock'], { description: '18,5 is 18:30, or 18:50' }),
  hiddenRows: oneOf('Ausgeblendete Zeilen', ['skip', 'take']),
  struckRows: oneOf('Durchgestrichene Zeilen', ['skip', 'take']),
  emptyCells: oneOf('Leere Zellen', ['above', 'empty'], {
    description: 'Whether an empty room, weekday or date at the start of a row repeats the one above',
  }),
  wrongWeekdays: oneOf('Abweichender Wochentag', ['date', 'weekday', 'skip'], {
    description: 'Which counts where a weekday contradicts its date',
  }),
  longPeriods: oneOf('Lange Zeiträume', ['weekly', 'daily', 'continuous'], {
    description: 'For times of day with two dates, which may be a series or one long stay',
  }),
  seriesPrices: oneOf('Preis einer Serie', ['each', 'total', 'hourly'], {
    description: 'What the price in a weekly row stands for, unless its header says so',
  }),
};
export const ImportAnswers = Type.Object(answerFields);
export type ImportAnswers = Static<typeof ImportAnswers>;

export const ImportOptions = Type.Partial(
  Type.Object({
    mapping: text('Spaltenzuordnung', 2000, {
      description: "Each column's `field`, joined by commas; empty for one to leave out",
    }),
    bookableId: text('Objekt', 64, { description: 'For rows that name none' }),
    rooms: text('Raumzuordnung', 30_000, {
      description: "A JSON object from a room's name in the file to a bookable's id. Storing the file remembers it",
    }),
    firstDay: date('Erster Tag', { description: 'For a weekly plan that names no period' }),
    lastDay: date('Letzter Tag', { description: 'Counts itself' }),
    skipsPublicHolidays: flag('Feiertage auslassen', { description: 'In series' }),
    skipsHolidayPeriods: flag('Ferien auslassen', { description: 'In series' }),
    appointsAdmins: flag('Als Vorstand eintragen', {
      description: 'The mail address of each club becomes one of its admins',
    }),
    skipBadRows: flag('Fehlerhafte Zeilen überspringen'),
    updateChangedRows: flag('Abweichende Zeilen aktualisieren'),
    fingerprint: text('Vorschau', 100, {
      description: "The preview's. Updating is refused if the differences are no longer those that it showed",
    }),
    ...answerFields,
  }),
);
export type ImportOptions = Static<typeof ImportOptions>;

const sheet = Type.String({ description: 'Empty unless rows come from several sheets' });

/** A row of the file. A weekly row, or a cell of a grid, has one for each of its dates. */
export const ImportRow = Type.Object({
  sheet,
  row: Type.Integer({ description: 'As a spreadsheet numbers it; for a calendar, the place among its dates' }),
  status: oneOf('Ergebnis', ['new', 'known', 'changed', 'bad']),
  awaitsAnswer: Type.Optional(Type.Boolean({ description: 'It is `bad` only because a question is open' })),
  summary: Type.String({ description: 'What was read' }),
  errors: Type.Array(Type.Object({ column: Type.String(), message: Type.String() })),
  warnings: Type.Array(Type.String(), { description: 'They do not keep the row from being stored' }),
  differences: Type.Array(Type.Object({ label: Type.String(), stored: Type.String(), inFile: Type.String() })),
});
export type ImportRow = Static<typeof ImportRow>;

export const ImportQuestion = Type.Object({
  field: oneOf('Frage', Object.keys(answerFields) as (keyof ImportAnswers)[], {
    description: 'The form field that answers it. Storing without it gets 400',
  }),
  text: Type.String(),
  choices: Type.Array(Type.Object({ value: Type.String(), label: Type.String() })),
  answer: nullable(Type.String(), { description: 'Until it is answered, its rows are `bad`' }),
});
export type ImportQuestion = Static<typeof ImportQuestion>;

export const LeftOutPart = Type.Object({
  kind: oneOf('Teil', ['sheet', 'column', 'row', 'date']),
  place: Type.String({ description: 'Such as `Blatt „Hinweise“` or `Zeile 14`' }),
  reason: Type.String(),
});
export type LeftOutPart = Static<typeof LeftOutPart>;

/** A room's name in the file that is no bookable's title. */
export const ImportRoom = Type.Object({
  name: Type.String({ description: 'Its key in the form field `rooms`' }),
  rowCount: Type.Integer(),
  bookableId: nullable(Type.String(), { description: 'As chosen, remembered or found before an address' }),
  suggestedId: nullable(Type.String(), { description: 'The nearest title' }),
});
export type ImportRoom = Static<typeof ImportRoom>;

/** An entry of the week plan. */
export const ImportSeries = Type.Object({
  sheet,
  row: Type.Integer(),
  bookable: Type.String({ description: 'The title' }),
  name: Type.String(),
  weekdays: Type.Array(Type.Integer(), { description: '0 is Sunday' }),
  repeatEvery: Type.Integer({ description: 'Weeks' }),
  from: Type.String({ description: '`HH:mm`' }),
  until: Type.String({ description: '`HH:mm`' }),
  firstDay: date('Erster Termin'),
  lastDay: date('Letzter Termin'),
  dateCount: Type.Integer(),
  badCount: Type.Integer({ description: 'How many of its dates cannot be stored' }),
  holidayCount: Type.Integer({ description: 'Further dates that are skipped as holidays' }),
});
export type ImportSeries = Static<typeof ImportSeries>;

export const ImportResult = Type.Object({
  id: nullable(Type.Integer(), { description: 'For undoing it; null if nothing was added' }),
  columns: Type.Array(Type.Object({ header: Type.String(), field: Type.String(), example: Type.String() }), {
    description: 'Of all sheets together; none for a grid',
  }),
  counts: Type.Object({
    new: Type.Integer(),
    known: Type.Integer(),
    changed: Type.Optional(Type.Integer({ description: 'Left out if no row differs from what is stored' })),
    bad: Type.Integer(),
  }),
  rows: Type.Array(ImportRow),
  fingerprint: Type.String({ description: 'Of the rows that differ from what is stored' }),
  questions: Type.Array(ImportQuestion),
  leftOut: Type.Array(LeftOutPart),
  rooms: Type.Array(ImportRoom),
  series: Type.Array(ImportSeries),
  needsPeriod: Type.Boolean({ description: 'A weekly row names no period, so it takes `firstDay` and `lastDay`' }),
});
export type ImportResult = Static<typeof ImportResult>;

export const ImportRun = Type.Object({
  id: Type.Integer(),
  kind: oneOf('Art', importKinds),
  fileName: Type.String(),
  state: oneOf('Status', ['running', 'done', 'undone']),
  rowCount: Type.Integer(),
  rowsDone: Type.Integer(),
  timeCreated: instant('Zeitpunkt'),
});
export type ImportRun = Static<typeof ImportRun>;

const upload = {
  query: Type.Object({ simulate: Type.Optional(flag('Nur prüfen')) }),
  upload: ImportOptions,
  response: ImportResult,
};

export const importEndpoints = declareEndpoints({
  'POST /api/{tenantId}/bookings/import': {
    summary: 'Take in bookings from CSV, Excel or iCalendar, whole or not at all',
    access: { area: 'manageBookings', actions: ['create'] },
    ...upload,
  },
  'POST /api/{tenantId}/bookables/import': {
    summary: 'Take in bookables from CSV or Excel, whole or not at all',
    access: { area: 'manageBookables', actions: ['create'] },
    ...upload,
  },
  'POST /api/{tenantId}/customers/import': {
    summary: 'Take in customers from CSV or Excel, whole or not at all; needs the right on all bookings',
    access: { area: 'manageBookings', actions: ['update'] },
    ...upload,
  },
  'POST /api/{tenantId}/seasons/{id}/wishes/import': {
    summary: "Take in a round's wishes from CSV or Excel, whole or not at all; needs the right on all bookings",
    access: { area: 'manageBookings', actions: ['update'] },
    ...upload,
  },
  'GET /api/{tenantId}/imports': {
    summary: "The user's imports, for an owner everyone's, newest first",
    access: 'staff',
    query: Type.Object(pageQuery),
    response: Type.Array(ImportRun),
  },
  'POST /api/{tenantId}/imports/{id}/undo': {
    summary: 'Remove what an import added, if none of it has been worked on since',
    access: 'staff',
    response: ImportRun,
  },
});
