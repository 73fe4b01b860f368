/** A club's side of a round: its application, its notice, and the times that it is offered afterwards. */

import * as Type from 'typebox';
import type { Static } from 'typebox';
import { declareEndpoints } from '../endpoint.ts';
import { id, idOnSave, list, mail, requiredText, text } from '../schema.ts';
import { OfferAnswer, PlannedSeries, TimeOffer } from './season-publication.ts';
import { Season, Wish, WishInput } from './seasons.ts';

export const MOST_CLUB_WISHES = 100;

const round = Type.Pick(Season, ['id', 'name', 'firstDay', 'lastDay', 'applyUntil', 'publishedAt']).properties;
const isOpen = Type.Boolean({ description: 'Whether clubs can still apply' });

export const ClubSeason = Type.Object({
  ...round,
  isOpen,
  wishCount: Type.Integer(),
  noticeIds: Type.Array(Type.String(), { description: 'More than one only after a merge of customers' }),
  waitingGroups: Type.Array(Type.String(), { description: 'One for each of its wishes on the waiting list' }),
  offers: Type.Array(
    Type.Object({
      ...Type.Pick(TimeOffer, ['id', 'answerUntil']).properties,
      ...Type.Omit(PlannedSeries, ['skippedDates']).properties,
    }),
    { description: 'Those that wait for its answer, with the dates that are free now' },
  ),
});
export type ClubSeason = Static<typeof ClubSeason>;

export const ClubWish = Type.Object({
  id: idOnSave,
  ...Type.Pick(Wish, ['minutes', 'timesPerWeek', 'options']).properties,
  group: requiredText('Gruppe'),
  coachMail: mail('Übungsleitung', { default: '', description: 'The member in whose name its dates are booked' }),
});
export type ClubWish = Static<typeof ClubWish>;

const ShownWish = Type.Object({ ...ClubWish.properties, group: Type.String() });

export const Application = Type.Object({
  ...round,
  isOpen,
  stepMinutes: Type.Integer(),
  rooms: Type.Array(
    Type.Object({
      id: id('ID'),
      title: Type.String(),
      offered: Type.Array(Type.Object({ timeBegin: Type.Integer(), timeEnd: Type.Integer() }), {
        description: 'In minutes from Sunday 00:00',
      }),
    }),
  ),
  memberMails: Type.Array(Type.String()),
  wishes: Type.Array(ShownWish),
  suggestions: Type.Array(ShownWish, { description: "Last season's times as wishes, while the club has none" }),
  fingerprint: Type.String(),
});
export type Application = Static<typeof Application>;

export const ApplicationInput = Type.Object({
  wishes: list('Wünsche', ClubWish, MOST_CLUB_WISHES, { description: 'A stored wish that is left out is withdrawn' }),
  fingerprint: Type.Optional(text('Stand', 100, { description: 'Refused if the wishes have changed since' })),
});
export type ApplicationInput = Static<typeof ApplicationInput>;

export const HourDemand = Type.Object({
  weekday: Type.Integer(),
  hour: Type.Integer(),
  load: Type.Number({ description: 'What other clubs ask for, where 1 just fills the room' }),
  isTaken: Type.Boolean({ description: 'Existing series have the whole hour' }),
});
export type HourDemand = Static<typeof HourDemand>;

const access = 'signedIn';

export const seasonApplicationEndpoints = declareEndpoints({
  'GET /api/{tenantId}/clubs/{id}/seasons': {
    summary: 'For a treasurer or admin: the rounds that are under way, and those that sent the club a notice',
    access,
    response: Type.Array(ClubSeason),
  },
  'GET /api/{tenantId}/clubs/{id}/seasons/{seasonId}/application': {
    summary: "For an admin: the club's wishes, and what it can ask for",
    access,
    response: Application,
  },
  'PUT /api/{tenantId}/clubs/{id}/seasons/{seasonId}/application': {
    summary: 'For an admin: hand in or change all wishes, until the deadline',
    access,
    body: ApplicationInput,
    response: Application,
  },
  'PUT /api/{tenantId}/seasons/{id}/wishes': {
    summary:
      "Enter or change a wish: staff any, and a club's admin its own until the deadline, whose `rank` is ignored",
    access,
    body: WishInput,
    response: Wish,
  },
  'GET /api/{tenantId}/clubs/{id}/seasons/{seasonId}/demand': {
    summary: 'For an admin: how much a room is asked for in each hour that is on offer',
    access,
    query: Type.Object({ bookableId: id('Raum') }),
    response: Type.Array(HourDemand),
  },
  'GET /api/{tenantId}/clubs/{id}/notices/{noticeId}': {
    summary: "For a treasurer or admin: the club's notice",
    access,
    produces: 'application/pdf',
  },
  'POST /api/{tenantId}/clubs/{id}/seasons/{seasonId}/offers/{offerId}': {
    summary: 'For an admin: accept or decline a time that was given up',
    access,
    body: OfferAnswer,
  },
});
