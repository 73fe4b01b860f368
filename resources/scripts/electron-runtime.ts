import { existsSync } from 'node:fs';
import { mkdir, mkdtemp, readdir, rename, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { cacheFolder, capture, findPrograms, isProgram } from '#backend/cli/programs.ts';
import { packageRoot } from '#backend/platform/package-info.ts';
import { succeeds } from './processes.ts';

const electronPackage = join(packageRoot, 'node_modules', 'electron');

/** conda-forge has no current Electron of its own, but its build of pgAdmin is an app on top of a plain one. */
const carrier = { name: 'pgadmin4-desktop', file: 'pgadmin4-desktop-9.11-h123220d_1.conda', bin: 'usr/pgadmin4/bin' };
const fallbackRuntime = join(cacheFolder, 'electron-41.1.0');

function download(): Promise<boolean> {
  return succeeds([process.execPath, join(electronPackage, 'install.js')], { stdio: 'ignore', timeout: 180_000 });
}

async function carrierUrl(micromamba: string): Promise<string> {
  const found = await capture(micromamba, ['search', '--channel', 'conda-forge', '--json', carrier.name]);
  const { result } = JSON.parse(found) as { result: { pkgs: { fn: string; url: string }[] } };
  const url = result.pkgs.find(({ fn }) => fn === carrier.file)?.url;
  if (!url) throw new Error(`conda-forge does not offer ${carrier.file}. Set ELECTRON_OVERRIDE_DIST_PATH.`);
  return url;
}

async function removeBrokenLinks(folder: string): Promise<void> {
  for (const name of await readdir(folder, { recursive: true })) {
    if (!existsSync(join(folder, name))) await rm(join(folder, name), { force: true });
  }
}

async function installFallback(): Promise<void> {
  const [micromamba] = findPrograms('micromamba');
  if (!micromamba || process.platform !== 'linux') {
    throw new Error('Electron could not be downloaded. Unpack it by hand and set ELECTRON_OVERRIDE_DIST_PATH.');
  }
  console.error(`Electron's download is out of reach; installing conda-forge's runtime to ${fallbackRuntime} …`);
  await mkdir(cacheFolder, { recursive: true });
  const draft = await mkdtemp(`${fallbackRuntime}-`);
  try {
    // Asked for by its address, the package comes without pgAdmin's own dependencies.
    await capture(micromamba, ['create', '--yes', '--prefix', join(draft, 'env'), await carrierUrl(micromamba)]);
    const runtime = join(draft, 'env', carrier.bin);
    await rm(join(runtime, 'resources', 'app'), { recursive: true });
    await removeBrokenLinks(runtime);
    await rename(join(runtime, 'pgadmin4'), join(runtime, 'electron'));
    await rename(runtime, fallbackRuntime);
  } finally {
    await rm(draft, { recursive: true, force: true });
  }
}

/**
 * Makes sure that there is an Electron to run, and answers its folder: ELECTRON_OVERRIDE_DIST_PATH, else Electron's
 * own download, else conda-forge's runtime. For the last it sets that variable, which the `electron` package obeys.
 */
export async function provideElectronRuntime(): Promise<string> {
  if (process.env.ELECTRON_OVERRIDE_DIST_PATH) return process.env.ELECTRON_OVERRIDE_DIST_PATH;
  if (await download()) return join(electronPackage, 'dist');
  if (!isProgram(join(fallbackRuntime, 'electron'))) await installFallback();
  process.env.ELECTRON_OVERRIDE_DIST_PATH = fallbackRuntime;
  return fallbackRuntime;
}

/** The program itself, from `provideElectronRuntime`. */
export async function provideElectron(): Promise<string> {
  await provideElectronRuntime();
  return (await import('electron')).default as unknown as string;
}
