import * as Type from 'typebox';
import { declareEndpoints } from '../endpoint.ts';
import { Application } from '../people/tenants.ts';
import { Booking } from './bookings.ts';

export const lockerEndpoints = declareEndpoints({
  'POST /api/{tenantId}/lockers/connection-test': {
    summary: 'Ask the locker system for its free sizes with these settings, saved or not',
    access: 'tenantOwner',
    body: Type.Object({ applications: Type.Array(Application, { minItems: 1, maxItems: 1 }) }),
    response: Type.Object({ freeSizes: Type.Array(Type.String()) }),
  },
  'POST /api/{tenantId}/bookings/{id}/lockers/{key}/retry': {
    summary: 'Try again to start or end a rental that failed',
    access: 'staff',
    response: Booking,
  },
  'POST /api/{tenantId}/bookings/{id}/lockers/{key}/done': {
    summary: 'Note that a rental that failed was started or ended by hand, in the locker system',
    access: 'staff',
    response: Booking,
  },
});
