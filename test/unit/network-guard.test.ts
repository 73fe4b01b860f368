import { once } from 'node:events';
import { createServer } from 'node:http';
import { afterAll, describe, expect, test } from 'vitest';
import { fetchOutside, isPublicAddress, PrivateAddressError } from '#backend/integrations/network-guard.ts';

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
    await expect(fetchOutside({ allowPrivateServers: false }, `http://${host}:${port}/refused`)).rejects.toThrow(
      PrivateAddressError,
    );
    expect(requests.join()).not.toContain('refused');
  });

  test('is reached under its name where the operator allows it', async () => {
    const answer = await fetchOutside({ allowPrivateServers: true }, `http://localhost:${port}/echo?a=1`, {
      method: 'POST',
      body: 'Schließfach',
    });
    expect(await answer.text()).toBe('Schließfach');
    expect(requests.at(-1)).toBe(`POST localhost:${port}/echo?a=1`);
  });

  test('cannot send us elsewhere', async () => {
    const answer = await fetchOutside({ allowPrivateServers: true }, `http://127.0.0.1:${port}/moved`);
    expect([answer.status, requests.at(-1)]).toEqual([302, `GET 127.0.0.1:${port}/moved`]);
  });
});
