import { generateKeyPairSync } from 'node:crypto';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { LINK_SCHEME, mayOpenOutside, screenOf, screenOfLink, serverOriginOf } from '#desktop/main/addresses.ts';
import { locateMachinePolicy, parsePolicy } from '#desktop/main/policy.ts';
import { findUpdate } from '#desktop/main/release-list.ts';
import { compareVersions } from '#desktop/main/version.ts';
import { msiProjectCreated, sign } from '../../resources/packaging/hooks.js';
import { missingVariables, publicKeyOf, readSigningKey, sealFolder } from '../../resources/packaging/signing.ts';

describe('addresses', () => {
  test.each([
    [' Buchung.Musterstadt.example ', 'https://buchung.musterstadt.example'],
    ['https://buchung.example/admin/buchungen?id=1', 'https://buchung.example'],
    ['localhost:8080', 'http://localhost:8080'],
    ['localhost.example', 'https://localhost.example'],
    ['ftp://buchung.example', null],
    ['anna@buchung.example', null],
    ['kein server', null],
    ['', null],
  ])('the server typed as "%s" is %s', (typed, origin) => expect(serverOriginOf(typed)).toBe(origin));

  test.each([
    ['app://belegwerk/admin/buchungen?id=A', '/admin/buchungen?id=A'],
    ['app://belegwerk/admin/../api/tenants', null],
    ['app://belegwerk/administration', null],
    ['app://other/admin', null],
    ['https://belegwerk/admin', null],
  ])('%s is the screen %s', (address, screen) => expect(screenOf(address)).toBe(screen));

  test('a link leads to screens only', () => {
    expect(screenOfLink('belegwerk://admin/buchungen?tenant=sport')).toBe('/admin/buchungen?tenant=sport');
    expect(screenOfLink('belegwerk://api/sport/bookings/A/commit')).toBeNull();
    expect(screenOfLink('--user-data-dir=x')).toBeNull();
  });

  test('only web, mail and phone addresses open outside', () => {
    const allowed = ['https://a.example', 'http://a.example', 'mailto:a@b.example', 'tel:+49123'];
    expect([...allowed, 'file:///tmp/a', 'smb://a.example/b', 'javascript:1', 'a.exe'].filter(mayOpenOutside)).toEqual(
      allowed,
    );
  });
});

describe('the policy file', () => {
  test('lies where only administrators can write, on Windows too', () => {
    const env = { ProgramData: 'D:\\ProgramData', CommonProgramFiles: 'D:\\Program Files\\Common Files' };
    expect(locateMachinePolicy('win32', env)).toBe('D:\\Program Files\\Common Files\\Belegwerk\\policy.json');
    expect(locateMachinePolicy('linux', env)).toBe('/etc/belegwerk/policy.json');
  });

  test('may come from Notepad, and have keys of a newer client', () => {
    expect(parsePolicy('\uFEFF{"serverUrl": "buchung.example", "later": 1}\r\n')).toMatchObject({
      serverUrl: 'https://buchung.example',
    });
  });

  test.each([
    ['{"updates": "false"}', '„updates“'],
    ['{"serverUrl": "kein server"}', '„serverUrl“'],
    ['[]', 'JSON-Objekt'],
    ['{', 'kein gültiges JSON'],
  ])('%s is refused', (text, message) => expect(() => parsePolicy(text)).toThrow(message));
});

test('versions compare by number', () => {
  expect(compareVersions('1.10.0', '1.9.9')).toBeGreaterThan(0);
  expect(compareVersions('1.2.0', '1.2.7', 2)).toBe(0);
});

describe('a release', () => {
  const newKey = () => generateKeyPairSync('ed25519').privateKey;

  function writeFile(name, content) {
    const folder = mkdtempSync(join(tmpdir(), 'belegwerk-release-'));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    writeFileSync(join(folder, name), content);
    return join(folder, name);
  }

  function sealed(...names) {
    const folder = mkdtempSync(join(tmpdir(), 'belegwerk-release-'));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    for (const name of names) writeFileSync(join(folder, name), name);
    const key = newKey();
    sealFolder(folder, key);
    return {
      list: readFileSync(join(folder, 'SHA256SUMS')),
      signature: readFileSync(join(folder, 'SHA256SUMS.sig')),
      publicKey: publicKeyOf(key),
      installed: { version: '1.2.0', platform: 'linux', arch: 'x64' },
    };
  }

  test('offers the newest installer for this computer, and never an older one', () => {
    const others = [
      'belegwerk-1.1.0-x64.deb',
      'belegwerk-1.2.0-x64.deb',
      'belegwerk-2.0.0-x64.exe',
      'belegwerk-2.0.0-arm64.deb',
    ];
    expect(findUpdate(sealed(...others))).toBeUndefined();
    expect(findUpdate(sealed(...others, 'belegwerk-1.9.0-x64.deb', 'belegwerk-1.10.0-x64.deb')).version).toBe('1.10.0');
  });

  test('is refused with a changed byte, or signed by another key', () => {
    const release = sealed('belegwerk-2.0.0-x64.deb');
    expect(() => findUpdate({ ...release, publicKey: publicKeyOf(newKey()) })).toThrow('Signatur');
    release.list[0] ^= 1;
    expect(() => findUpdate(release)).toThrow('Signatur');
  });

  test("needs its key, and the platform's own", () => {
    expect(missingVariables('linux', {})).toEqual(['RELEASE_SIGNING_KEY']);
    const lacks = (env) => missingVariables('win32', { RELEASE_SIGNING_KEY: 'k', ...env });
    expect(lacks({})).toEqual([expect.stringMatching(/WINDOWS_SIGN_COMMAND.*AZURE.*CSC_LINK/)]);
    expect(lacks({ WINDOWS_SIGN_COMMAND: 'signtool sign /a' })).toEqual([]);
    expect(lacks({ CSC_LINK: 'key.pfx' })).toEqual(['CSC_KEY_PASSWORD']);
    expect(lacks({ AZURE_SIGNING_ACCOUNT: 'stadt' })).toEqual(
      expect.arrayContaining(['AZURE_SIGNING_PROFILE', 'AZURE_CLIENT_SECRET']),
    );
    expect(() => readSigningKey('-----BEGIN nonsense')).toThrow('Ed25519');
  });

  test("is signed on Windows by the publisher's command, whose failure does not show its PIN", () => {
    onTestFinished(() => void vi.unstubAllEnvs());
    const path = writeFile('Belegwerk Setup.exe', 'program');
    vi.stubEnv('WINDOWS_SIGN_COMMAND', 'printf " signed" >>');
    sign({ path });
    expect(readFileSync(path, 'utf8')).toBe('program signed');
    vi.stubEnv('WINDOWS_SIGN_COMMAND', 'false --pin 4711');
    expect(() => sign({ path })).toThrow(`WINDOWS_SIGN_COMMAND ended with 1 for ${path}.`);
  });

  test('registers the link scheme in both Windows installers', () => {
    const project = writeFile('project.wxs', '<ComponentGroup><Component/></ComponentGroup>');
    msiProjectCreated(project);
    const key = `Software\\Classes\\${LINK_SCHEME}`;
    expect(readFileSync(project, 'utf8')).toContain(`Key="${key}" Type="string" Name="URL Protocol"`);
    expect(readFileSync(project, 'utf8')).toMatch(/<\/Component>\s*<\/ComponentGroup>$/);
    expect(readFileSync('resources/packaging/installer.nsh', 'utf8')).toContain(`LINK_KEY "${key}"`);
  });
});
