import { createClient } from '#common/client.ts';
import { addDays, instantAt, localDateOf, mondayOf } from '#common/domain/time.ts';
import { Problem } from '#common/errors.ts';
import { plainFetch } from './plain-fetch.ts';

/** A typed client that keeps its cookie, as a browser does. `client.fetch` is for what the client cannot say. */
export function clientFor(baseUrl) {
  let cookie = '';
  const withCookie =
    (transport) =>
    async (url, request = {}) => {
      const response = await transport(url, { ...request, headers: { ...(cookie && { cookie }), ...request.headers } });
      cookie = response.headers.getSetCookie()[0]?.split(';')[0] ?? cookie;
      return response;
    };
  const [send, sendPlainly] = [withCookie(fetch), withCookie(plainFetch)];
  // Each call is meant, so none is taken for the second click of another.
  const call = (route, input) => createClient({ baseUrl, send: sendPlainly })(route, input);
  return Object.assign(call, createClient({ baseUrl, send }), {
    sendPlainly,
    fetchPlainly: (path, request) => sendPlainly(baseUrl + path, request),
    fetch: (path, request) => send(baseUrl + path, request),
  });
}

export async function signIn(baseUrl, id, password) {
  const client = clientFor(baseUrl);
  await client('POST /auth/signin', { body: { id, password } });
  return client;
}

/** The problem document of a call that must be refused. */
export async function refusal(call) {
  const outcome = await call.then(
    (answer) => ({ answer }),
    (error) => error,
  );
  if (outcome instanceof Problem) return outcome.document;
  throw outcome instanceof Error ? outcome : new Error(`Not refused, but answered ${JSON.stringify(outcome.answer)}`);
}

export const codeOf = async (call) => (await refusal(call)).code;

/** Day 0 is a Monday about ten weeks from now, past the demo town's bookings; day 1 its Tuesday, and so on. */
export const day = (offset = 0) => addDays(mondayOf(localDateOf(Date.now())), 70 + offset);

/** `period('18:00', '20:00')` on day 0, or from and to the given days. */
export const period = (from, until, firstDay = 0, lastDay = firstDay) => ({
  timeBegin: instantAt(day(firstDay), from),
  timeEnd: instantAt(day(lastDay), until),
});
