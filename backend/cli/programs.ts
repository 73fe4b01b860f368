import { execFile } from 'node:child_process';
import { accessSync, constants, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, join } from 'node:path';
import { promisify } from 'node:util';

/** Where programs that Belegwerk installs for itself are kept, shared by all checkouts and data folders of a user. */
export const cacheFolder = join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'belegwerk');

export const isRoot = process.getuid?.() === 0;

export function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/** Every installed program of these names. Debian keeps servers in folders that are not on a plain user's PATH. */
export function findPrograms(...names: string[]): string[] {
  const folders = new Set([...(process.env.PATH ?? '').split(delimiter), '/usr/sbin', '/usr/local/mysql/bin']);
  folders.delete('');
  return names.flatMap((name) => [...folders].map((folder) => join(folder, name))).filter(isProgram);
}

/** Runs a program to its end and answers what it printed. */
export async function capture(program: string, args: string[], { cwd }: { cwd?: string } = {}): Promise<string> {
  const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
  return (await promisify(execFile)(program, args, { cwd, env, maxBuffer: 64 * 1024 * 1024 })).stdout;
}

/** Installs Debian packages, as root or through a sudo that asks for no password. False where neither is possible. */
export async function installWithApt(packages: string[]): Promise<boolean> {
  const apt = (...args: string[]): Promise<string> =>
    isRoot ? capture('apt-get', args) : capture('sudo', ['--non-interactive', 'apt-get', ...args]);
  try {
    await apt('update');
    await apt('install', '--yes', '--no-install-recommends', ...packages);
    return true;
  } catch {
    return false;
  }
}
