import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';

async function statusOf(server, path) {
  const response = await fetch(server.process.url + path);
  await response.arrayBuffer();
  return response.status;
}

async function untilReady(server) {
  for (let tries = 0; (await statusOf(server, '/health')) !== 200; tries++) {
    assert(tries < 300, 'The server has not recovered by itself.');
    await sleep(100);
  }
}

/** Each fault strikes one server or what it depends on. `refusalMs` collects how long a 503 took. */
export function faultsOf({ servers, mailWire, providerWire, random, refusalMs }) {
  /** It lasts into the next fault. */
  const outage = (wire) => () => {
    wire.unplug();
    setTimeout(() => void wire.plugIn(), 1000 + random() * 3000);
  };
  return {
    async 'server killed'(server) {
      await server.process.kill();
      await server.process.restart();
    },
    async 'database killed'(server) {
      await server.node.kill();
      for (const start = performance.now(); performance.now() - start < 1000; await sleep(100)) {
        const asked = performance.now();
        assert.equal(await statusOf(server, '/api/catalogue'), 503);
        refusalMs.push(performance.now() - asked);
      }
      // The rest of a cluster has to go on without the node.
      await Promise.all(servers.filter(({ node }) => node !== server.node).map(untilReady));
      await server.node.restart();
      await Promise.all(servers.map(untilReady));
    },
    async 'connections cut'(server) {
      for (let cuts = 0; cuts < 10; cuts++) {
        server.wire.cut();
        await sleep(random() * 200);
      }
      await untilReady(server);
    },
    'mail server stopped': outage(mailWire),
    'payment provider stopped': outage(providerWire),
  };
}
