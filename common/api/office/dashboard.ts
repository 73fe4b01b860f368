import * as Type from 'typebox';
import type { Static } from 'typebox';
import { declareEndpoints } from '../endpoint.ts';
import { text } from '../schema.ts';

const month = text('Monat', 7, {
  pattern: '^(19[7-9]|2[01]\\d)\\d-(0[1-9]|1[0-2])$',
  'x-messages': { pattern: 'Bitte geben Sie einen Monat an, etwa 2027-03.' },
});

export const Dashboard = Type.Object({
  today: Type.Integer({ description: 'Requested and released bookings that touch today' }),
  requests: Type.Integer({
    description: 'Bookings that wait for a decision, and not just for their payment. A series counts once',
  }),
  openPayments: Type.Integer({ description: 'Released bookings that are not paid in full' }),
  openEur: Type.Number({ description: 'What is open and billed, or due without an invoice' }),
  unbilledEur: Type.Number({ description: 'What is open and waits for its invoice' }),
  overdueEur: Type.Number({
    description: 'The part of `openEur` that is overdue; 0 for those who read only their own',
  }),
  refundEur: Type.Number({ description: 'What waits to be paid back; 0 for those who read only their own' }),
  depositsToSettle: Type.Array(
    Type.Object({ bookingId: Type.String(), name: Type.String(), timeEnd: Type.Number(), heldEur: Type.Number() }),
    {
      description:
        'The five oldest bookings that are over and whose deposit is still held. Needs the right on finances',
    },
  ),
  month,
  use: Type.Array(Type.Object({ bookableId: Type.String(), title: Type.String(), hours: Type.Number() }), {
    description: 'Released hours in `month` for each room and location, most first',
  }),
  income: Type.Array(Type.Object({ month, incomeEur: Type.Number() }), {
    description:
      'For the year around `month`: the gross price of released bookings by the month of their start, plus other charges and less write-offs by the month of their entry; never deposits',
  }),
});
export type Dashboard = Static<typeof Dashboard>;

export const dashboardEndpoints = declareEndpoints({
  'GET /api/{tenantId}/dashboard': {
    summary: 'Figures on the bookings that the user may read',
    access: { area: 'manageBookings', actions: ['read'] },
    query: Type.Object({ month: Type.Optional(month) }),
    response: Dashboard,
  },
  'GET /api/{tenantId}/dashboard/requests': {
    summary: 'The number of open requests alone',
    access: { area: 'manageBookings', actions: ['read'] },
    response: Type.Pick(Dashboard, ['requests']),
  },
});
