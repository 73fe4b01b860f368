import * as Type from 'typebox';
import type { Static } from 'typebox';
import { declareEndpoints } from '../endpoint.ts';
import { count, requiredText } from '../schema.ts';

export const DataSubject = Type.Object({
  person: requiredText('E-Mail-Adresse oder Kundennummer', 254, {
    'x-input': 'mail',
    pattern: '^([^\\s@]+@[^\\s@]+|[kK]-\\d{1,15})$',
    'x-messages': { pattern: 'Bitte geben Sie eine E-Mail-Adresse oder eine Kundennummer wie K-00042 an.' },
  }),
});
export type DataSubject = Static<typeof DataSubject>;

/** What is stored about one person. */
export const Holdings = Type.Object({
  hasAccount: Type.Boolean({ description: 'Always false within a tenant, since accounts belong to the instance' }),
  tenants: Type.Array(
    Type.Object({
      tenantId: Type.String(),
      name: Type.String(),
      customers: Type.Array(Type.Object({ id: Type.String(), name: Type.String() })),
      bookings: Type.Integer(),
      unsettledBookingIds: Type.Array(Type.String(), {
        description: 'Still to come or not settled; an erasure leaves them',
      }),
      documents: Type.Integer({ description: 'Invoices and receipts, which must be kept as issued' }),
      getsCaretakerSheet: Type.Boolean(),
      waitingEntries: Type.Integer(),
    }),
  ),
});
export type Holdings = Static<typeof Holdings>;

const Erasure = Type.Object({
  ...DataSubject.properties,
  expectedBookings: Type.Optional(
    count('Buchungen', { description: 'How many the caller has agreed to erase; any other number is a 409' }),
  ),
});
export type Erasure = Static<typeof Erasure>;

export const countErasableBookings = ({ tenants }: Holdings): number =>
  tenants.reduce((sum, { bookings, unsettledBookingIds }) => sum + bookings - unsettledBookingIds.length, 0);

const overview = { query: DataSubject, response: Holdings } as const;
const copy = { query: DataSubject, produces: 'application/json' } as const;
const erasure = { body: Erasure, response: Holdings } as const;

export const privacyEndpoints = declareEndpoints({
  'GET /api/{tenantId}/privacy': {
    summary: 'How much the tenant stores about a person',
    access: 'tenantOwner',
    ...overview,
  },
  'GET /api/{tenantId}/privacy/export': {
    summary: 'All that the tenant stores about a person',
    access: 'tenantOwner',
    ...copy,
  },
  'POST /api/{tenantId}/privacy/erase': {
    summary: "Remove a person from the tenant's records, and answer what is left",
    access: 'tenantOwner',
    ...erasure,
  },
  'GET /api/privacy': { summary: 'How much all tenants store about a person', access: 'instanceOwner', ...overview },
  'GET /api/privacy/export': {
    summary: "A person's account and all that the tenants store",
    access: 'instanceOwner',
    ...copy,
  },
  'POST /api/privacy/erase': {
    summary: "Delete a person's account, remove them from all tenants' records, and answer what is left",
    access: 'instanceOwner',
    ...erasure,
  },
});
