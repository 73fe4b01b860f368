import type { RouterContext } from '@koa/router';
import type { Endpoint, RateLimit } from '#common/api/endpoint.ts';
import { api, type Route } from '#common/api/index.ts';
import { meetsRule, type AccessRule } from '#common/domain/permissions.ts';
import { notFound, Problem } from '#common/errors.ts';
import { ENTRIES_HEADER, formatEntryRanges } from '#common/history-entries.ts';
import { KEY_HEADER, REPLAY_ONLY_HEADER } from '#common/idempotency.ts';
import type { TenantRecord } from '../actors.ts';
import { inTenant, type Context } from '../context.ts';
import type { Db } from '../db/db.ts';
import { readBody, readUpload } from '../http/body.ts';
import { refuseOtherSites } from '../http/cross-site.ts';
import type { Places } from '../http/places.ts';
import { readQuery } from '../http/query.ts';
import { sendDownload, sendJson, type Download } from '../http/reply.ts';
import { validated } from '../http/validation.ts';
import { limitRate } from '../limits/rates.ts';
import { actOnce, actOnceInSteps } from '../repeats/once.ts';
import { findRepeatWay, isChange } from '../repeats/ways.ts';
import type { Services } from '../services.ts';
import { identifyCaller } from './caller.ts';
import { recordExport } from './export-record.ts';
import { actOrReplay, identifyRequest } from './replay.ts';

declare module '#backend/platform/hooks.ts' {
  interface Hooks {
    /** Refuses an id that no tenant has. */
    getTenant(db: Db, id: string): Promise<TenantRecord>;
  }
}

function ruleFor({ access, publicVariant }: Endpoint, query: unknown): AccessRule {
  return publicVariant && (query as Record<string, unknown>)[publicVariant.flag] === true ? 'public' : access;
}

const isSimulation = (query: unknown): boolean => (query as { simulate?: boolean } | undefined)?.simulate === true;

function rateLimitOf(
  { access, rateLimit, isCallback }: Endpoint,
  changes: boolean,
  query: unknown,
): RateLimit | 'quote' | 'none' {
  if (rateLimit) return rateLimit;
  if (!changes || isCallback || access !== 'public') return 'none';
  return isSimulation(query) ? 'quote' : 'write';
}

async function admit(caller: Context, { params: { tenantId } }: RouterContext, rule: AccessRule): Promise<Context> {
  const tenant = tenantId === undefined ? null : await caller.services.hooks.getTenant(caller.db, tenantId);
  if (caller.viewer && !meetsRule(caller.viewer.permissions, tenantId, rule)) throw new Problem('auth.forbidden');
  return tenant ? inTenant(caller, tenant) : caller;
}

async function bodyOf(http: RouterContext, { body, upload, mostUploadMb, isCallback }: Endpoint): Promise<unknown> {
  if (body) return validated(body, await readBody(http, { allowsForm: isCallback }));
  if (!upload) return undefined;
  const { fields, file } = await readUpload(http, mostUploadMb);
  return { ...validated(upload, fields), file };
}

/** Runs `work` when it is first asked for, and never again. */
function lazily<Value>(work: () => Promise<Value>): () => Promise<Value> {
  let value: Promise<Value> | undefined;
  return () => (value ??= work());
}

const neverArrived = (): Problem => notFound('Unter diesem Idempotency-Key wurde nichts ausgeführt.');

/** The way of every request: origin, session, tenant, access rule, limits, input, key, handler, answer. */
export function serveEndpoint(
  services: Services,
  route: Route,
  handler: (request: never) => unknown,
  places?: Places,
): (http: RouterContext) => Promise<void> {
  const endpoint: Endpoint = api[route];
  const changes = isChange(route);
  const way = findRepeatWay(route);

  return async (http) => {
    if (changes && !endpoint.isCallback) refuseOtherSites(http, services.publicUrl);
    const query = endpoint.query && validated(endpoint.query, readQuery(http, endpoint.query));
    const rule = ruleFor(endpoint, query);
    const caller = await identifyCaller(services, http, endpoint, rule);

    const readInput = lazily(async () => ({ query, body: await bodyOf(http, endpoint) }));
    const check = lazily(async () => {
      const context = await admit(caller, http, rule);
      const rateLimit = rateLimitOf(endpoint, changes, query);
      if (rateLimit !== 'none') await limitRate(context, rateLimit, http.ip);
      places?.take(http, context.viewer?.pk);
      return { ...context, ...(await readInput()), params: http.params, http, keyed: null };
    });
    // The declaration that typed the handler is the one that has just checked this request.
    const handle = async (request: object): Promise<unknown> => handler(request as never);
    const isReplayOnly = http.get(REPLAY_ONLY_HEADER) === 'true';

    async function actUnderKey(): Promise<unknown> {
      const request = await check();
      const keyed = { ...identifyRequest(caller, http, request), answersSecret: endpoint.answersSecret };
      // It claims the key like any other, and so waits for a first request that is still running.
      if (isReplayOnly) return actOnce(request, keyed, () => Promise.reject(neverArrived()));
      if (way === 'gathered') return handle({ ...request, keyed });
      if (way === 'inSteps') return actOnceInSteps(request, http, keyed, () => handle(request));
      return actOnce(request, keyed, handle);
    }

    function sendAnswer(answer: unknown): void {
      const entries = caller.actorRole === 'staff' && formatEntryRanges(caller.writtenEntries ?? []);
      if (entries) http.set(ENTRIES_HEADER, entries);
      sendJson(http, answer);
    }

    http.set('Cache-Control', 'no-store');
    if (http.get(KEY_HEADER) && way !== 'anew' && !isSimulation(query))
      return sendAnswer(await actOrReplay(caller, http, readInput, actUnderKey));
    if (isReplayOnly) throw neverArrived();

    const request = await check();
    const answer = await handle(request);
    if (!endpoint.produces) return sendAnswer(answer);
    sendDownload(http, endpoint.produces, answer as Download);
    await recordExport(request, endpoint, http, answer as Download);
  };
}
