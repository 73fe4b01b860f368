import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';

async function statusOf(server, path) {
  const response = await fetch(server.process.url + path);
  await response.arrayBuffer();
  return response.status;
}

async function waitFor(isDone, complaint) {
  for (const deadline = Date.now() + 90_000; !(await isDone()); await sleep(100))
    assert(Date.now() < deadline, complaint);
}

const untilReady = (server) =>
  waitFor(async () => (await statusOf(server, '/health')) === 200, 'The server has not recovered by itself.');

/** Answers how long the refusal took. */
async function expectRefusal(server, path) {
  const asked = performance.now();
  assert.equal(await statusOf(server, path), 503, `${path} was answered without a database.`);
  return performance.now() - asked;
}

/** Each fault strikes one server or what it depends on. `note` collects the times that are reported. */
export function faultsOf({ servers, mailWire, providerWire, random, note }) {
  async function split(server) {
    await server.node.cutOff();
    const start = performance.now();
    // A node trusts its last word from the others for a second. They save nothing meanwhile, so what it reads is still true.
    await sleep(1100);
    server.split = { start };
    const majority = servers.filter((other) => other !== server);
    const goesOn = () => majority.every(({ savedAt }) => savedAt > start);
    await Promise.all([
      waitFor(goesOn, 'The majority does not go on.').then(() =>
        note('the majority saves again', performance.now() - start),
      ),
      ...['/health', '/api/catalogue'].map((path) =>
        expectRefusal(server, path).then(() => note('first 503 in a split', performance.now() - start)),
      ),
    ]);
    for (const end = performance.now() + 1000 + random() * 3000; performance.now() < end; await sleep(100))
      for (const path of ['/health', '/api/catalogue']) note('later 503 in a split', await expectRefusal(server, path));

    server.split = null;
    const rejoinedAt = performance.now();
    await server.node.rejoin();
    await Promise.all(servers.map(untilReady));
    note('the node is back after a split', performance.now() - rejoinedAt);
  }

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
      for (const start = performance.now(); performance.now() - start < 1000; await sleep(100))
        note('503 without a database', await expectRefusal(server, '/api/catalogue'));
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
    ...(servers[0].node.cutOff && { 'network split': split }),
  };
}
