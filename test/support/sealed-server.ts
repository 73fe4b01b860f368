import { once } from 'node:events';
import { createServer } from 'node:http';
import { Socket } from 'node:net';
import { afterAll, vi } from 'vitest';
import { settingTable } from '#backend/platform/settings.ts';
import { startTestServer } from './server.ts';

/**
 * A test server for made-up requests, which must never make it call anyone. Every outside service is a stand-in that
 * refuses, `pin` aims the addresses in a request at the test's own servers, and no other socket can be opened.
 */
export async function startSealedServer() {
  const standIn = createServer((_, response) => response.writeHead(400).end('{}'));
  await once(standIn.listen(0, '127.0.0.1'), 'listening');
  const standInUrl = `http://127.0.0.1:${standIn.address().port}`;
  const outside = Object.values(settingTable).filter(({ fallback }) => /^https?:/.test(fallback));
  const server = await startTestServer(Object.fromEntries(outside.map(({ variable }) => [variable, standInUrl])));

  const database = new URL(server.environment.DATABASE_URL);
  const ports = [standInUrl, server.url, server.smtp.url]
    .map((url) => new URL(url).port)
    .concat(database.port || '3306');
  // oxlint-disable-next-line typescript/unbound-method -- called with its socket below
  const { connect } = Socket.prototype;
  const seal = vi.spyOn(Socket.prototype, 'connect').mockImplementation(function (...input) {
    const [first, second] = input.flat();
    const { port, host, path } = typeof first === 'object' ? first : { port: first, host: second };
    const isOwnPort = ports.includes(String(port)) && ['127.0.0.1', database.hostname].includes(host);
    if (isOwnPort || (path && path === database.searchParams.get('socketPath'))) return connect.apply(this, input);
    process.nextTick(() => this.destroy(new Error('This test opens no other socket.')));
    return this;
  });
  afterAll(() => {
    seal.mockRestore();
    standIn.close().closeAllConnections();
  });

  function pin(name, value) {
    if (/host$/i.test(name)) return '127.0.0.1';
    if (name.endsWith('Port')) return server.smtp.port;
    return /^(serverUrl|feedUrl|url)$/.test(name) && typeof value === 'string' ? standInUrl : value;
  }
  return { ...server, pin };
}
