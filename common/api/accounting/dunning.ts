/** Asking for what is overdue: reminders by hand, runs in levels, and holds. */

import type { Static } from 'typebox';
import * as Type from 'typebox';
import { dunningStageLabels, noticeWayLabels } from '../../domain/dunning.ts';
import { declareEndpoints } from '../endpoint.ts';
import { TenantSettings } from '../people/tenants.ts';
import { count, date, euros, flag, id, instant, labelled, list, nullable, requiredText, text } from '../schema.ts';
import { financeAccess } from './documents.ts';
import { Claims } from './ledger.ts';
import { DunningHold, Reminded, ReminderInput } from './open-items.ts';

export const MOST_NOTICES = 500;

const way = labelled('Versand', noticeWayLabels);

/** An overdue invoice, and the notice that it gets next. */
export const DunningCase = Type.Object({
  itemId: id('Offener Posten'),
  invoiceNumber: Type.String(),
  customerId: id('Kunde'),
  name: Type.String(),
  mail: Type.String(),
  dueDate: date('Fällig am'),
  openEur: euros('Offen', { description: 'With the fees of earlier levels' }),
  stage: labelled('Stand', dunningStageLabels),
  hasProposedPayment: flag('Zahlung zu klären', {
    description: 'An entry of a statement is proposed for it, so it waits',
  }),
  payUntil: date('Frist', { description: 'The due date, or the last day that a notice gave' }),
  hold: nullable(DunningHold),
  next: nullable(
    Type.Object({
      level: count('Stufe', { description: 'Counts from 1' }),
      title: Type.String(),
      date: date('Frühestens am'),
      feeEur: euros('Gebühr'),
      way: nullable(way, { description: 'Null where there is neither a mail address nor a postal one' }),
    }),
    { description: 'Null after the last level' },
  ),
});
export type DunningCase = Static<typeof DunningCase>;

export const DunningPreview = Type.Object({
  cases: Type.Array(DunningCase, { description: 'Oldest first, and at most 500 of each stage' }),
  hasMore: flag('Weitere'),
  unclearCount: Type.Integer({ description: 'Incoming entries of bank statements that wait, and may pay a case' }),
});
export type DunningPreview = Static<typeof DunningPreview>;

export const DunningOrder = Type.Object({
  notices: list(
    'Mahnungen',
    Type.Object({
      itemId: id('Offener Posten'),
      level: count('Stufe'),
      openEur: Type.Optional(euros('Offen')),
      feeEur: Type.Optional(euros('Gebühr')),
      way: Type.Optional(way),
    }),
    MOST_NOTICES,
    { minItems: 1, description: 'As the preview showed them. If one differs now, nothing happens' },
  ),
});
export type DunningOrder = Static<typeof DunningOrder>;

export const DunningRun = Type.Object({
  id: Type.String(),
  timeSent: instant('Gemahnt am'),
  mailCount: count('E-Mails'),
  letterCount: count('Briefe'),
  openEur: Type.Number({ description: 'What was open before it' }),
  feeEur: Type.Number(),
});
export type DunningRun = Static<typeof DunningRun>;

export const HoldInput = Type.Object({
  ...Claims.properties,
  reason: requiredText('Grund'),
  until: nullable(date('Bis einschließlich'), { default: null, description: 'Null lasts until it is lifted' }),
  expectsNone: Type.Optional(
    flag('Noch keine Sperre', { description: 'A hold that is in force is then a 409, and is not replaced' }),
  ),
});
export type HoldInput = Static<typeof HoldInput>;

export const HoldLifting = Type.Object({
  ...Claims.properties,
  expectedReason: Type.Optional(
    text('Grund', 200, { description: 'If holds with only other reasons are in force the answer is 409' }),
  ),
});
export type HoldLifting = Static<typeof HoldLifting>;

const { read, update } = financeAccess;

export const dunningEndpoints = declareEndpoints({
  'POST /api/{tenantId}/open-items/reminders': {
    summary: 'Mail a reminder for what is owed on these claims, one per invoice or recipient',
    access: update,
    body: ReminderInput,
    response: Reminded,
  },
  'GET /api/{tenantId}/dunning': {
    summary: 'The overdue invoices, and which of them a run would dun today',
    access: read,
    response: DunningPreview,
  },
  'GET /api/{tenantId}/dunning/settings': {
    summary: 'The levels, and whether the treasury duns',
    access: read,
    response: Type.Pick(TenantSettings, ['treasuryDuns', 'dunningLevels']),
  },
  'POST /api/{tenantId}/dunning/runs': {
    summary: 'Send these invoices their next notice, and charge its fee',
    access: update,
    body: DunningOrder,
    response: DunningRun,
  },
  'GET /api/{tenantId}/dunning/runs': {
    summary: 'The last 100 runs, the newest first',
    access: read,
    response: Type.Array(DunningRun),
  },
  'GET /api/{tenantId}/dunning/runs/{id}/letters': {
    summary: "A run's letters, to print",
    access: read,
    produces: 'application/pdf',
  },
  'POST /api/{tenantId}/dunning/holds': {
    summary: 'Keep claims from being reminded of or dunned',
    access: update,
    body: HoldInput,
  },
  'POST /api/{tenantId}/dunning/holds/lift': { summary: 'End the hold on claims', access: update, body: HoldLifting },
});
