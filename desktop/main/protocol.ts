/** `app://belegwerk` looks like the server: `/admin` is the bundled renderer, and every other path is forwarded. */

import { readFile } from 'node:fs/promises';
import { extname, join } from 'node:path';
import { protocol } from 'electron';
import { Problem } from '#common/errors.ts';
import { APP_ORIGIN } from './addresses.ts';
import { log } from './log.ts';
import { fetchFromServer } from './server.ts';

const rendererFolder = join(import.meta.dirname, '../../admin');

/** Scripts come from the bundle alone, never from the server. Blueprint positions its overlays with inline styles. */
const contentSecurityPolicy = [
  "default-src 'self'",
  `script-src ${APP_ORIGIN}/admin/assets/`,
  "style-src 'self' 'unsafe-inline'",
  "img-src 'self' data: blob: https:",
  "font-src 'self' data:",
  "frame-src 'self' blob:",
  "object-src 'none'",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
].join('; ');

const mediaTypes: Record<string, string> = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.svg': 'image/svg+xml',
  '.png': 'image/png',
  '.webp': 'image/webp',
  '.woff2': 'font/woff2',
};

async function serveRenderer(pathname: string): Promise<Response> {
  const file = /^\/admin\/(assets\/\w[\w.-]*)$/.exec(pathname)?.[1] ?? 'index.html';
  const content = await readFile(join(rendererFolder, file)).catch(() => null);
  const headers = {
    'Content-Type': mediaTypes[extname(file)] ?? 'application/octet-stream',
    'Content-Security-Policy': contentSecurityPolicy,
    'X-Content-Type-Options': 'nosniff',
  };
  return new Response(content, { status: content ? 200 : 404, headers });
}

/** Ends the request when the page stops reading. An event stream would otherwise hold its connection for ever. */
function abortOnCancel(body: ReadableStream<Uint8Array>, request: AbortController): ReadableStream<Uint8Array> {
  const reader = body.getReader();
  return new ReadableStream({
    async pull(controller) {
      const { done, value } = await reader.read();
      if (done) controller.close();
      else controller.enqueue(value);
    },
    cancel: () => request.abort(),
  });
}

/** A user's id in a path is their mail address, which does not belong in the log. */
const withoutAddresses = (path: string): string => path.replace(/[^/]*(@|%40)[^/]*/g, '…');

async function forward(request: Request, { pathname, search }: URL): Promise<Response> {
  // The server would take `app://` for another site. Without these headers it sees a program.
  const headers = [...request.headers].filter(([name]) => !/^(origin|referer|sec-fetch-.*)$/.test(name));
  const aborting = new AbortController();
  const init = { method: request.method, headers, body: request.body, duplex: 'half', signal: aborting.signal };
  try {
    const answer = await fetchFromServer(pathname + search, init);
    if (answer.status >= 500)
      log(
        'warn',
        `${request.method} ${withoutAddresses(pathname)}: ${answer.status} ${answer.headers.get('X-Request-Id') ?? ''}`,
      );
    const response = new Response(answer.body && abortOnCancel(answer.body, aborting), answer);
    // Nothing that the server sends may run as a page of the app.
    response.headers.append('Content-Security-Policy', "script-src 'none'");
    return response;
  } catch (error) {
    log('warn', `${request.method} ${withoutAddresses(pathname)}: ${String(error)}`);
    const { document } = new Problem('server.unreachable');
    return Response.json(document, { status: document.status });
  }
}

/** Must run before the app is ready. */
export function registerAppScheme(): void {
  const privileges = { standard: true, secure: true, supportFetchAPI: true, stream: true, codeCache: true };
  protocol.registerSchemesAsPrivileged([{ scheme: 'app', privileges }]);
}

export function serveApp(): void {
  protocol.handle('app', (request) => {
    const url = new URL(request.url);
    if (`app://${url.host}` !== APP_ORIGIN) return new Response(null, { status: 404 });
    return /^\/admin(\/|$)/.test(url.pathname) ? serveRenderer(url.pathname) : forward(request, url);
  });
}
