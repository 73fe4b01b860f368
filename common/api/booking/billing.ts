import * as Type from 'typebox';
import { financeAccess, InvoiceHold, IssuedDocument } from '../accounting/documents.ts';
import { Charge, Payment } from '../accounting/ledger.ts';
import { declareEndpoints } from '../endpoint.ts';
import { count } from '../schema.ts';

/** Whoever may read a booking sees its money and its documents. */
const read = { area: 'manageBookings', actions: ['read'] } as const;
const { update } = financeAccess;

const seenBooking = Type.Object({
  version: Type.Optional(count('Version', { description: "The booking's as the caller saw it; any other is a 409" })),
});

export const billingEndpoints = declareEndpoints({
  'GET /api/{tenantId}/bookings/{id}/ledger': {
    summary:
      "The payments, refunds and write-offs of a booking's customer, oldest first, each with that booking's share only",
    access: read,
    response: Type.Array(Payment),
  },
  'GET /api/{tenantId}/bookings/{id}/balance': {
    summary: 'What is open on a booking with the charges that staff have added, and how much can be refunded',
    access: read,
    response: Type.Object({
      balanceEur: Type.Number({ description: 'Below 0 where a refund is due' }),
      refundableEur: Type.Number(),
    }),
  },
  'GET /api/{tenantId}/bookings/{id}/charges': {
    summary: 'The charges that staff have added to a booking and that still stand, oldest first',
    access: read,
    response: Type.Array(Charge),
  },
  'GET /api/{tenantId}/bookings/{id}/documents': {
    summary: "A booking's documents, oldest first",
    access: read,
    response: Type.Array(IssuedDocument),
  },
  'GET /api/{tenantId}/bookings/{id}/invoice-hold': {
    summary: "Whether a booking's invoice is held back, and why",
    access: read,
    response: InvoiceHold,
  },
  'POST /api/{tenantId}/bookings/{id}/receipt': {
    summary: 'The receipt for what has been paid, issued now if there is none',
    access: update,
    query: seenBooking,
    response: IssuedDocument,
  },
  'POST /api/{tenantId}/bookings/{id}/invoice': {
    summary: 'The invoice of a released booking, issued now if there is none',
    access: update,
    query: seenBooking,
    response: IssuedDocument,
  },
  'GET /api/{tenantId}/bookings/{id}/receipt/{title}': {
    summary: "Any of a booking's documents by its attachment's title, for staff and for the booker",
    access: 'signedIn',
    produces: 'application/pdf',
  },
  'POST /api/{tenantId}/bookings/{id}/receipt/{title}/send': {
    summary: 'Mail a document to its recipient again',
    access: update,
    response: Type.Object({ mail: Type.String() }),
  },
});
