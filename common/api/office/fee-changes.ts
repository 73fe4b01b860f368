/** A new fee schedule: trying it on past bookings, and putting it in force for coming ones. */

import type { Static } from 'typebox';
import * as Type from 'typebox';
import { periodFields } from '../booking/bookings.ts';
import { declareEndpoints } from '../endpoint.ts';
import { FeeSchedule } from '../offers/fees.ts';
import { date, euros, flag, id, list, nullable, seenVersion, version } from '../schema.ts';

export const TrialPeriod = Type.Object({ startDate: date('Erster Tag'), endDate: date('Letzter Tag') });
export type TrialPeriod = Static<typeof TrialPeriod>;

const income = { bookings: Type.Integer(), oldEur: euros('Bisher'), newEur: euros('Neu') };

export const TrialRow = Type.Object({
  id: nullable(Type.String(), { description: 'Null for those without a fee group' }),
  name: Type.String(),
  ...income,
});
export type TrialRow = Static<typeof TrialRow>;

export const MOST_TRIAL_CUSTOMERS = 200;

/** Gross income without deposits and readings, of the released bookings that begin in the period. */
export const FeeTrial = Type.Object({
  ...income,
  keptByHand: Type.Integer({ description: 'Bookings whose price was set by hand, and counts the same on both sides' }),
  byGroup: Type.Array(TrialRow),
  byBookable: Type.Array(TrialRow),
  byCustomer: Type.Array(TrialRow, { description: 'The 200 with the largest difference; the Excel file has all' }),
  customerCount: Type.Integer(),
});
export type FeeTrial = Static<typeof FeeTrial>;

export const MOST_REPRICED = 20_000;

export const RepricedBooking = Type.Object({
  id: Type.String(),
  version,
  ...periodFields,
  recurringBookingId: nullable(Type.String()),
  customerId: id('Kunde'),
  customerName: Type.String(),
  items: Type.String(),
  oldEur: euros('Bisher'),
  newEur: euros('Neu'),
  oldDepositEur: euros('Kaution bisher'),
  newDepositEur: euros('Kaution neu'),
  isInvoiced: flag('Rechnung wird korrigiert'),
});
export type RepricedBooking = Static<typeof RepricedBooking>;

export const Repricing = Type.Object({
  version: { ...version, description: "The schedule's" },
  bookings: Type.Array(RepricedBooking, {
    description: 'The coming bookings whose price would change, earliest first',
  }),
  keptByHand: Type.Integer({ description: 'Coming bookings whose price was set by hand, and stays' }),
  keptByContract: Type.Integer({
    description: 'Coming bookings whose price would change but for a concluded contract',
  }),
  hasMore: flag('Weitere', { description: 'There are more than 20,000; ask again once these are repriced' }),
});
export type Repricing = Static<typeof Repricing>;

export const Enactment = Type.Object({
  version: seenVersion,
  bookings: list(
    'Buchungen',
    Type.Object({ id: id('Buchung'), version: seenVersion, newEur: Type.Optional(euros('Neuer Preis')) }),
    MOST_REPRICED,
    { default: [], description: 'Those to reprice. If one is not as the preview showed it, nothing happens' },
  ),
});
export type Enactment = Static<typeof Enactment>;

export const Enacted = Type.Object({
  schedule: FeeSchedule,
  repriced: Type.Integer(),
  mails: Type.Integer({ description: 'How many customers are told' }),
});
export type Enacted = Static<typeof Enacted>;

/** Each needs the right to read all bookings besides, and repricing the right to update them. */
const access = { area: 'manageBookables', actions: ['update'] } as const;

export const feeChangeEndpoints = declareEndpoints({
  'GET /api/{tenantId}/fee-schedules/{id}/trial': {
    summary: 'What a schedule would have brought in over a period; nothing is changed',
    access,
    query: TrialPeriod,
    response: FeeTrial,
  },
  'GET /api/{tenantId}/fee-schedules/{id}/trial/export': {
    summary: 'The same as an Excel file, with every customer',
    access,
    query: TrialPeriod,
    produces: 'application/vnd.openxmlformats-officedocument.spreadsheetml.sheet',
  },
  'GET /api/{tenantId}/fee-schedules/{id}/repricing': {
    summary: 'The coming bookings whose price changes once this schedule is in force',
    access,
    response: Repricing,
  },
  'POST /api/{tenantId}/fee-schedules/{id}/enact': {
    summary: 'Put a schedule in force, reprice the chosen bookings, correct their invoices and tell each customer once',
    access,
    body: Enactment,
    response: Enacted,
  },
});
