import { execSync } from 'node:child_process';
import type { KeyObject } from 'node:crypto';
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { packageRoot } from '#backend/platform/package-info.ts';
import { installerName } from '#desktop/main/release-list.ts';
import { succeeds } from '../scripts/processes.ts';
import {
  builderConfiguration,
  debianConfiguration,
  description,
  electronVersionIn,
  LINUX_NAME,
  type Build,
} from './configuration.ts';
import { publicKeyOf } from './signing.ts';

const toolsFolder = join(packageRoot, 'resources/packaging/tools');
const MAIN = 'dist/desktop/main/index.js';

function installTools(): void {
  const stamp = join(toolsFolder, 'node_modules/.installed-lock.json');
  const lock = readFileSync(join(toolsFolder, 'package-lock.json'), 'utf8');
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === lock) return;
  execSync('npm ci --no-audit --no-fund --loglevel=error', { cwd: toolsFolder, stdio: 'inherit' });
  writeFileSync(stamp, lock);
}

async function runTool(script: string, configuration: object, folder: string, args: string[]): Promise<void> {
  const file = join(folder, 'configuration.json');
  writeFileSync(file, JSON.stringify(configuration));
  const env = { ELECTRON_BUILDER_CACHE: join(packageRoot, '.cache/electron-builder'), NO_UPDATE_NOTIFIER: '1' };
  const hasWorked = await succeeds(
    [process.execPath, join(toolsFolder, 'node_modules', script), '--config', file, ...args],
    { env },
  );
  if (!hasWorked) throw new Error(`${script.split('/')[0]} failed.`);
}

/** The app alone: none of the server, and no node_modules. */
function stageApp({ workFolder, version }: Build, key: KeyObject | undefined): string {
  const folder = join(workFolder, 'app');
  for (const part of ['dist/desktop', 'dist/admin', 'resources/icons']) {
    cpSync(join(packageRoot, part), join(folder, part), { recursive: true });
  }
  const manifest = {
    name: 'belegwerk',
    productName: 'Belegwerk',
    desktopName: `${LINUX_NAME}.desktop`,
    author: 'Belegwerk',
    version,
    description,
    type: 'module',
    main: MAIN,
  };
  writeFileSync(join(folder, 'package.json'), JSON.stringify(manifest));
  if (key) writeFileSync(join(folder, MAIN, '../update-key.pem'), publicKeyOf(key));
  return folder;
}

async function makeDeb(build: Build, built: string): Promise<void> {
  const unpacked = readdirSync(built).find((name) => name.endsWith('-unpacked')) ?? '';
  const source = join(built, unpacked);
  // electron-builder leaves out the first and renames the second, and the next tool reads both.
  writeFileSync(join(source, 'version'), electronVersionIn(build.runtime));
  cpSync(join(build.runtime, 'LICENSE'), join(source, 'LICENSE'));
  rmSync(join(source, 'resources/default_app.asar'), { force: true });
  const args = ['--src', source, '--dest', built, '--arch', process.arch === 'x64' ? 'amd64' : process.arch];
  await runTool('electron-installer-debian/src/cli.js', debianConfiguration(build), build.workFolder, args);
}

/** Makes this platform's installers in `folder`. */
export async function makeInstallers(build: Build, folder: string, key: KeyObject | undefined): Promise<void> {
  installTools();
  rmSync(build.workFolder, { recursive: true, force: true });
  const built = join(build.workFolder, 'built');
  await runTool('electron-builder/cli.js', builderConfiguration(build), build.workFolder, [
    '--projectDir',
    stageApp(build, key),
    '--publish',
    'never',
  ]);
  if (process.platform === 'linux') await makeDeb(build, built);

  mkdirSync(folder, { recursive: true });
  for (const name of readdirSync(built)) {
    const extension = /^belegwerk.*\.(deb|exe|msi|dmg)$/.exec(name)?.[1];
    if (extension) cpSync(join(built, name), join(folder, installerName(build.version, process.arch, extension)));
  }
}

interface Sbom {
  components: { name: string; version: string; purl: string; hashes?: unknown }[];
}

/** CycloneDX, from the lock file. Client libraries are development dependencies, so it lists those too. */
export function writeSbom({ version, runtime }: Build, folder: string): void {
  const command = 'npm sbom --sbom-format cyclonedx --sbom-type application --package-lock-only';
  const sbom = JSON.parse(execSync(command, { cwd: packageRoot, encoding: 'utf8', maxBuffer: 100e6 })) as Sbom;
  const shipped = electronVersionIn(runtime);
  const electron = sbom.components.find(({ name }) => name === 'electron');
  if (electron && electron.version !== shipped) {
    Object.assign(electron, { version: shipped, purl: `pkg:npm/electron@${shipped}`, hashes: undefined });
  }
  writeFileSync(join(folder, `belegwerk-${version}-sbom.cdx.json`), JSON.stringify(sbom, null, 2));
}
