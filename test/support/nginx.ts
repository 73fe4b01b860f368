import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmod, mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import type { IncomingMessage } from 'node:http';
import { request } from 'node:https';
import { createServer, type AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import { capture, findPrograms } from '#backend/cli/programs.ts';
import { packageRoot } from '#backend/platform/package-info.ts';

export interface TestProxy {
  url: string;
  /** Where it listens without TLS. */
  plainUrl: string;
  /** `fetch`, trusting the proxy's certificate. */
  send: typeof fetch;
  close(): Promise<void>;
}

/** For programs that cannot take port 0 and tell which they got. */
export async function freePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

function fetchTrusting(ca: Buffer): typeof fetch {
  return async (address, init) => {
    const wanted = new Request(address, init);
    const body = Buffer.from(await wanted.arrayBuffer());
    const options = {
      ca,
      agent: false,
      method: wanted.method,
      headers: Object.fromEntries(wanted.headers),
      signal: init?.signal,
    };
    const [answer] = (await once(request(wanted.url, options).end(body), 'response')) as [IncomingMessage];
    const headers = Object.entries(answer.headersDistinct).flatMap(([name, values = []]) =>
      values.map((value) => [name, value]),
    );
    return new Response(answer.statusCode === 204 ? null : Readable.toWeb(answer), {
      status: answer.statusCode,
      headers,
    });
  };
}

/** Real nginx on the site that ships, with only its ports and paths changed, in front of a port on loopback. */
export async function startNginx(upstreamPort: number): Promise<TestProxy> {
  const [nginx] = findPrograms('nginx');
  if (!nginx) throw new Error('nginx is not installed; `npm test` installs it');
  const folder = await mkdtemp(join(tmpdir(), 'belegwerk-nginx-'));
  await chmod(folder, 0o755); // Started by root, the workers run as nobody.
  const certificate = 'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -noenc -keyout key.pem -out fullchain.pem';
  await capture('openssl', [...certificate.split(' '), '-subj', '/CN=test', '-addext', 'subjectAltName=IP:127.0.0.1'], {
    cwd: folder,
  });

  const [port, plainPort] = await Promise.all([freePort(), freePort()]);
  const site = (await readFile(join(packageRoot, 'resources/deployment/nginx.conf'), 'utf8'))
    .replace('127.0.0.1:8080', `127.0.0.1:${upstreamPort}`)
    .replace('listen 80', `listen 127.0.0.1:${plainPort}`)
    .replace('listen 443', `listen 127.0.0.1:${port}`)
    .replaceAll(/\/etc\/ssl\/belegwerk|\/var\/log\/nginx/g, folder);
  const temporary = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map((name) => `${name}_temp_path ${name};`);
  await writeFile(
    join(folder, 'nginx.conf'),
    `daemon off; pid nginx.pid; events {} http { access_log off; ${temporary.join(' ')}\n${site} }`,
  );

  const child = spawn(nginx, ['-p', folder, '-c', 'nginx.conf', '-e', 'stderr'], { stdio: 'inherit' });
  const ended = once(child, 'exit');
  const plainUrl = `http://127.0.0.1:${plainPort}`;
  while (!(await fetch(plainUrl, { redirect: 'manual' }).catch(() => null))) {
    if (child.exitCode !== null) throw new Error('nginx did not start');
    await sleep(20);
  }
  return {
    url: `https://127.0.0.1:${port}`,
    plainUrl,
    send: fetchTrusting(await readFile(join(folder, 'fullchain.pem'))),
    async close() {
      child.kill();
      await ended;
      await rm(folder, { recursive: true, force: true });
    },
  };
}
