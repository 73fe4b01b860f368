import { group as groupBy } from 'd3-array';
import { splitRoute, type Endpoint } from '#common/api/endpoint.ts';
import { api, type Route } from '#common/api/index.ts';
import { problemKinds } from '#common/errors.ts';
import { KEY_HEADER, REPLAY_ONLY_HEADER } from '#common/idempotency.ts';
import type { JsonSchema } from '#common/validation/json-schema.ts';
import { version } from '../package-info.ts';
import { findRepeatWay } from '../repeats/ways.ts';
import { findTokenUse } from './caller.ts';

const REPEAT_HEADERS = {
  [KEY_HEADER]: 'A repeat with the same key and input gets the first answer and changes nothing',
  [REPLAY_ONLY_HEADER]: 'With `true`, a request whose key is unused gets 404 and changes nothing',
};

const PROBLEM: object = {
  type: 'object',
  required: ['type', 'code', 'status', 'title', 'detail'],
  properties: {
    type: { type: 'string' },
    code: { type: 'string', enum: Object.keys(problemKinds) },
    status: { type: 'integer' },
    title: { type: 'string' },
    detail: { type: 'string' },
    errors: { type: 'object', additionalProperties: { type: 'string' } },
  },
};

/** A field with a default is required of our code, but not of a caller. */
function asInput(schema: JsonSchema): JsonSchema {
  const { items, properties, required } = schema;
  if (items) return { ...schema, items: asInput(items) };
  if (!properties) return schema;
  return {
    ...schema,
    properties: Object.fromEntries(Object.entries(properties).map(([name, property]) => [name, asInput(property)])),
    required: required?.filter((name) => properties[name]?.default === undefined),
  };
}

function parametersOf(path: string, { query = {} }: { query?: JsonSchema }, headers: Record<string, string>): object[] {
  const text = { type: 'string' };
  const { properties = {}, required = [] } = asInput(query);
  return [
    ...[...path.matchAll(/\{(\w+)\}/g)].map(([, name]) => ({ name, in: 'path', required: true, schema: text })),
    ...Object.entries(properties).map(([name, schema]) => ({
      name,
      in: 'query',
      required: required.includes(name),
      explode: false,
      schema,
    })),
    ...Object.entries(headers).map(([name, description]) => ({ name, in: 'header', description, schema: text })),
  ];
}

function requestBodyOf({ body, upload }: Endpoint): object | undefined {
  if (body) return { required: true, content: { 'application/json': { schema: asInput(body) } } };
  if (!upload) return undefined;
  const properties = { ...upload.properties, file: { type: 'string', format: 'binary' } };
  return { required: true, content: { 'multipart/form-data': { schema: asInput({ ...upload, properties }) } } };
}

function contentOf({ response, produces, publicVariant }: Endpoint): object | undefined {
  if (produces) return { [produces]: {} };
  return (
    response && {
      'application/json': { schema: publicVariant ? { anyOf: [response, publicVariant.response] } : response },
    }
  );
}

function securityOf(route: Route, endpoint: Endpoint): object[] {
  if (endpoint.access === 'public') return [];
  const takesToken = findTokenUse(endpoint, route.includes('{tenantId}')) === 'accepted';
  // A token has a role, and no role makes an owner.
  const isForOwners = endpoint.access === 'tenantOwner' || endpoint.access === 'instanceOwner';
  return [
    { session: [] },
    ...(takesToken && !isForOwners ? [{ token: [] }] : []),
    ...(endpoint.publicVariant ? [{}] : []),
  ];
}

const operationOf = (route: Route, endpoint: Endpoint): object => ({
  summary: endpoint.summary,
  'x-access': endpoint.access,
  security: securityOf(route, endpoint),
  parameters: parametersOf(splitRoute(route).path, endpoint, findRepeatWay(route) === 'anew' ? {} : REPEAT_HEADERS),
  requestBody: requestBodyOf(endpoint),
  responses: {
    200: { description: 'Done', content: contentOf(endpoint) },
    default: {
      description: 'Refused',
      content: { 'application/problem+json': { schema: { $ref: '#/components/schemas/Problem' } } },
    },
  },
});

export function openApiDocument(publicUrl: string): Record<string, unknown> {
  const routes = (Object.keys(api) as Route[]).map((route) => ({ ...splitRoute(route), route }));
  const paths = [...groupBy(routes, ({ path }) => path)].map(([path, ofPath]) => [
    path,
    Object.fromEntries(ofPath.map(({ method, route }) => [method.toLowerCase(), operationOf(route, api[route])])),
  ]);
  return {
    openapi: '3.1.0',
    info: { title: 'Belegwerk', version },
    servers: [{ url: publicUrl }],
    paths: Object.fromEntries(paths),
    components: {
      schemas: { Problem: PROBLEM },
      securitySchemes: {
        session: { type: 'apiKey', in: 'cookie', name: 'belegwerk_session' },
        token: { type: 'http', scheme: 'bearer', description: "A program's token, with one role in one tenant" },
      },
    },
  };
}
