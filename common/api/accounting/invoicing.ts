import * as Type from 'typebox';
import { declareEndpoints } from '../endpoint.ts';
import { flag } from '../schema.ts';
import { CollectiveInvoice, CollectiveRun, financeAccess } from './documents.ts';

const { update } = financeAccess;

const CollectiveProgress = Type.Object({
  isRunning: Type.Boolean(),
  customerCount: Type.Integer({ description: 'Of all runs that are under way' }),
  customersDone: Type.Integer(),
});
export type CollectiveProgress = Type.Static<typeof CollectiveProgress>;

export const invoicingEndpoints = declareEndpoints({
  'POST /api/{tenantId}/documents/collective': {
    summary: 'Issue one invoice per customer and recipient; with `simulate=true` only list them',
    access: update,
    query: Type.Object({ simulate: Type.Optional(flag('Nur berechnen')) }),
    body: CollectiveRun,
    response: Type.Array(CollectiveInvoice),
  },
  'GET /api/{tenantId}/collective-progress': {
    summary: 'Tell how far the collective runs are, whoever has started them',
    access: update,
    response: CollectiveProgress,
  },
});
