import * as Type from 'typebox';
import type { Static } from 'typebox';
import { declareEndpoints } from '../endpoint.ts';

export const SetupState = Type.Object({
  hasMail: Type.Boolean({ description: 'Mails go to a server and not into files' }),
  hasLegalLinks: Type.Boolean(),
  hasOffer: Type.Boolean(),
  hasPublicOffer: Type.Boolean(),
  hasPaymentMethod: Type.Boolean(),
  lacksExemptionText: Type.Boolean({ description: 'An offer is sold at 0 % tax, and the settings give no reason' }),
  hasColleague: Type.Boolean(),
  hasBooking: Type.Boolean(),
});
export type SetupState = Static<typeof SetupState>;

export const setupEndpoints = declareEndpoints({
  'GET /api/{tenantId}/setup': {
    summary: 'How far the tenant is from its first booking',
    access: 'tenantOwner',
    response: SetupState,
  },
});
