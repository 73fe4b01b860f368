import * as Type from 'typebox';
import { declareEndpoints } from '../endpoint.ts';

export const systemEndpoints = declareEndpoints({
  'GET /health': {
    summary: 'Answers 200 once the server and its database are ready',
    access: 'public',
    response: Type.Object({ status: Type.Literal('ok'), version: Type.String() }),
  },
  'GET /health/live': {
    summary: 'Answers 200 as long as the process does, whatever the database is doing',
    access: 'public',
    response: Type.Object({ status: Type.Literal('ok') }),
  },
  'GET /api/openapi.json': {
    summary: 'This description of the API',
    access: 'public',
    response: Type.Record(Type.String(), Type.Unknown()),
  },
});
