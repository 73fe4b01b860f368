import * as Type from 'typebox';
import type { Static } from 'typebox';
import { declareEndpoints } from '../endpoint.ts';
import { HistoryEntry } from '../platform/history.ts';
import { cursorQuery, date, oneOf, text } from '../schema.ts';

const auditTopics = ['settings', 'access', 'offers', 'transfers', 'bookings'] as const;
export type AuditTopic = (typeof auditTopics)[number];

export const AuditEntry = Type.Object({
  ...HistoryEntry.properties,
  subject: Type.String({ description: 'What it was done to, by name' }),
});
export type AuditEntry = Static<typeof AuditEntry>;

export const AuditQuery = Type.Object({
  ...cursorQuery,
  search: Type.Optional(text('Suche', 200, { description: 'Every word must occur in who, what or the values' })),
  topic: Type.Optional(oneOf('Bereich', auditTopics, { description: 'Left out, all but `bookings`' })),
  startDate: Type.Optional(date('Von')),
  endDate: Type.Optional(date('Bis')),
});
export type AuditQuery = Static<typeof AuditQuery>;

const log = { query: AuditQuery, response: Type.Array(AuditEntry) };

export const auditEndpoints = declareEndpoints({
  'GET /api/instances/audit': {
    summary: 'Who changed what outside the tenants, newest first',
    access: 'instanceOwner',
    ...log,
  },
  'GET /api/{tenantId}/audit': {
    summary: 'Who changed or exported what in the tenant, newest first',
    access: 'tenantOwner',
    ...log,
  },
});
