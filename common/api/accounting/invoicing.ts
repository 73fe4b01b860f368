import * as Type from 'typebox';
import { declareEndpoints } from '../endpoint.ts';
import { flag } from '../schema.ts';
import { CollectiveInvoice, CollectiveRun, financeAccess } from './documents.ts';

const { update } = financeAccess;

export const invoicingEndpoints = declareEndpoints({
  'POST /api/{tenantId}/documents/collective': {
    summary: 'Issue one invoice per customer and recipient; with `simulate=true` only list them',
    access: update,
    query: Type.Object({ simulate: Type.Optional(flag('Nur berechnen')) }),
    body: CollectiveRun,
    response: Type.Array(CollectiveInvoice),
  },
});
