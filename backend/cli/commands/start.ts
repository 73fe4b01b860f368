import { join } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { createLog } from '#backend/platform/log.ts';
import { version } from '#backend/platform/package-info.ts';
import type { Services } from '#backend/platform/services.ts';
import type { Settings } from '#backend/platform/settings.ts';
import { isPaused } from '#backend/platform/system/pause.ts';
import { startServer, type RunningServer } from '#backend/server.ts';
import { prepareFirstRunApart } from '../first-run-apart.ts';
import { loadSettings, prepareDataDir, withDatabaseUrl } from '../installation.ts';
import { provideSecretKey } from '../secret-key.ts';
import { stopRequested } from '../stop-signal.ts';

/** Printed as soon as it exists: a later failure must not swallow a password that is shown only once. */
async function announceFirstRun(services: Services): Promise<void> {
  const owner = await prepareFirstRunApart(services);
  if (!owner) return;
  console.log(`
Erste Anmeldung
  E-Mail      ${owner.mail}
  Passwort    ${owner.password ? `${owner.password}   (wird nur dieses eine Mal angezeigt)` : 'aus ADMIN_PASSWORD'}`);
}

function describeMail({ smtpUrl, dataDir }: Settings): string {
  return smtpUrl
    ? `über ${new URL(smtpUrl).host}`
    : `als .eml-Dateien in ${join(dataDir, 'mail')}, bis ein Mailserver eingerichtet ist`;
}

function describeDatabase({ databaseUrl, dataDir }: Settings): string {
  if (!databaseUrl) return `eingebettet, in ${join(dataDir, 'database')}`;
  const { host, pathname } = new URL(databaseUrl);
  return host + pathname;
}

function announce({ url, services }: RunningServer, settings: Settings): void {
  console.log(`
Belegwerk ${version} läuft auf ${url}
  Portal      ${services.publicUrl}/
  Verwaltung  ${services.publicUrl}/admin
  Datenbank   ${describeDatabase(settings)}
  E-Mails     ${describeMail(settings)}
`);
}

export async function start(): Promise<void> {
  // On a large machine V8 lets the heap grow to four times what is in use before it collects.
  setFlagsFromString('--heap-growing-percent=100');
  // The server runs much code and few tight loops. With inlining, V8's compiler takes a third of a core through the start of a sale.
  setFlagsFromString('--no-turbo-inlining');
  const stop = stopRequested();
  const settings = loadSettings();
  await prepareDataDir(settings);
  const secretKey = await provideSecretKey(settings);

  await withDatabaseUrl(settings, async (databaseUrl, embedded) => {
    embedded?.keepRunning(createLog(settings.logLevel));
    const server = await startServer(
      { ...settings, databaseUrl, secretKey },
      { beforeListen: announceFirstRun, databaseFolder: embedded?.folder },
    );
    announce(server, settings);
    if (await isPaused(server.services.db)) {
      console.log('Seit einer Wiederherstellung ruhen E-Mails und neue Belege, bis „belegwerk resume“ sie freigibt.');
    }
    await stop;
    console.log('Belegwerk wird beendet …');
    await server.close();
  });
  // A mail server that has not answered yet would keep the process for ten minutes. Its mail is sent again.
  process.exit();
}
