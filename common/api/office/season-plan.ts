/** A round's plan: the proposal, the board on which staff change it, and the record of those changes. */

import * as Type from 'typebox';
import type { Static } from 'typebox';
import { declareEndpoints } from '../endpoint.ts';
import { count, flag, id, instant, list, nullable, oneOf, text, timeOfDay } from '../schema.ts';
import { readSeasons, updateSeasons, weekday, Wish } from './seasons.ts';

export const USUAL_LIMIT_SECONDS = 45;

const slotFields = { bookableId: id('Raum'), weekday, startTime: timeOfDay('Von'), endTime: timeOfDay('Bis') };

/** A room at a weekly time. */
export const Slot = Type.Object(slotFields);
export type Slot = Static<typeof Slot>;

export const PlanTime = Type.Object({
  wishId: id('Wunsch'),
  ...slotFields,
  isPinned: flag('Festgehalten', { description: 'A new proposal leaves it where it is' }),
  isByHand: flag('Von Hand gesetzt'),
});
export type PlanTime = Static<typeof PlanTime>;

const WishReason = Type.Object({ wishId: id('Wunsch'), reason: Type.String() });
export type WishReason = Static<typeof WishReason>;

export const ProposalInput = Type.Object({
  limitSeconds: count('Zeitlimit in Sekunden', { minimum: 5, maximum: 600, default: USUAL_LIMIT_SECONDS }),
});

export const SolverProgress = Type.Object({
  goal: count('Ziel', { description: 'The goal that is being worked on, from 0: two for each rank, then four more' }),
  provenGoals: count('Bewiesene Ziele', { description: 'So many goals, from the first on, cannot be met better' }),
  timeCount: count('Zeiten'),
});
export type SolverProgress = Static<typeof SolverProgress>;

export const SolverRun = Type.Object({
  state: oneOf('Stand', ['waiting', 'running', 'stopping', 'done', 'failed']),
  timeStarted: instant('Beginn'),
  limitSeconds: count('Zeitlimit in Sekunden'),
  progress: nullable(SolverProgress),
  isCurrent: flag('Aktuell', { description: 'Neither the plan nor its inputs have changed since' }),
});
export type SolverRun = Static<typeof SolverRun>;

const runFields = {
  isRunning: Type.Boolean(),
  isOptimal: Type.Boolean({ description: 'Every goal is proven, and nothing has changed since' }),
  run: nullable(SolverRun),
};

export const ProposalState = Type.Object({
  ...runFields,
  revision: count('Stand', { description: 'Grows with every change to the plan or the wishes' }),
});
export type ProposalState = Static<typeof ProposalState>;

export const Plan = Type.Object({
  ...runFields,
  times: Type.Array(PlanTime),
  refusals: Type.Array(WishReason, {
    description: 'One for each wish that has fewer times than it asks for. Empty while the solver runs',
  }),
  placeableWishIds: Type.Array(Type.String(), {
    description:
      'Refused wishes for which one of their own options is free, though no clerk has taken a time from them',
  }),
  conflicts: Type.Array(WishReason, { description: 'Times that are no longer possible, as after new opening hours' }),
});
export type Plan = Static<typeof Plan>;

const weekInterval = { timeBegin: Type.Integer({ description: 'Minutes from Sunday 00:00' }), timeEnd: Type.Integer() };

const SeasonRoom = Type.Object({
  id: id('ID'),
  title: Type.String(),
  relatedBookableIds: Type.Array(Type.String()),
  rivalIds: Type.Array(Type.String(), { description: 'Any use of these shuts it out' }),
  amount: nullable(Type.Integer()),
  minutesBefore: Type.Integer(),
  minutesAfter: Type.Integer(),
  offered: Type.Array(Type.Object(weekInterval)),
});
export type SeasonRoom = Static<typeof SeasonRoom>;

const PlanWish = Type.Object({
  ...Wish.properties,
  bans: Type.Array(Slot, { description: 'It gets no time that overlaps one of these in that room' }),
  isCutByHand: Type.Boolean({ description: 'Staff have taken a time from it since the last proposal' }),
  lotNumber: Type.Integer({ description: 'The lower one wins a tie' }),
});
export type PlanWish = Static<typeof PlanWish>;

export const Board = Type.Object({
  ranks: Type.Array(Type.String()),
  stepMinutes: Type.Integer(),
  rooms: Type.Array(SeasonRoom),
  standing: Type.Array(Type.Object({ bookableId: Type.String(), ...weekInterval, amount: Type.Integer() }), {
    description: 'What existing series take in the typical week, with their buffers',
  }),
  wishes: Type.Array(PlanWish),
  caps: Type.Array(Type.Object({ customerId: Type.String(), minutes: Type.Integer() })),
  times: Type.Array(PlanTime),
  lastTimes: Type.Array(Type.Object({ customerId: Type.String(), ...slotFields }), {
    description: 'The weekly times that the applicants had in the year before',
  }),
  lot: Type.String(),
});
export type Board = Static<typeof Board>;

export const PlanChange = Type.Object({
  action: oneOf('Änderung', ['place', 'remove', 'pin', 'unpin', 'ban', 'unban']),
  wishId: id('Wunsch'),
  slot: Slot,
  from: Type.Optional(Type.Object(slotFields, { description: 'For `place`: its own time that it gives up' })),
  displacedWishIds: list('Verdrängte Wünsche', id('Wunsch'), 100, {
    default: [],
    description: 'For `place`: those who lose their time to it. If others would, nothing is changed',
  }),
  note: text('Begründung', 500, { default: '' }),
});
export type PlanChange = Static<typeof PlanChange>;

export const CapInput = Type.Object({
  customerId: id('Verein'),
  minutes: nullable(count('Höchstens Minuten pro Woche', { maximum: 100_000 })),
  expectedMinutes: Type.Optional(
    nullable(count('Bisherige Grenze', { maximum: 100_000 }), {
      description: 'The cap as the sender saw it; if it has changed, the answer is 409',
    }),
  ),
});
export type CapInput = Static<typeof CapInput>;

export const PlanRecord = Type.Object({
  id: id('ID'),
  time: instant('Zeitpunkt'),
  actorName: Type.String(),
  isOwn: Type.Boolean(),
  text: Type.String(),
  note: Type.String(),
  canUndo: Type.Boolean(),
  isUndone: Type.Boolean(),
});
export type PlanRecord = Static<typeof PlanRecord>;

export const seasonPlanEndpoints = declareEndpoints({
  'POST /api/{tenantId}/seasons/{id}/proposal': {
    summary: 'Start the solver. Its plan replaces every time that is not pinned',
    access: updateSeasons,
    body: ProposalInput,
    response: ProposalState,
  },
  'GET /api/{tenantId}/seasons/{id}/proposal': {
    summary: 'How far the solver is',
    access: readSeasons,
    response: ProposalState,
  },
  'POST /api/{tenantId}/seasons/{id}/proposal/stop': {
    summary: 'Stop the solver, and take the best plan that it has found',
    access: updateSeasons,
    response: ProposalState,
  },
  'GET /api/{tenantId}/seasons/{id}/plan': {
    summary: 'The times of the plan, and a reason for each refusal',
    access: readSeasons,
    response: Plan,
  },
  'GET /api/{tenantId}/seasons/{id}/board': {
    summary: 'The plan with everything that it is made from',
    access: readSeasons,
    response: Board,
  },
  'POST /api/{tenantId}/seasons/{id}/changes': {
    summary: 'Place, remove, pin or forbid a time by hand',
    access: updateSeasons,
    body: PlanChange,
    response: PlanRecord,
  },
  'PUT /api/{tenantId}/seasons/{id}/caps': {
    summary: "Cap a club's weekly minutes for the next proposal, or lift the cap with null",
    access: updateSeasons,
    body: CapInput,
  },
  'GET /api/{tenantId}/seasons/{id}/changes': {
    summary: 'Every proposal and change by hand, the latest first',
    access: readSeasons,
    response: Type.Array(PlanRecord),
  },
  'POST /api/{tenantId}/seasons/{id}/changes/{changeId}/undo': {
    summary: 'Take a change or a proposal back, unless its wishes or their rooms have been changed since',
    access: updateSeasons,
    response: PlanRecord,
  },
});
