/** Publishing a round: its preview, the clubs' notices, the record, and the waiting list afterwards. */

import * as Type from 'typebox';
import type { Static } from 'typebox';
import { declareEndpoints } from '../endpoint.ts';
import { count, date, euros, flag, id, instant, nullable, oneOf, text } from '../schema.ts';
import { readSeasons, updateSeasons } from './seasons.ts';

const figures = {
  seriesCount: count('Serien'),
  dateCount: count('Termine'),
  refusalCount: count('Absagen', { description: 'Wishes that get fewer times than they ask for' }),
  priceEur: Type.Number(),
};

const club = { customerId: Type.String(), name: Type.String(), ...figures };

const isMailed = flag('Per E-Mail', { description: 'Without any mail address, the notice has to go by post' });

export const PlannedSeries = Type.Object({
  group: Type.String(),
  time: Type.String({ description: 'Weekday, times and room, in German' }),
  firstDay: nullable(date('Erster Termin'), { description: 'Null if no date is left, and so no series is made' }),
  lastDay: nullable(date('Letzter Termin')),
  dateCount: figures.dateCount,
  priceEur: figures.priceEur,
  skippedDates: Type.Array(Type.Object({ date: date('Tag'), reason: Type.String(), isConflict: Type.Boolean() })),
});
export type PlannedSeries = Static<typeof PlannedSeries>;

export const PublicationPreview = Type.Object({
  ...figures,
  fingerprint: Type.String(),
  placeableCount: count('Erfüllbare Wünsche', {
    description: 'Those that would be refused although a time of theirs is free',
  }),
  obstacles: Type.Array(Type.String(), { description: 'Publishing is refused while there are any' }),
  clubs: Type.Array(Type.Object({ ...club, isMailed, series: Type.Array(PlannedSeries) })),
});
export type PublicationPreview = Static<typeof PublicationPreview>;

export const Publication = Type.Object({
  ...figures,
  publishedAt: instant('Veröffentlicht'),
  notices: Type.Array(Type.Object({ id: id('ID'), ...club, isMailed })),
});
export type Publication = Static<typeof Publication>;

export const TimeOffer = Type.Object({
  id: id('ID'),
  time: PlannedSeries.properties.time,
  firstDay: date('Ab'),
  answerUntil: date('Antwort bis'),
  state: oneOf('Stand', ['open', 'accepted', 'declined', 'lapsed']),
});
export type TimeOffer = Static<typeof TimeOffer>;

export const WaitingWish = Type.Object({
  wishId: id('Wunsch'),
  customerId: Type.String(),
  name: Type.String(),
  group: Type.String(),
  rank: count('Rang'),
  missingCount: count('Fehlende Zeiten'),
  offers: Type.Array(
    Type.Object({
      ...TimeOffer.properties,
      series: Type.Optional(
        Type.Pick(PlannedSeries, ['firstDay', 'dateCount', 'priceEur'], {
          description: 'For an open offer, what accepting would book now',
        }),
      ),
    }),
    { description: 'The latest first' },
  ),
});
export type WaitingWish = Static<typeof WaitingWish>;

export const OfferAnswer = Type.Object({
  accepts: flag('Annehmen'),
  expectedPriceEur: Type.Optional(euros('Angezeigter Preis', { description: 'At any other price nothing is booked' })),
});
export type OfferAnswer = Static<typeof OfferAnswer>;

export const seasonPublicationEndpoints = declareEndpoints({
  'GET /api/{tenantId}/seasons/{id}/publication/preview': {
    summary: 'The series, dates and fees that publishing would make now',
    access: readSeasons,
    response: PublicationPreview,
  },
  'GET /api/{tenantId}/seasons/{id}/publication/preview/{customerId}': {
    summary: "A sample of one club's notice",
    access: readSeasons,
    produces: 'application/pdf',
  },
  'POST /api/{tenantId}/seasons/{id}/publication': {
    summary: 'Turn the plan into released series, all or none, and mail each club its notice',
    access: updateSeasons,
    body: Type.Object({
      fingerprint: Type.Optional(
        text('Vorschau', 100, { description: 'Refused if the preview is no longer this one' }),
      ),
    }),
    response: Publication,
  },
  'GET /api/{tenantId}/seasons/{id}/publication': {
    summary: 'What a round has published',
    access: readSeasons,
    response: Publication,
  },
  'GET /api/{tenantId}/seasons/{id}/notices/{noticeId}': {
    summary: "A club's notice",
    access: readSeasons,
    produces: 'application/pdf',
  },
  'GET /excel/{tenantId}/seasons/{id}/record': {
    summary: 'The published plan, its inputs and each change by hand',
    access: readSeasons,
    produces: 'application/vnd.openxmlformats-officedocument.spreadsheetml.sheet',
  },
  'GET /api/{tenantId}/seasons/{id}/waiting-list': {
    summary: 'The wishes of a published round that lack a time or were offered one, the next in line first',
    access: readSeasons,
    response: Type.Array(WaitingWish),
  },
  'POST /api/{tenantId}/seasons/{id}/offers/{offerId}': {
    summary: "Record a club's answer to the offer of a time that was given up",
    access: updateSeasons,
    body: OfferAnswer,
  },
});
