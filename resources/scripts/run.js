// The one way into the scripts: `node resources/scripts/run.js <task>`. It is plain JavaScript without imports
// from packages, because on a fresh clone it is what installs them.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const root = fileURLToPath(new URL('../..', import.meta.url)).replace(/[\\/]$/, '');
const [task, ...args] = process.argv.slice(2);

function run(program, programArgs, options) {
  const { status } = spawnSync(program, programArgs, { stdio: 'inherit', ...options });
  if (status !== 0) process.exit(status ?? 1);
}

/** npm notes in node_modules what it has installed. Optional packages may be for another platform. */
function isInstalled() {
  if (!existsSync('node_modules/.package-lock.json')) return false;
  const packagesOf = (file) => JSON.parse(readFileSync(file, 'utf8')).packages;
  const installed = packagesOf('node_modules/.package-lock.json');
  return Object.entries(packagesOf('package-lock.json')).every(
    ([path, { version, optional }]) => path === '' || optional || installed[path]?.version === version,
  );
}

/**
 * For a global install from a git URL, npm links the package's place to its temporary clone and so loses the
 * dependencies that it is unpacking there (npm/cli#8440). What it leaves does not start.
 */
function refuseGlobalGitInstall() {
  const { _PACOTE_NO_PREPARE_: isGitInstall, npm_config_global_prefix: prefix = '' } = process.env;
  const place = join(prefix, process.platform === 'win32' ? '' : 'lib', 'node_modules', 'belegwerk');
  if (!isGitInstall || !existsSync(place) || realpathSync(place) !== root) return;
  console.error(
    'This npm cannot install a git URL globally. Run: npm install --global "$(npm pack --silent <git URL>)"',
  );
  process.exit(1);
}

process.chdir(root);

// npm also runs `prepare` after an install within the checkout. Only packing needs a build, as for a git URL.
if (task === 'prepare' && process.env.INIT_CWD === root && ['install', 'ci'].includes(process.env.npm_command)) {
  refuseGlobalGitInstall();
  process.exit(0);
}

if (!isInstalled()) {
  console.error('Installing dependencies …');
  const flags = [
    '--include=dev',
    '--prefer-offline',
    '--global=false',
    '--dry-run=false',
    '--no-audit',
    '--no-fund',
    '--loglevel=error',
  ];
  run('npm', ['ci', ...flags], { shell: process.platform === 'win32', stdio: ['ignore', 2, 2] });
}

if (['build', 'prepare', 'start'].includes(task)) {
  run(process.execPath, ['--import', 'tsx', 'resources/scripts/tasks/build.ts', ...(task === 'build' ? args : [])]);
  // The server runs in this very process: it gets the signals, and carries no compiler in its memory.
  if (task === 'start') await import('../../dist/server/belegwerk.js');
} else {
  (await import('tsx/esm/api')).register();
  process.argv.splice(2, 1);
  await import(`./tasks/${task}.ts`);
}
