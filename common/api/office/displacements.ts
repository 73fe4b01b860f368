import * as Type from 'typebox';
import type { Static } from 'typebox';
import { BookingSave, SavedBooking } from '../booking/bookings.ts';
import { declareEndpoints } from '../endpoint.ts';
import { date } from '../schema.ts';
import { ClosureInput, ClosureOutcome, ClosurePreview, ClosureQuestion } from './closures.ts';

export const DisplacementQuestion = Type.Object({
  booking: BookingSave,
  choices: ClosureQuestion.properties.choices,
});
export type DisplacementQuestion = Static<typeof DisplacementQuestion>;

export const DisplacementInput = Type.Object({
  ...DisplacementQuestion.properties,
  reason: ClosureInput.properties.reason,
  fingerprint: ClosureInput.properties.fingerprint,
});
export type DisplacementInput = Static<typeof DisplacementInput>;

const DisplacementPreview = Type.Object({
  ...ClosurePreview.properties,
  lostDays: Type.Array(date('Tag'), {
    description: 'With `isAvailableOnly`, the dates of a series that a closure or an event leaves no room for',
  }),
});

const update = { area: 'manageBookings', actions: ['update'] } as const;

export const displacementEndpoints = declareEndpoints({
  'POST /api/{tenantId}/displacements/preview': {
    summary: 'The bookings that are in the way of a save, and where they could go; nothing is stored',
    access: update,
    body: DisplacementQuestion,
    response: DisplacementPreview,
  },
  'POST /api/{tenantId}/displacements': {
    summary: 'Save a booking or a new series and displace others as the preview showed, or do nothing',
    access: update,
    body: DisplacementInput,
    response: Type.Object({ booking: SavedBooking, outcomes: Type.Array(ClosureOutcome) }),
  },
});
