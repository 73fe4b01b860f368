import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { packageRoot } from '#backend/platform/package-info.ts';
import { succeeds, tool, type Command } from './processes.ts';

interface Part {
  command: Command;
  sources: string[];
  outputs: string[];
}

const sharedSources = ['common', 'package.json', 'package-lock.json'];
const clientSources = [...sharedSources, 'resources/fonts', 'resources/icons'];

const parts = {
  server: {
    command: tool('vite', 'build', '--config', 'backend/vite.config.ts', '--logLevel', 'warn'),
    sources: ['backend', ...sharedSources],
    outputs: ['dist/server'],
  },
  portal: {
    command: tool('vite', 'build', '--config', 'portal/vite.config.ts', '--logLevel', 'warn'),
    sources: ['portal', ...clientSources],
    outputs: ['dist/portal'],
  },
  desktop: {
    command: tool('electron-vite', 'build', '--logLevel', 'warn'),
    sources: ['desktop', 'electron.vite.config.ts', ...clientSources],
    outputs: ['dist/admin', 'dist/desktop'],
  },
} satisfies Record<string, Part>;

export type PartName = keyof typeof parts;

export const partNames = Object.keys(parts) as PartName[];

function filesBelow(path: string): string[] {
  const found = statSync(join(packageRoot, path), { throwIfNoEntry: false });
  if (!found?.isDirectory()) return found ? [path] : [];
  const names = readdirSync(join(packageRoot, path)).filter((name) => name !== 'node_modules');
  return names.sort().flatMap((name) => filesBelow(join(path, name)));
}

/** By content rather than by time, so that switching branches back and forth rebuilds nothing. */
function fingerprint({ sources }: Part): string {
  const hash = createHash('sha256');
  for (const file of sources.flatMap(filesBelow)) hash.update(file).update(readFileSync(join(packageRoot, file)));
  return hash.digest('hex');
}

async function buildIfStale(name: PartName): Promise<void> {
  const part = parts[name];
  const stamp = join(packageRoot, '.cache', 'built', name);
  const current = fingerprint(part);
  const isComplete = [stamp, ...part.outputs.map((output) => join(packageRoot, output))].every(existsSync);
  if (isComplete && readFileSync(stamp, 'utf8') === current) return;

  // Progress goes to stderr: `npm pack` answers on stdout.
  console.error(`Building the ${name} …`);
  rmSync(stamp, { force: true });
  const wasBuilt = await succeeds(part.command, { env: { NODE_ENV: 'production' }, stdio: ['ignore', 2, 2] });
  if (!wasBuilt) throw new Error(`The ${name} did not build.`);
  mkdirSync(dirname(stamp), { recursive: true });
  writeFileSync(stamp, current);
}

/** Builds those of the named parts whose sources have changed. */
export async function build(names: PartName[] = partNames): Promise<void> {
  await Promise.all(names.map(buildIfStale));
}
