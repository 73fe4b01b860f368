/** A round in which a season's weekly times are shared out, and the wishes for it. Its plan is in `season-plan.ts`. */

import * as Type from 'typebox';
import type { Static } from 'typebox';
import { declareEndpoints } from '../endpoint.ts';
import { SeenVersion } from '../platform/dependents.ts';
import {
  count,
  date,
  flag,
  id,
  idOnSave,
  instant,
  list,
  nullable,
  oneOf,
  requiredText,
  text,
  timeOfDay,
  version,
} from '../schema.ts';

const MOST_ROOMS = 2000;
const MOST_RANKS = 12;
export const MOST_OPTIONS = 10;
export const MOST_OPTION_ROOMS = 50;

export const weekday = count('Wochentag', { maximum: 6, description: '0 is Sunday' });

const weeklyWindow = {
  weekdays: list('Wochentage', weekday, 7, { minItems: 1 }),
  startTime: timeOfDay('Von'),
  endTime: timeOfDay('Bis'),
};

export const OfferedHours = Type.Object({
  bookableIds: list('Räume', id('Raum'), MOST_ROOMS, {
    default: [],
    description: 'Each with its parts; empty is every room that no other entry names',
  }),
  ...weeklyWindow,
});
export type OfferedHours = Static<typeof OfferedHours>;

const namedFields = {
  name: requiredText('Name'),
  firstDay: date('Erster Tag'),
  lastDay: date('Letzter Tag'),
  applyUntil: date('Antragsfrist', { description: 'The last day on which clubs apply. Staff are not bound by it' }),
  bookableIds: list('Räume', id('Raum'), MOST_ROOMS, { minItems: 1, description: 'Each with its parts' }),
  ranks: list('Ränge', requiredText('Rang', 100), MOST_RANKS, { minItems: 1, description: 'The first one first' }),
};

const furtherFields = {
  hours: list('Vergebene Zeiten', OfferedHours, 500, { description: 'A room without any offers its opening hours' }),
  stepMinutes: oneOf('Raster', [30, 15], { description: 'A time starts on this grid, or where its option starts' }),
  skipsPublicHolidays: flag('Feiertage auslassen'),
  skipsHolidayPeriods: flag('Ferien auslassen'),
  appealText: text('Rechtsbehelfsbelehrung', 5000),
};

export const Season = Type.Object({
  id: id('ID'),
  ...namedFields,
  ...furtherFields,
  lot: Type.String({ description: 'Drawn when the round is made. It breaks ties' }),
  publishedAt: nullable(instant('Veröffentlicht')),
  wishCount: count('Wünsche'),
  unrankedCount: count('Nicht eingestufte Wünsche'),
  version,
});
export type Season = Static<typeof Season>;

export const SeasonInput = Type.Object(
  {
    id: idOnSave,
    ...namedFields,
    ...Type.Partial(Type.Object(furtherFields)).properties,
    version: Type.Optional(version),
  },
  { description: 'An optional field that is left out keeps its stored value' },
);
export type SeasonInput = Static<typeof SeasonInput>;

/** Any one of its rooms on any one of its weekdays, within its times. */
export const WishOption = Type.Object({
  bookableIds: list('Räume', id('Raum'), MOST_OPTION_ROOMS, { minItems: 1 }),
  ...weeklyWindow,
});
export type WishOption = Static<typeof WishOption>;

const rank = count('Rang', { minimum: 1, maximum: MOST_RANKS, description: 'Counts from 1. Only staff set it' });

const wishFields = {
  customerId: id('Verein'),
  group: text('Gruppe', 200, { default: '' }),
  minutes: count('Dauer in Minuten', { minimum: 15, maximum: 1440 }),
  timesPerWeek: count('Termine pro Woche', { minimum: 1, maximum: 7, default: 1 }),
  options: list('Wunschzeiten', WishOption, MOST_OPTIONS, { minItems: 1, description: 'The preferred one first' }),
};

export const Wish = Type.Object({
  id: id('ID'),
  ...wishFields,
  customerName: Type.String(),
  rank,
  isRanked: flag('Eingestuft', { description: 'False while it has the last rank only because staff have set none' }),
  version,
});
export type Wish = Static<typeof Wish>;

export const WishInput = Type.Object({
  id: idOnSave,
  ...wishFields,
  rank: Type.Optional(rank),
  version: Type.Optional(version),
});
export type WishInput = Static<typeof WishInput>;

export const readSeasons = { area: 'manageBookings', actions: ['read'] } as const;
export const updateSeasons = { area: 'manageBookings', actions: ['update'] } as const;

export const seasonEndpoints = declareEndpoints({
  'GET /api/{tenantId}/seasons': {
    summary: 'The rounds, the latest season first. Needs the right to read all bookings',
    access: readSeasons,
    response: Type.Array(Season),
  },
  'GET /api/{tenantId}/seasons/{id}': { summary: 'One round', access: readSeasons, response: Season },
  'PUT /api/{tenantId}/seasons': {
    summary: 'Open or change a round. Needs the right to update all bookings',
    access: updateSeasons,
    body: SeasonInput,
    response: Season,
  },
  'DELETE /api/{tenantId}/seasons/{id}': {
    summary: 'Delete a round that is not published, with its wishes',
    access: { area: 'manageBookings', actions: ['delete'] },
    query: SeenVersion,
  },
  'GET /api/{tenantId}/seasons/{id}/wishes': {
    summary: "A round's wishes, oldest first",
    access: readSeasons,
    response: Type.Array(Wish),
  },
  'PUT /api/{tenantId}/seasons/{id}/ranks': {
    summary: 'Give several wishes one rank',
    access: updateSeasons,
    body: Type.Object({
      wishIds: list('Wünsche', id('Wunsch'), 10_000, { minItems: 1 }),
      rank,
      versions: Type.Optional(
        list('Gesehene Wünsche', Type.Object({ id: id('Wunsch'), version: count('Version') }), 10_000, {
          description: 'As the sender saw them; 409 if one has changed since and would get another rank',
        }),
      ),
    }),
  },
  'DELETE /api/{tenantId}/seasons/{id}/wishes/{wishId}': {
    summary: 'Withdraw a wish',
    access: updateSeasons,
    query: SeenVersion,
  },
});
