import { resolve } from 'node:path';
import { expect, test } from 'vitest';
import { readSettings } from '#backend/platform/settings.ts';

test('with nothing set, the server is private to this machine and brings its own database', () => {
  expect(readSettings({ PORT: '' })).toMatchObject({
    port: 8080,
    host: '127.0.0.1',
    dataDir: resolve('.data'),
    databaseUrl: null,
    adminPassword: null,
    demoData: true,
    maxTenants: null,
  });
});

test('the demo can be a city', () => {
  expect(readSettings({ DEMO_DATA: 'City' }).demoData).toBe('city');
});

test('reads numbers, switches and addresses', () => {
  const env = { PORT: '0', DEMO_DATA: '0', MAX_TENANTS: '3', PUBLIC_URL: 'https://buchung.musterstadt.example/' };
  expect(readSettings(env)).toMatchObject({
    port: 0,
    demoData: false,
    maxTenants: 3,
    publicUrl: 'https://buchung.musterstadt.example',
  });
});

test.each([
  ['PORT', '80a'],
  ['PORT', '70000'],
  ['DEMO_DATA', 'vielleicht'],
  ['MAX_TENANTS', '-1'],
  ['PUBLIC_URL', 'buchung.musterstadt.example'],
  ['PUBLIC_URL', 'https://musterstadt.example/unterordner'],
  ['DATABASE_URL', 'mysql://name:geheim@db.example'],
  ['DATABASE_URL', 'postgres://name:geheim@db.example/belegwerk'],
  ['DATABASE_URL', 'mysql://name:geheim@db.example/belegwerk?ssl=ja'],
  ['HTTPS_PROXY', 'socks5://name:geheim@proxy.example'],
  ['SECRET_KEY', 'kurz'],
  ['ADMIN_EMAIL', 'niemand'],
])('refuses %s=%s in one line that names the variable', (variable, value) => {
  const read = () => readSettings({ [variable]: value });
  expect(read).toThrow(new RegExp(`^${variable} ist ungültig\\. Erwartet wird .+\\.$`));
  expect(read).not.toThrow(/geheim/);
});
