import { statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { StartupError } from '#backend/platform/startup-error.ts';
import { formatNumber } from '#common/domain/format.ts';
import { dump } from '../backup/dump.ts';
import { withExistingDatabase } from '../database.ts';
import { loadSettings } from '../installation.ts';
import { showProgress } from '../progress.ts';
import { keyFileOf } from '../secret-key.ts';

function chooseFile(target: string): string {
  const path = resolve(target);
  const found = statSync(path, { throwIfNoEntry: false });
  if (!found && /[\\/]$/.test(target)) throw new StartupError(`Den Ordner ${path} gibt es nicht. Legen Sie ihn an.`);
  if (!found) return path;
  if (!found.isDirectory()) throw new StartupError(`${path} gibt es schon. Wählen Sie einen anderen Namen.`);
  return join(path, `belegwerk-${new Date().toISOString().replace(/[-:]|\.\d+/g, '')}.backup`);
}

export async function backup(target = '.'): Promise<void> {
  const settings = loadSettings();
  const file = chooseFile(target);
  const progress = showProgress();
  const total = await withExistingDatabase(settings, ({ knex }, url) =>
    dump(knex, url, file, (table, rows) => progress.update(`${formatNumber(rows)} Zeilen gesichert (${table})`)),
  ).finally(progress.end);

  console.log(
    `${formatNumber(total)} Zeilen gesichert in ${file} (${formatNumber(Math.ceil(statSync(file).size / 1000))} kB).`,
  );
  console.log(
    `Der Schlüssel ist nicht enthalten: Bewahren Sie ${settings.secretKey ? 'SECRET_KEY' : keyFileOf(settings)} getrennt auf.`,
  );
}
