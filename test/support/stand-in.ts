import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';

/**
 * The base of a stand-in for an outside service, on loopback. Set its `mood` to make it misbehave:
 * `down` answers 503 and does nothing, `slow` acts but never answers, `garbled` acts and answers a proxy's error page.
 *
 * `handle` answers `{ status, headers, json }` or `{ html }`.
 */
export async function startStandIn(handle) {
  const server = createServer(async (request, response) => {
    const url = new URL(request.url, standIn.url);
    const body = await text(request);
    const { mood } = standIn;
    if (mood === 'down') return response.writeHead(503).end();
    const isForm = request.headers['content-type']?.startsWith('application/x-www-form-urlencoded');
    const form = isForm ? Object.fromEntries(new URLSearchParams(body)) : {};
    const {
      status = 200,
      headers,
      json,
      html,
    } = await handle({ method: request.method, path: url.pathname, headers: request.headers, body, form });
    if (mood === 'slow') return;
    if (mood === 'garbled') return response.writeHead(200, { 'content-type': 'text/html' }).end('<h1>Proxy</h1>');
    response
      .writeHead(status, { 'content-type': html ? 'text/html; charset=utf-8' : 'application/json', ...headers })
      .end(html ?? JSON.stringify(json ?? {}));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const standIn = {
    url: `http://127.0.0.1:${server.address().port}`,
    mood: 'fine',
    close() {
      server.closeAllConnections();
      return new Promise((resolve) => server.close(resolve));
    },
  };
  return standIn;
}

export const SEPA_TEXT = /^[a-zA-Z0-9':?,()+./ -]+$/;

const page = (body) => ({
  html: `<!doctype html><html lang="de"><link rel="icon" href="data:,"><title>Zahlung</title>${body}`,
});

export const providerPage = (name, cents, purpose) =>
  page(`<h1>${name}</h1><p>${purpose}: ${cents} Cent</p>
    <form method="post"><button name="choice" value="pay">Bezahlen</button><button name="choice" value="cancel">Abbrechen</button></form>`);

/** Sends the browser back by a POST from another site, as both providers do. */
export const postBack = (url, fields) =>
  page(`<form method="post" action="${url}">
    ${Object.entries(fields)
      .map(([name, value]) => `<input type="hidden" name="${name}" value="${String(value)}">`)
      .join('')}
    </form><script>document.forms[0].submit()</script>`);

export const postForm = (url, fields) =>
  fetch(url, { method: 'POST', body: new URLSearchParams(fields), redirect: 'manual' });
