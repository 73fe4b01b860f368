import { expect, test } from 'vitest';
import { api } from '#common/api/index.ts';
import { areas, grantableInterfaces, levels } from '#common/domain/permissions.ts';
import { clientFor } from '#test/support/api.ts';
import { buildOffice, inputOf, isChange, PRIVATE, recordOf, routes, send } from '#test/support/requests.ts';
import { prepareChecksums } from '#test/support/schema.ts';
import { startSealedServer } from '#test/support/sealed-server.ts';

const server = await startSealedServer();
const { knex } = server;
const [office, elsewhere] = [await buildOffice(server), await server.buildTenant()];

const clerkWith = (granted) =>
  office.tenant.buildMember({
    adminInterfaces: grantableInterfaces,
    ...Object.fromEntries(areas.map((area) => [area, granted])),
  });

const people = {
  visitor: server.visitor,
  citizen: (await server.buildUser()).api,
  ownClerk: (await clerkWith(levels.filter((level) => level.endsWith('Own')))).api,
  anyClerk: (await clerkWith(levels)).api,
  otherOwner: (await elsewhere.buildMember({ isOwner: true })).api,
  tenantOwner: (await office.tenant.buildMember({ isOwner: true })).api,
  instanceOwner: server.owner,
};

const OWNERS = ['tenantOwner', 'instanceOwner'];

/** Who gets past each rule. It is spelt out, so that it does not follow a fault in the server's own judgement. */
function admittedTo(route) {
  const { access } = api[route];
  if (access.area)
    return [...(access.actions.some((action) => action !== 'create') ? ['ownClerk'] : []), 'anyClerk', ...OWNERS];
  return {
    public: Object.keys(people),
    signedIn: Object.keys(people).slice(1),
    staff: ['ownClerk', 'anyClerk', ...(route.includes('{tenantId}') ? [] : ['otherOwner']), ...OWNERS],
    tenantOwner: OWNERS,
    tenantCreator: ['instanceOwner'],
    instanceOwner: ['instanceOwner'],
  }[access];
}

/** Opening an endpoint to people outside the office takes a second line: its path must match one of these. */
const OPEN_TO_OUTSIDERS = [
  /^\/(auth|health)\b/,
  /^\/api\/(openapi\.json|instances|tenants|tenants\/count\/check|user)$/,
  /^\/api\/user\/second-factor\b/,
  /^\/api\/(catalogue|events|mybookings|document-templates)\b/,
  /\/public(\/\{id\})?$/,
  /\/(checkout|holidays|payment-apps|files\/get|mybookings(\/.*)?)$/,
  /\/answer-files$/,
  /\/waiting-list(\/links\/\{token\})?$/,
  /\/checkout\/(customers|orders\/\{id\}|proofs\/\{token\})$/,
  /\/bookables\/\{id\}\/(availability|remaining|bookings|fees)$/,
  /\/(recurring-)?bookings(\/\{id\}\/(status|verify-ownership|request-reject|hooks\/.*|receipt\/\{title\}))?$/,
  /^\/(api\/calendar-feeds\/\{token\}|belegungsplan)\//,
  /\/recurring-bookings\/\{id\}$/,
  /\/free-times$/,
  /\/(bookings\/\{id\}\/tickets(\/(faces|pdf))?|doors\/\{token\}(\/.*)?)$/,
  /\/bookings\/\{id\}\/(papers(\/accept)?|files\/\{fileId\})$/,
  /\/payments(\/(notify|response|standing|test-page|holds)\b.*)?$/,
  /\/seasons\/\{id\}\/wishes$/,
  /\/(myclubs|club-requests|clubs\/\{id\}\/.*)$/,
];

/** Whoever may change their own offers may add the pictures for them. */
const UPLOAD = 'POST /api/{tenantId}/files';

/** These answer 401 to wrong credentials, or would end the session that the test needs. */
const isAboutSession = (route) => route.includes(' /auth/') && isChange(route);

/** All of the office's rows, but for what only counts locks or follows by itself, and what anyone may ask of it. */
const storedState = await prepareChecksums(knex, ['lockCount', 'blobPk', 'stamp'], (rows, table, columns) => {
  if (table === 'tenants') return rows.where({ id: office.tenant.id });
  const isKept =
    columns.includes('tenantId') && !['outbox', 'history', 'blobs', 'blob_chunks', 'club_requests'].includes(table);
  return isKept ? rows.where({ tenantId: office.tenant.id }) : null;
});

/** A request about the office's own records. A save sends one back as it was read. */
function aimedAtOffice(route) {
  const input = inputOf(route, office);
  const isSave = route.startsWith('PUT') && api[route].body?.properties?.id;
  return isSave ? { ...input, body: { ...input.body, ...recordOf(route, office) } } : input;
}

test('only the listed endpoints are open to people outside the office', () => {
  const open = routes.filter((route) => admittedTo(route).includes('citizen') || api[route].publicVariant);
  expect(open.filter((route) => !OPEN_TO_OUTSIDERS.some((path) => path.test(route.split(' ')[1])))).toEqual([]);
});

test.each(routes.filter(isAboutSession))('%s asks for no session', async (route) => {
  const { status, text } = await send(clientFor(server.url), route, { ...inputOf(route, office), raw: '{' });
  expect([admittedTo(route), status], text).toEqual([Object.keys(people), api[route].body ? 400 : 200]);
});

test.each(routes.filter((route) => !isAboutSession(route)))('%s', async (route) => {
  const { access, publicVariant } = api[route];
  const admitted = admittedTo(route);
  const input = aimedAtOffice(route);
  const outsiders = ['visitor', 'citizen', 'ownClerk', 'otherOwner'];
  const mustNotChange = isChange(route) && access !== 'public' && route !== UPLOAD;
  const before = mustNotChange && (await storedState());

  for (const [name, client] of Object.entries(people)) {
    // Whoever may change the office's records names none, so that they last for all endpoints.
    const isSpared = isChange(route) && admitted.includes(name) && !(mustNotChange && outsiders.includes(name));
    const params = {
      ...input.params,
      id: 'unknown',
      ...(route === 'DELETE /api/tenants/{tenantId}' && { tenantId: 'unknown' }),
    };
    const query = input.query?.name ? { ...input.query, name: 'public/unknown' } : input.query;
    const { status, text } = await send(client, route, isSpared ? { ...input, params, query, raw: '{' } : input);

    expect(status, `${name}: ${text}`).toBeLessThan(500);
    if (!admitted.includes(name)) expect(status, name).toBe(name === 'visitor' ? 401 : 403);
    else if (!outsiders.includes(name) || access === 'public') {
      const isRefused = status === 401 || status === 403;
      expect(isRefused, `${name}: ${text}`).toBe(false);
    } else expect(status, name).not.toBe(401);
    if (outsiders.includes(name)) expect(text, `what ${name} learns`).not.toMatch(PRIVATE);
  }

  if (publicVariant) {
    const { status, text } = await send(people.visitor, route, {
      ...input,
      query: { ...input.query, [publicVariant.flag]: true },
    });
    expect([status, PRIVATE.test(text)]).toEqual([200, false]);
  }

  // The other tenant's owner, in their own tenant, names this office's records.
  if (input.params.tenantId && route !== 'DELETE /api/tenants/{tenantId}') {
    const params = { ...input.params, ...elsewhere.params };
    const { status, text } = await send(people.otherOwner, route, { ...input, params });
    expect(status, text).toBeLessThan(500);
    // An answer may repeat what was sent.
    if (!PRIVATE.test(JSON.stringify(input.body ?? '')))
      expect(text, 'what another tenant learns').not.toMatch(PRIVATE);
    // Each tenant names its own columns and coupons, so those ids can exist in both.
    if (recordOf(route, office) && /(?<!columns|coupons)\/\{id\}/.test(route))
      expect(status, text).toBeOneOf([400, 403, 404]);
  }
  if (mustNotChange) expect(await storedState(), "the office's records").toEqual(before);
});

test("whoever reads all accounts, and handles only their own bookings' money, cannot do the treasury's work", async () => {
  const { api: auditor } = await office.tenant.buildMember({ manageFinances: ['readAny', 'updateOwn'] });
  const namesBookings = /\/(ledger|write-off|charges|reminders|holds|lift)$/;
  const changes = routes.filter((route) => isChange(route) && api[route].access.area === 'manageFinances');
  expect(changes).toContain('POST /api/{tenantId}/sepa-runs');
  for (const route of changes.filter((one) => !namesBookings.test(one)))
    expect((await send(auditor, route, aimedAtOffice(route))).status, route).toBe(403);
});

test('the check would notice: those with the right do read the booker, and do change the records', async () => {
  const [read, reject] = ['GET /api/{tenantId}/bookings/{id}', 'POST /api/{tenantId}/bookings/{id}/reject'];
  expect((await send(people.anyClerk, read, aimedAtOffice(read))).text).toMatch(PRIVATE);
  const before = await storedState();
  await send(people.anyClerk, reject, aimedAtOffice(reject));
  expect(await storedState()).not.toEqual(before);
});
