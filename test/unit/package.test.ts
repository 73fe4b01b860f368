import { execFile } from 'node:child_process';
import { mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, onTestFinished, test } from 'vitest';
import manifest from '../../package.json';

test('the package has the example settings, but not the secrets that Docker reads beside them', async () => {
  const cwd = await mkdtemp(join(tmpdir(), 'belegwerk-'));
  onTestFinished(() => rm(cwd, { recursive: true }));
  const { name, version, files } = manifest;
  await writeFile(join(cwd, 'package.json'), JSON.stringify({ name, version, files }));
  await mkdir(join(cwd, 'resources/deployment'), { recursive: true });
  for (const file of ['.env', 'example.env']) await writeFile(join(cwd, 'resources/deployment', file), 'SECRET_KEY=');

  const { stdout } = await promisify(execFile)('npm', ['pack', '--dry-run', '--json'], { cwd });
  expect(stdout).toContain('resources/deployment/example.env');
  expect(stdout).not.toContain('resources/deployment/.env');
});
