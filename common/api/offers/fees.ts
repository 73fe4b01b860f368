/** Fee groups and fee schedules. What they make of a booking is in `booking/price-lines.ts`. */

import type { Static } from 'typebox';
import * as Type from 'typebox';
import { declareEndpoints } from '../endpoint.ts';
import { HistoryEntry } from '../platform/history.ts';
import {
  count,
  date,
  decimal,
  euros,
  flag,
  id,
  idOnSave,
  labelled,
  list,
  nullable,
  percent,
  requiredText,
  seenVersion,
  text,
  timeOfDay,
  version,
} from '../schema.ts';

export const FeeGroup = Type.Object({
  id: id('ID'),
  name: requiredText('Name', 100),
  isClaimable: flag('Besucher können sie angeben', { description: 'Such a booking waits for release' }),
  version,
});
export type FeeGroup = Static<typeof FeeGroup>;

/** A field that is left out keeps its stored value. */
export const FeeGroupInput = Type.Object({
  id: idOnSave,
  name: FeeGroup.properties.name,
  ...Type.Partial(Type.Pick(FeeGroup, ['isClaimable', 'version'])).properties,
});
export type FeeGroupInput = Static<typeof FeeGroupInput>;

const unset = { default: null };

const dayOfYear = (title: string): Type.TString =>
  text(title, 5, {
    description: '`MM-DD`',
    pattern: '^(02-(0[1-9]|[12]\\d)|(0[469]|11)-(0[1-9]|[12]\\d|30)|(0[13578]|1[02])-(0[1-9]|[12]\\d|3[01]))$',
    'x-messages': { pattern: 'Bitte geben Sie Monat und Tag an, etwa 10-01 für den 1. Oktober.' },
  });

export const FeeStep = Type.Object({
  units: nullable(decimal('Einheiten'), { ...unset, description: 'How many units it covers; the last step has none' }),
  eur: nullable(euros('Preis je Einheit'), unset),
  flatEur: nullable(euros('Pauschale'), unset),
});
export type FeeStep = Static<typeof FeeStep>;

/** All of its conditions have to hold. An empty list or null is no condition. */
export const FeeRate = Type.Object({
  feeGroupIds: list('Tarifgruppen', id('Tarifgruppe'), 100, { default: [] }),
  bookableIds: list('Buchungsobjekte', id('Buchungsobjekt'), 2000, { default: [] }),
  weekdays: list('Wochentage', count('Wochentag', { maximum: 6 }), 7, { default: [], description: '0 is Sunday' }),
  onPublicHolidays: nullable(flag('An Feiertagen'), { ...unset, description: 'True: only then. False: never then' }),
  startTime: nullable(timeOfDay('Beginn'), unset),
  endTime: nullable(timeOfDay('Ende'), {
    ...unset,
    description: 'An end before the start runs past midnight, and counts to the day of the start',
  }),
  season: nullable(Type.Object({ from: dayOfYear('Von'), until: dayOfYear('Bis') }, { title: 'Saison' }), unset),
  eur: nullable(euros('Preis je Einheit'), unset),
  steps: list('Stufen', FeeStep, 20, { default: [] }),
  minimumEur: nullable(euros('Mindestbetrag'), unset),
  maximumEur: nullable(euros('Höchstbetrag'), unset),
});
export type FeeRate = Static<typeof FeeRate>;

export const feeBasisLabels = { booking: 'je Buchung', day: 'je Tag', time: 'nach Zeit', reading: 'nach Verbrauch' };

/** A line on the invoice. The first of its rates that matches applies. */
export const FeeComponent = Type.Object({
  id: text('ID', 36, { default: '', pattern: '^[\\w-]*$', description: 'Made on save when empty' }),
  name: requiredText('Bezeichnung', 100),
  per: labelled('Berechnung', feeBasisLabels, {
    description: '`day` is each started 24 hours on the wall clock; `reading` is a quantity entered afterwards',
  }),
  unitMinutes: count('Minuten je Einheit', { minimum: 1, maximum: 1440, default: 60 }),
  readingUnit: text('Einheit', 20, { default: '', description: 'What a reading counts, such as kWh' }),
  countsStarted: flag('Angefangene Einheiten voll berechnen', { default: false }),
  countsHallUnits: flag('Je Halleneinheit', { default: false }),
  isDeposit: flag('Kaution', { default: false }),
  taxRate: percent('MwSt.', { default: 0 }),
  priceIsGross: flag('Preise enthalten die MwSt.', { default: true }),
  budgetAccount: text('Haushaltsstelle', 50, { default: '', description: "Empty takes the offer's" }),
  costCentre: text('Kostenstelle', 50, { default: '', description: "Empty takes the offer's" }),
  rates: list('Sätze', FeeRate, 500, {
    minItems: 1,
    'x-messages': { minItems: 'Bitte geben Sie mindestens einen Satz an.' },
  }),
});
export type FeeComponent = Static<typeof FeeComponent>;

export const CancellationFee = Type.Object({
  daysBefore: count('Tage vor Beginn', {
    maximum: 3650,
    description: 'Calendar days; the nearest that is reached applies',
  }),
  percent: percent('Anteil'),
});
export type CancellationFee = Static<typeof CancellationFee>;

export const FeeScheduleFields = Type.Object({
  name: requiredText('Name'),
  validFrom: date('Gültig ab'),
  isDraft: flag('Entwurf'),
  bookableIds: list('Buchungsobjekte', id('Buchungsobjekt'), 2000),
  components: list('Bestandteile', FeeComponent, 30, {
    minItems: 1,
    'x-messages': { minItems: 'Bitte geben Sie mindestens einen Bestandteil an.' },
  }),
  cancellationFees: list('Stornogebühren', CancellationFee, 20),
});
export type FeeScheduleFields = Static<typeof FeeScheduleFields>;

export const FeeSchedule = Type.Object({ id: id('ID'), ...FeeScheduleFields.properties, version });
export type FeeSchedule = Static<typeof FeeSchedule>;

/** A field that is left out keeps its stored value. A new schedule needs name, date and components. */
export const FeeScheduleInput = Type.Object({
  id: idOnSave,
  ...Type.Partial(Type.Object({ ...FeeScheduleFields.properties, version })).properties,
});
export type FeeScheduleInput = Static<typeof FeeScheduleInput>;

const PublicFeeGroup = Type.Pick(FeeGroup, ['id', 'name']);

/** What one offer costs one visitor. */
export const OfferFees = Type.Object({
  schedule: nullable(
    Type.Object({
      ...Type.Pick(FeeSchedule, ['name', 'validFrom', 'cancellationFees']).properties,
      components: Type.Array(Type.Omit(FeeComponent, ['budgetAccount', 'costCentre']), {
        description: 'Only with the rates for this offer and this group',
      }),
    }),
    { description: "Null where the offer's own price list applies" },
  ),
  hallUnits: decimal('Halleneinheiten'),
  feeGroup: nullable(PublicFeeGroup, { description: 'The claimed group, else that of the signed-in customer' }),
  claimableGroups: Type.Array(PublicFeeGroup, { description: 'Those for which this offer has rates of their own' }),
});
export type OfferFees = Static<typeof OfferFees>;

/** A schedule is nobody's own, so changing one needs the right on all offers. */
const update = { area: 'manageBookables', actions: ['update'] } as const;

export const feeEndpoints = declareEndpoints({
  'GET /api/{tenantId}/fee-groups': {
    summary: 'The fee groups, oldest first',
    access: 'staff',
    response: Type.Array(FeeGroup),
  },
  'PUT /api/{tenantId}/fee-groups': {
    summary: 'Create or save a fee group',
    access: update,
    body: FeeGroupInput,
    response: FeeGroup,
  },
  'DELETE /api/{tenantId}/fee-groups/{id}': {
    summary: 'Delete a fee group that no schedule and no customer names',
    access: update,
    query: Type.Object({ version: seenVersion }),
  },
  'GET /api/{tenantId}/fee-schedules': {
    summary: 'The fee schedules, the latest date first',
    access: 'staff',
    response: Type.Array(FeeSchedule),
  },
  'GET /api/{tenantId}/fee-schedules/{id}': { summary: 'One fee schedule', access: 'staff', response: FeeSchedule },
  'GET /api/{tenantId}/fee-schedules/{id}/history': {
    summary: "A fee schedule's changes, oldest first",
    access: update,
    response: Type.Array(HistoryEntry),
  },
  'PUT /api/{tenantId}/fee-schedules': {
    summary: 'Create or save a fee schedule; stored bookings keep their prices',
    access: update,
    body: FeeScheduleInput,
    response: FeeSchedule,
  },
  'DELETE /api/{tenantId}/fee-schedules/{id}': {
    summary: 'Delete a fee schedule; stored bookings keep their prices',
    access: update,
    query: Type.Object({ version: seenVersion }),
  },
});
