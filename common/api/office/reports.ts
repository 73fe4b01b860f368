/** Use, income and subsidies of a period, against the year before. */

import type { Static } from 'typebox';
import * as Type from 'typebox';
import { financeAccess, signedEuros } from '../accounting/documents.ts';
import { declareEndpoints } from '../endpoint.ts';
import { count, cursorQuery, date, flag, labelled, nullable, text } from '../schema.ts';

export const MOST_REPORT_YEARS = 10;
export const MOST_REPORTED_CLUBS = 1000;

/** Both days are included. */
export const ReportPeriod = Type.Object({ from: date('Von'), until: date('Bis') });
export type ReportPeriod = Static<typeof ReportPeriod>;

const sums = {
  hours: Type.Number({ description: 'Booked in rooms and halls, on the wall clock' }),
  incomeEur: signedEuros('Einnahmen'),
  waivedEur: signedEuros('Förderung'),
  returnedTimes: Type.Integer({ description: 'Released bookings of rooms and halls that their bookers cancelled' }),
  returnedHours: Type.Number(),
  unservedWishes: Type.Integer({
    description: 'Wishes without any time, of published seasons that begin in the period',
  }),
};

export const Figures = Type.Object({
  percent: nullable(Type.Number(), { description: 'Of the opening hours; only for a hall and for the total' }),
  ...sums,
});
export type Figures = Static<typeof Figures>;

export const figureLabels: Record<keyof Figures, string> = {
  percent: 'Auslastung',
  hours: 'Stunden',
  incomeEur: 'Einnahmen',
  waivedEur: 'Förderung',
  returnedTimes: 'Rückgaben',
  returnedHours: 'Zurückgegebene Stunden',
  unservedWishes: 'Unerfüllte Wünsche',
};
export type Figure = keyof Figures;

export const splitLabels = { hall: 'Halle', feeGroup: 'Tarifgruppe', club: 'Verein', account: 'Haushaltsstelle' };
export type Split = keyof typeof splitLabels;

export const ReportRow = Type.Object({
  key: Type.String({ description: 'The id, customer number or account. Empty for the row of all that has none' }),
  name: Type.String(),
  now: Figures,
  before: Figures,
});
export type ReportRow = Static<typeof ReportRow>;

const week = Type.Array(Type.Array(nullable(Type.Number())), {
  description: 'The use in percent by weekday (0 is Sunday) and hour; null where it is never open',
});

export const HeatMap = Type.Object({
  key: Type.String({ description: "A hall's; empty for all halls together" }),
  hasOpeningHours: flag('Öffnungszeiten', { description: 'Without any it counts as open round the clock' }),
  now: week,
  before: week,
});
export type HeatMap = Static<typeof HeatMap>;

export const Report = Type.Object({
  period: ReportPeriod,
  yearBefore: Type.Object({ from: Type.String(), until: Type.String() }),
  total: ReportRow,
  hall: Type.Array(ReportRow),
  feeGroup: Type.Array(ReportRow),
  club: Type.Array(ReportRow, {
    description: 'Customers with a company, the 1,000 with the most hours, and one row for all private persons',
  }),
  account: Type.Array(ReportRow),
  clubCount: Type.Integer(),
  heatMaps: Type.Array(HeatMap),
});
export type Report = Static<typeof Report>;

/** Names one figure of a report. */
export const ReportCell = Type.Object({
  ...ReportPeriod.properties,
  ...Type.Partial(
    Type.Object({
      isYearBefore: flag('Vorjahr'),
      figure: labelled('Kennzahl', figureLabels),
      split: labelled('Aufteilung', splitLabels, { description: 'Left out, the total' }),
      key: text('Zeile', 64, { description: "The row's; left out, that of all that has none" }),
      weekday: count('Wochentag', { maximum: 6 }),
      hour: count('Stunde', { maximum: 23 }),
    }),
  ).properties,
});
export type ReportCell = Static<typeof ReportCell>;

/** What one offer of a booking adds on one day and account; or an added charge, a waiver, a write-off or a wish. */
export const ReportEntry = Type.Object({
  id: Type.String(),
  date: Type.String(),
  time: Type.String({ description: 'Such as `18:00–20:00`, or empty' }),
  bookingId: nullable(Type.String()),
  customerId: Type.String(),
  name: Type.String(),
  text: Type.String(),
  budgetAccount: Type.String(),
  ...sums,
});
export type ReportEntry = Static<typeof ReportEntry>;

/** Each needs the rights to read all finances and all bookings. */
const access = financeAccess.read;

export const reportEndpoints = declareEndpoints({
  'GET /api/{tenantId}/reports': {
    summary:
      'Use, income and subsidies of a period and of the year before, by hall, fee group, club and budget account',
    access,
    query: ReportPeriod,
    response: Report,
  },
  'GET /api/{tenantId}/reports/entries': {
    summary: 'What one figure of the report is the sum of, earliest first',
    access,
    query: Type.Object({ ...ReportCell.properties, ...cursorQuery }),
    response: Type.Array(ReportEntry),
  },
  'GET /api/{tenantId}/reports/pdf': {
    summary: 'The report for the council, with charts',
    access,
    query: ReportPeriod,
    produces: 'application/pdf',
  },
  'GET /api/{tenantId}/reports/workbook': {
    summary: 'The report as an Excel file, with every club',
    access,
    query: ReportPeriod,
    produces: 'application/vnd.openxmlformats-officedocument.spreadsheetml.sheet',
  },
});
