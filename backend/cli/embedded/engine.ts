import { mkdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { StartupError } from '#backend/platform/startup-error.ts';
import { cacheFolder, capture, findPrograms, installWithApt, isProgram } from '../programs.ts';

export type EngineName = 'mysql' | 'mariadb';

export interface Engine {
  name: EngineName;
  program: string;
}

const condaPrefix = join(cacheFolder, 'mysql-8.4');
const condaProgram = join(condaPrefix, 'bin', 'mysqld');
const condaArguments = ['create', '--yes', '--prefix', condaPrefix, '--channel', 'conda-forge', 'mysql-server=8.4'];
// The script that creates a MariaDB data folder needs a helper from the client package.
const debianPackages = ['mariadb-server-core', 'mariadb-client-core'];

/** The engine behind the output of `--version`, if it is one that Belegwerk runs on. Debian's `mysqld` is MariaDB. */
export function engineOfVersion(output: string): EngineName | null {
  const [, major = 0, minor = 0] = /Ver (\d+)\.(\d+)/.exec(output)?.map(Number) ?? [];
  if (output.includes('MariaDB')) return major > 10 || (major === 10 && minor >= 11) ? 'mariadb' : null;
  return major === 8 && minor === 4 ? 'mysql' : null;
}

async function findEngine(wanted: EngineName | undefined): Promise<Engine | null> {
  for (const program of [...[condaProgram].filter(isProgram), ...findPrograms('mysqld', 'mariadbd')]) {
    const name = engineOfVersion(await capture(program, ['--no-defaults', '--version']).catch(() => ''));
    if (name && name === (wanted ?? name)) return { name, program };
  }
  return null;
}

async function installMysql(report: (line: string) => void): Promise<void> {
  const [conda] = findPrograms('micromamba', 'mamba', 'conda');
  if (!conda) return;
  report(`MySQL 8.4 wird einmalig nach ${condaPrefix} installiert …`);
  await mkdir(cacheFolder, { recursive: true });
  await capture(conda, condaArguments).catch(() => rm(condaPrefix, { recursive: true, force: true }));
}

async function installMariadb(report: (line: string) => void): Promise<void> {
  if (findPrograms('apt-get').length === 0) return;
  report(`MariaDB wird einmalig über apt installiert (${debianPackages.join(', ')}) …`);
  await installWithApt(debianPackages);
}

const installers = { mysql: installMysql, mariadb: installMariadb };

/** An installed database server, of the wanted kind if one is named. Installs one where there is none. */
export async function provideEngine(wanted: EngineName | undefined, report: (line: string) => void): Promise<Engine> {
  let engine = await findEngine(wanted);
  for (const name of wanted ? [wanted] : (['mysql', 'mariadb'] as const)) {
    if (engine) break;
    await installers[name](report);
    engine = await findEngine(name);
  }
  if (engine) return engine;

  const command =
    wanted === 'mysql' || process.platform !== 'linux'
      ? `micromamba ${condaArguments.join(' ')}`
      : `sudo apt-get install ${debianPackages.join(' ')}`;
  throw new StartupError(`Es fehlt ein Datenbankserver. Führen Sie „${command}“ aus oder setzen Sie DATABASE_URL.`);
}
