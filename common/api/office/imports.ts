import * as Type from 'typebox';
import type { Static } from 'typebox';
import { importKinds } from '../../domain/import-fields.ts';
import { declareEndpoints } from '../endpoint.ts';
import { flag, instant, nullable, oneOf, pageQuery, text } from '../schema.ts';

export const ImportOptions = Type.Partial(
  Type.Object({
    mapping: text('Spaltenzuordnung', 2000, {
      description: "Each column's `field`, joined by commas; empty for one to leave out",
    }),
    bookableId: text('Objekt', 64, { description: 'For rows that name none' }),
    skipBadRows: flag('Fehlerhafte Zeilen überspringen'),
  }),
);
export type ImportOptions = Static<typeof ImportOptions>;

export const ImportRow = Type.Object({
  row: Type.Integer({ description: 'As a spreadsheet numbers it; for a calendar, the place among its dates' }),
  status: oneOf('Ergebnis', ['new', 'known', 'bad']),
  summary: Type.String({ description: 'What was read' }),
  errors: Type.Array(Type.Object({ column: Type.String(), message: Type.String() })),
});
export type ImportRow = Static<typeof ImportRow>;

export const ImportResult = Type.Object({
  id: nullable(Type.Integer(), { description: 'For undoing it; null if nothing was stored' }),
  columns: Type.Array(Type.Object({ header: Type.String(), field: Type.String(), example: Type.String() })),
  counts: Type.Object({ new: Type.Integer(), known: Type.Integer(), bad: Type.Integer() }),
  rows: Type.Array(ImportRow),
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
