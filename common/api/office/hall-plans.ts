import type { Static } from 'typebox';
import * as Type from 'typebox';
import { declareEndpoints } from '../endpoint.ts';
import { count, date, flag, id, list, nullable, oneOf } from '../schema.ts';
import { CalendarEntry, CalendarQuery, PlanRoom } from './calendar.ts';

const DifferingDate = Type.Object({
  date: date('Tag'),
  kind: oneOf('Art', ['changed', 'cancelled', 'leftOut', 'holiday'], {
    description: 'A holiday is skipped by the rule, and so is no surprise',
  }),
  text: Type.String({ description: 'What happens then, in German' }),
  bookingId: nullable(id('Buchung')),
});
export type DifferingDate = Static<typeof DifferingDate>;

/** What a series takes on one weekday in most of its weeks. */
const WeeklyTime = Type.Object({
  recurringBookingId: id('Serie'),
  ...Type.Pick(CalendarEntry, ['state', 'optionUntil', 'color', 'booker', 'title']).properties,
  team: Type.String(),
  bookableIds: Type.Array(id('Buchungsobjekt')),
  weekday: count('Wochentag', { description: '0 is Sunday' }),
  from: count('Beginn', { description: 'Minutes since midnight' }),
  until: count('Ende', { description: 'Past 1440 where it ends on a later day' }),
  rhythm: Type.String({ description: 'In German; empty for every week' }),
  firstDate: date('Erster Termin'),
  lastDate: date('Letzter Termin'),
  dateCount: count('Termine', { description: 'Those in the period that do not differ' }),
  differingDates: Type.Array(DifferingDate),
});
export type WeeklyTime = Static<typeof WeeklyTime>;

const TypicalWeek = Type.Object({ rooms: Type.Array(PlanRoom), times: Type.Array(WeeklyTime) });
export type TypicalWeek = Static<typeof TypicalWeek>;

const PlanQuery = Type.Omit(CalendarQuery, ['plan']);

const NameableClub = Type.Object({ customerId: id('Kunde'), company: Type.String(), isNamed: flag('Genannt') });
export type NameableClub = Static<typeof NameableClub>;

const Naming = Type.Object({
  named: list('Nennen', id('Kunde'), 5000, { default: [] }),
  unnamed: list('Nicht mehr nennen', id('Kunde'), 5000, { default: [] }),
});
export type Naming = Static<typeof Naming>;

const read = { area: 'manageBookings', actions: ['read'] } as const;

export const hallPlanEndpoints = declareEndpoints({
  'GET /api/{tenantId}/typical-week': {
    summary: 'The weekly times of the series in up to a year, each with the dates that differ',
    access: read,
    query: PlanQuery,
    response: TypicalWeek,
  },
  'GET /excel/{tenantId}/plan': {
    summary: 'The plan as an Excel workbook, with the halls below each other and a column for each day',
    access: read,
    query: Type.Object({ ...PlanQuery.properties, isTypical: Type.Optional(flag('Typische Woche')) }),
    produces: 'application/vnd.openxmlformats-officedocument.spreadsheetml.sheet',
  },
  'GET /api/{tenantId}/named-clubs': {
    summary: 'The clubs and firms that the public plan names or could name. Needs the right to read all bookings',
    access: read,
    response: Type.Array(NameableClub),
  },
  'POST /api/{tenantId}/named-clubs': {
    summary: 'Let the public plan name customers, or stop it. Needs the right to update all bookings',
    access: { area: 'manageBookings', actions: ['update'] },
    body: Naming,
  },
  'GET /belegungsplan/{tenantId}/hallen': {
    summary: 'The week of all public halls as a page that any site may embed. It names only the chosen clubs',
    access: 'public',
    query: Type.Object({
      date: Type.Optional(date('Tag', { description: 'A day of the week; left out, today' })),
      view: Type.Optional(id('Ansicht', { description: 'Only the halls of this saved view, in its groups' })),
    }),
    produces: 'text/html',
  },
});
