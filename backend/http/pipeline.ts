import type { RouterContext } from '@koa/router';
import type { Endpoint, RateLimit } from '#common/api/endpoint.ts';
import { meetsRule, type AccessRule } from '#common/domain/permissions.ts';
import { Problem } from '#common/errors.ts';
import { inTenant, type Context } from '../context.ts';
import { sharedRead } from '../db/shared-read.ts';
import { recordExport } from '../features/audit/exports.ts';
import { personOfSession } from '../features/auth/sessions.ts';
import { limitRate } from '../features/limits/rates.ts';
import { getTenant } from '../features/tenants/queries.ts';
import type { Services } from '../services.ts';
import { readBody, readUpload } from './body.ts';
import { refuseOtherSites } from './cross-site.ts';
import type { Places } from './places.ts';
import { readQuery } from './query.ts';
import { sendDownload, sendJson, type Download } from './reply.ts';
import { sessionTokenOf } from './session-cookie.ts';
import { validated } from './validation.ts';

const tenantOfRequest = sharedRead(getTenant);

function ruleFor({ access, publicVariant }: Endpoint, query: unknown): AccessRule {
  return publicVariant && (query as Record<string, unknown>)[publicVariant.flag] === true ? 'public' : access;
}

function rateLimitOf(
  { access, rateLimit, isCallback }: Endpoint,
  isChange: boolean,
  query: unknown,
): RateLimit | 'quote' | 'none' {
  if (rateLimit) return rateLimit;
  if (!isChange || isCallback || access !== 'public') return 'none';
  return (query as { simulate?: boolean } | undefined)?.simulate ? 'quote' : 'write';
}

async function admit(services: Services, http: RouterContext, endpoint: Endpoint, rule: AccessRule): Promise<Context> {
  const token = endpoint.isCallback ? undefined : sessionTokenOf(http);
  const viewer = token ? await personOfSession(services.db, token) : null;
  if (rule !== 'public' && !viewer) throw new Problem('auth.required', token ? { title: 'Sitzung abgelaufen' } : {});

  const { tenantId } = http.params;
  const tenant = tenantId === undefined ? null : await tenantOfRequest(services.db, tenantId);
  if (viewer && !meetsRule(viewer.permissions, tenantId, rule)) throw new Problem('auth.forbidden');

  const actorRole = rule === 'public' || rule === 'signedIn' ? 'visitor' : 'staff';
  const context: Context = { services, db: services.db, viewer, actorRole };
  return tenant ? inTenant(context, tenant) : context;
}

async function bodyOf(http: RouterContext, { body, upload, isCallback }: Endpoint): Promise<unknown> {
  if (body) return validated(body, await readBody(http, { allowsForm: isCallback }));
  if (!upload) return undefined;
  const { fields, file } = await readUpload(http);
  return { ...validated(upload, fields), file };
}

/** The way of every request: origin, session, tenant, access rule, limits, input, handler, answer. */
export const serveEndpoint =
  (services: Services, endpoint: Endpoint, handler: (request: never) => unknown, places?: Places) =>
  async (http: RouterContext): Promise<void> => {
    const isChange = endpoint.changesState ?? !['GET', 'HEAD'].includes(http.method);
    if (isChange && !endpoint.isCallback) refuseOtherSites(http, services.publicUrl);

    const query = endpoint.query && validated(endpoint.query, readQuery(http, endpoint.query));
    const context = await admit(services, http, endpoint, ruleFor(endpoint, query));
    const rateLimit = rateLimitOf(endpoint, isChange, query);
    if (rateLimit !== 'none') await limitRate(context, rateLimit, http.ip);
    places?.take(http, context.viewer?.pk);
    const body = await bodyOf(http, endpoint);

    http.set('Cache-Control', 'no-store');
    // The declaration that typed the handler is the one that has just checked this request.
    const answer = await handler({ ...context, params: http.params, query, body, http } as never);
    if (!endpoint.produces) return sendJson(http, answer);
    sendDownload(http, endpoint.produces, answer as Download);
    await recordExport(context, endpoint, http, answer as Download);
  };
