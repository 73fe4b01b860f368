import { once } from 'node:events';
import { createServer } from 'node:http';
import { afterAll, describe, expect, test } from 'vitest';
import {
  chooseRoute,
  fetchOutside,
  isPublicAddress,
  PrivateAddressError,
} from '#backend/platform/network/network-guard.ts';
import { findProxy } from '#backend/platform/network/proxy.ts';
import { readSettings } from '#backend/platform/settings.ts';

const guarded = readSettings({});
const unguarded = readSettings({ ALLOW_PRIVATE_SERVERS: '1' });

describe('classifying an address, which connects to nothing', () => {
  test.each([
    '127.0.0.1',
    '0.0.0.0',
    '10.1.2.3',
    '172.16.0.1',
    '192.168.1.1',
    '169.254.0.1',
    '100.64.0.1',
    '224.0.0.1',
    '::1',
    '::',
    'fe80::1',
    'fd00::1',
    '::ffff:10.0.0.1',
    '::a00:1',
    '64:ff9b::a00:1',
    '2002:a00:1::',
    'name',
  ])('%s is not public', (address) => expect(isPublicAddress(address)).toBe(false));

  test.each(['11.0.0.1', '172.32.0.1', '::ffff:11.0.0.1', '2a00::1'])('%s is public', (address) =>
    expect(isPublicAddress(address)).toBe(true),
  );
});

describe('choosing the way, which connects to nothing', () => {
  const HTTPS_PROXY = 'proxy.example:3128';

  test.each([
    ['https://kasse.example', '', true],
    ['http://kasse.example', '', false],
    ['https://localhost:8443', '', false],
    ['https://[::1]', '', false],
    ['https://login.stadt.example', 'a.example, .Stadt.example', false],
    ['https://stadt.example', '*.stadt.example', false],
    ['https://neustadt.example', 'stadt.example', true],
    ['https://stadt.example', 'stadt.example:443', false],
    ['https://stadt.example:8443', 'stadt.example:443', true],
    ['https://10.1.2.3', 'fd00::/8,10.0.0.0/8', false],
    ['https://kasse.example', '*', false],
  ])('%s with NO_PROXY=%s takes the proxy: %s', (address, NO_PROXY, isProxied) => {
    const proxy = findProxy(readSettings({ HTTPS_PROXY, NO_PROXY }), new URL(address));
    expect(proxy?.href).toBe(isProxied ? 'http://proxy.example:3128/' : undefined);
  });

  test("the proxy looks up a name that needs no judging, which the server's own network may not know", async () => {
    const settings = readSettings({ HTTPS_PROXY, NO_PROXY: 'stadt.example', ALLOW_PRIVATE_SERVERS: '1' });
    expect(await chooseRoute(settings, new URL('https://localhost'))).toMatchObject({ host: 'localhost' });
    expect(await chooseRoute(unguarded, new URL('https://localhost'))).toMatchObject({ host: '127.0.0.1' });
  });
});

describe('a stand-in on loopback', async () => {
  const requests = [];
  const server = createServer((request, response) => {
    requests.push(`${request.method} ${request.headers.host}${request.url}`);
    if (request.url === '/moved') response.writeHead(302, { location: '/' }).end();
    else request.pipe(response);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  afterAll(() => void server.close());

  test.each(['127.0.0.1', 'localhost'])('is not reached as %s', async (host) => {
    await expect(fetchOutside(guarded, `http://${host}:${port}/refused`)).rejects.toThrow(PrivateAddressError);
    expect(requests.join()).not.toContain('refused');
  });

  test('is reached under its name where the operator allows it', async () => {
    const answer = await fetchOutside(unguarded, `http://localhost:${port}/echo?a=1`, {
      method: 'POST',
      body: 'Schließfach',
    });
    expect(await answer.text()).toBe('Schließfach');
    expect(requests.at(-1)).toBe(`POST localhost:${port}/echo?a=1`);
  });

  test('cannot send us elsewhere', async () => {
    const answer = await fetchOutside(unguarded, `http://127.0.0.1:${port}/moved`);
    expect([answer.status, requests.at(-1)]).toEqual([302, `GET 127.0.0.1:${port}/moved`]);
  });
});
