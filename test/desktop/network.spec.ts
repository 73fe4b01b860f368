import { execFileSync } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { createServer as createSecureServer } from 'node:https';
import { connect } from 'node:net';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { expectAccessible } from '#test/support/browser.ts';
import { answerSaveDialog, expect } from '#test/support/electron.ts';
import { asServer, test } from './stand-in.ts';

const heading = (window, name) => window.getByRole('heading', { name, exact: true });

test('a server that is wrong, down or too old gets a clear screen, and a newer one works', async ({
  computer,
  listen,
}) => {
  let answer = (_, response) => response.end('<h1>Rathaus</h1>');
  const url = `http://127.0.0.1:${await listen((request, response) => answer(request, response))}`;
  const { window } = await computer.launch();
  async function connectTo(address) {
    await window.getByRole('textbox', { name: 'Serveradresse' }).fill(address);
    await window.getByRole('button', { name: 'Verbinden' }).click();
  }

  await connectTo('kein server');
  await expect(window.getByRole('alert')).toContainText('Bitte geben Sie eine Adresse wie');
  await connectTo(url);
  await expect(window.getByRole('alert')).toContainText('kein Belegwerk-Server');
  answer = asServer('99.0.0');
  await connectTo(`${url}/objektanzeige`);
  await expect(heading(window, 'Anmelden')).toBeVisible();

  answer = (request) => request.destroy();
  await window.reload();
  await expect(heading(window, 'Server nicht erreichbar')).toBeVisible();
  await expectAccessible(window);
  answer = asServer('0.0.1');
  await window.getByRole('button', { name: 'Erneut versuchen' }).click();
  await expect(heading(window, 'Der Server ist zu alt')).toBeVisible();
  expect(await computer.log()).toContain(`${url} cannot be reached`);
});

test('uploads, event streams and downloads pass through main as streams', async ({ computer, listen }) => {
  const open = new Set<string>();
  const port = await listen(async (request, response) => {
    if (request.url === '/api/upload') {
      return response.end(
        JSON.stringify({ bytes: (await buffer(request)).length, origin: request.headers.origin ?? null }),
      );
    }
    if (!request.url.startsWith('/api/endless')) return asServer('99.0.0')(request, response);
    open.add(request.url);
    response.on('close', () => open.delete(request.url));
    response.writeHead(200, { 'Content-Type': 'text/event-stream' }).write('data: first\n\n');
  });
  const desktop = await computer.launch({ policy: { serverUrl: `http://127.0.0.1:${port}` } });
  const { window } = desktop;
  await expect(heading(window, 'Anmelden')).toBeVisible();

  const uploaded = await window.evaluate(async () => {
    const body = new FormData();
    body.append('file', new Blob([new Uint8Array(3_000_000)]));
    return (await fetch('/api/upload', { method: 'POST', body })).json();
  });
  expect(uploaded.bytes).toBeGreaterThan(3_000_000);
  expect(uploaded.origin).toBeNull();

  const first = await window.evaluate(
    () => new Promise((resolve) => (new EventSource('/api/endless').onmessage = ({ data }) => resolve(data))),
  );
  expect(first).toBe('first');
  await window.reload();
  await expect.poll(() => [...open], 'a stream ends with its page').toEqual([]);

  const folder = join(computer.folder, 'exports');
  mkdirSync(folder);
  await answerSaveDialog(desktop, join(folder, 'gross.csv'));
  const outcome = await window.evaluate(() => {
    belegwerk.on('downloadProgress', ({ id, bytes }) => bytes > 0 && belegwerk.cancelDownload(id));
    return belegwerk.saveDownload({ id: 'one', path: '/api/endless?download', fileName: 'gross.csv' });
  });
  expect(outcome).toEqual({ isSaved: false, failure: undefined });
  expect(readdirSync(folder), 'a cancelled download leaves nothing').toEqual([]);
});

test("it works through the system's proxy, and with the town's own certificate authority once that is installed", async ({
  computer,
  listen,
}) => {
  test.skip(process.platform !== 'linux', 'It would change the certificate store of the whole system.');
  const run = (command: string) => execFileSync('sh', ['-c', command], { cwd: computer.folder, stdio: 'pipe' });
  const newCertificate = 'openssl req -x509 -newkey rsa:2048 -nodes -days 2';
  run(`${newCertificate} -subj /CN=Musterstadt -keyout ca.key -out ca.pem`);
  run(
    `${newCertificate} -subj /CN=buchung -keyout site.key -out site.pem -CA ca.pem -CAkey ca.key -addext basicConstraints=CA:FALSE -addext subjectAltName=DNS:buchung.example,DNS:karten.example`,
  );
  const [key, cert] = ['site.key', 'site.pem'].map((name) => readFileSync(join(computer.folder, name)));

  let tileHeaders;
  const sitePort = await listen(
    createSecureServer({ key, cert }, (request, response) => {
      if (request.url.endsWith('.png')) tileHeaders = request.headers;
      asServer('99.0.0')(request, response);
    }),
  );
  const asked = new Set<string>();
  const proxy = createServer().on('connect', (request, client) => {
    asked.add(request.url);
    const site = connect(sitePort, '127.0.0.1', () => client.write('HTTP/1.1 200 OK\r\n\r\n'));
    client.on('error', () => site.destroy()).pipe(site);
    site.on('error', () => client.destroy()).pipe(client);
  });
  const options = {
    policy: { serverUrl: 'https://buchung.example' },
    env: { https_proxy: `http://127.0.0.1:${await listen(proxy)}` },
  };

  const untrusting = await computer.launch(options);
  await expect(heading(untrusting.window, 'Verbindung nicht sicher')).toBeVisible();
  await expect(untrusting.window.getByRole('button', { name: 'Serveradresse ändern' })).toHaveCount(0);
  await untrusting.app.close();

  run('mkdir -p .pki/nssdb && certutil -d sql:.pki/nssdb -A -t C,, -n Musterstadt -i ca.pem');
  const { window } = await computer.launch(options);
  await expect(heading(window, 'Anmelden')).toBeVisible();
  expect(await window.evaluate(() => belegwerk.setServer('karten.example'))).toMatchObject({ title: 'Nicht erlaubt' });

  await window.evaluate(() => void (new Image().src = 'https://karten.example/1/2/3.png'));
  await expect
    .poll(() => tileHeaders)
    .toMatchObject({ referer: 'https://buchung.example/', 'user-agent': expect.stringMatching(/^Belegwerk\//) });
  expect([...asked], 'the app asks nobody else').toEqual(['buchung.example:443', 'karten.example:443']);
});
