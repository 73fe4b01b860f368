/** Single sign-on as RFC 8252 has it: in the system's browser, which answers to a port on this computer. */

import { once } from 'node:events';
import { createServer, type Server, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { createClient } from '#common/client.ts';
import { problemOf } from '#common/errors.ts';
import type { SignOnOutcome } from '../bridge.ts';
import { openOutside } from './security.ts';
import { fetchFromServer } from './server.ts';

const PATIENCE_MS = 15 * 60_000;

const client = createClient({ send: (path, init) => fetchFromServer(path as string, init) });

let attempt: AbortController | undefined;

export const cancelSignOn = (): void => attempt?.abort();

const page = (title: string): string =>
  `<!doctype html><html lang="de"><meta charset="utf-8"><meta name="color-scheme" content="light dark"><link rel="icon" href="data:,"><title>Belegwerk</title>
<main style="font: 1rem/1.5 system-ui; margin: 20vh auto; text-align: center"><h1>${title}</h1>
<p>Es geht in Belegwerk weiter. Dieses Fenster können Sie schließen.</p></main></html>`;

/** Any program and any web page can reach the port, so only a request with this sign-on's `state` counts. */
function answerOf(
  listener: Server,
  state: string | null,
  signal: AbortSignal,
): Promise<[string, ServerResponse] | null> {
  return new Promise((resolve) => {
    if (signal.aborted) resolve(null);
    signal.addEventListener('abort', () => resolve(null));
    listener.on('request', ({ url = '' }, response) => {
      const query = /^\/callback(\?.*)$/.exec(url)?.[1];
      if (query && new URLSearchParams(query).get('state') === state) resolve([query, response]);
      else response.writeHead(404).end();
    });
  });
}

/** The session's cookie lands in the app, and never in the browser. A new attempt cancels the one before. */
export async function signOn(): Promise<SignOnOutcome> {
  cancelSignOn();
  const own = (attempt = new AbortController());
  const timer = setTimeout(() => own.abort(), PATIENCE_MS);
  const listener = createServer();
  let browser: ServerResponse | undefined;
  let outcome: SignOnOutcome;
  try {
    await once(listener.listen(0, '127.0.0.1'), 'listening');
    const { url } = await client('POST /auth/sso/start', {
      body: { loopbackPort: (listener.address() as AddressInfo).port },
    });
    const answering = answerOf(listener, new URL(url).searchParams.get('state'), own.signal);
    openOutside(url);
    const answer = await answering;
    browser = answer?.[1];
    if (answer) await client('POST /auth/sso/finish', { body: { answer: answer[0] } });
    outcome = { isSignedIn: answer !== null };
  } catch (error) {
    outcome = { isSignedIn: false, problem: problemOf(error) };
  }
  clearTimeout(timer);
  browser
    ?.writeHead(200, { 'Content-Type': 'text/html; charset=utf-8', 'Cache-Control': 'no-store', Connection: 'close' })
    .end(page(outcome.isSignedIn ? 'Erfolgreich angemeldet' : 'Anmeldung fehlgeschlagen'));
  listener.close();
  return outcome;
}
