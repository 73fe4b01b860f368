import { once } from 'node:events';
import { createServer, type RequestListener, type Server } from 'node:http';
import { test as base } from '#test/support/electron.ts';

/** Answers as a server of this version that nobody is signed in to. */
export const asServer =
  (version: string): RequestListener =>
  (request, response) => {
    const isHealth = request.url === '/health';
    response.writeHead(isHealth ? 200 : 401, { 'Content-Type': 'application/json' });
    response.end(JSON.stringify(isHealth ? { status: 'ok', version } : { code: 'auth.required' }));
  };

/** `listen` serves on a free port of this computer until the test ends, and answers the port. */
export const test = base.extend<{ listen: (server: Server | RequestListener) => Promise<number> }>({
  // oxlint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  async listen({}, provide) {
    const servers: Server[] = [];
    await provide(async (given) => {
      const server = typeof given === 'function' ? createServer(given) : given;
      servers.push(server);
      await once(server.listen(0, '127.0.0.1'), 'listening');
      return server.address().port;
    });
    for (const server of servers) server.close().closeAllConnections();
  },
});
