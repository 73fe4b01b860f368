import { once } from 'node:events';
import { request } from 'node:http';
import { json, text } from 'node:stream/consumers';

/**
 * As much of `fetch` as it takes to read a status, headers and a text. Node's own builds web streams for each request,
 * which costs more than the server needs for most answers. It follows no redirect.
 */
export async function plainFetch(url, { method, headers, body, signal }) {
  if (body instanceof FormData) return fetch(url, { method, headers, body, signal, redirect: 'manual' });
  const length = body === undefined ? {} : { 'Content-Length': Buffer.byteLength(body) };
  // A server that refuses a body may hang up before all of it is written, and its answer still counts.
  const outgoing = request(url, { method, headers: { ...length, ...headers }, signal }).on('error', () => {});
  const [answer] = await once(outgoing.end(body), 'response');
  const read = (name) => answer.headers[name.toLowerCase()] ?? null;
  return {
    status: answer.statusCode,
    ok: answer.statusCode < 300,
    headers: { get: read, has: (name) => read(name) !== null, getSetCookie: () => read('Set-Cookie') ?? [] },
    text: () => text(answer),
    json: () => json(answer),
    body: { cancel: async () => answer.destroy() },
  };
}
