import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { mkdir, readFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { app, dialog, net, shell } from 'electron';
import { appVersion } from './app-version.ts';
import { writeWhole } from './files.ts';
import { log } from './log.ts';
import { policy } from './policy.ts';
import { findUpdate, LIST_FILE, SIGNATURE_FILE, UpdateRefused, type Installer } from './release-list.ts';

const DAY_MS = 24 * 60 * 60 * 1000;

/** Packaging puts it beside the code, inside the app's archive. Nothing on the machine can name another key. */
const keyFile = join(import.meta.dirname, 'update-key.pem');

export const updateSource = (): string | undefined => (policy().updates === false ? undefined : policy().updateSource);

async function* read(source: string, fileName: string): AsyncIterable<Uint8Array> {
  if (!/^https?:\/\//.test(source)) return yield* createReadStream(join(source, fileName));
  const response = await net.fetch(`${source.replace(/\/$/, '')}/${fileName}`, { cache: 'no-store' });
  if (!response.ok || !response.body) throw new Error(`${fileName}: ${response.status}`);
  yield* response.body;
}

/** Copies the installer, and checks the copy: the source could change between a check and the start. */
async function fetchInstaller(source: string, { fileName, sha256 }: Installer): Promise<string> {
  async function* checked(): AsyncIterable<Uint8Array> {
    const hash = createHash('sha256');
    for await (const chunk of read(source, fileName)) {
      hash.update(chunk);
      yield chunk;
    }
    if (hash.digest('hex') !== sha256) throw new UpdateRefused('Das Update ist beschädigt oder wurde verändert.');
  }
  const folder = join(app.getPath('userData'), 'updates');
  await rm(folder, { recursive: true, force: true });
  await mkdir(folder, { recursive: true });
  await writeWhole(join(folder, fileName), checked());
  return join(folder, fileName);
}

async function offer(path: string, { version }: Installer): Promise<void> {
  log('info', `Update ${version} is verified and ready.`);
  const { response } = await dialog.showMessageBox({
    type: 'info',
    title: 'Update',
    message: `Belegwerk ${version} ist verfügbar.`,
    detail: 'Belegwerk wird für die Installation beendet. Ihre Einstellungen bleiben erhalten.',
    buttons: ['Später', 'Jetzt installieren'],
    cancelId: 0,
  });
  if (response !== 1) return;
  const failure = await shell.openPath(path);
  if (failure) shell.showItemInFolder(path);
  else app.quit();
}

let isChecking = false;

/** Says nothing unless there is an update, or the user has asked. */
export async function checkForUpdate({ isAsked = false } = {}): Promise<void> {
  const source = updateSource();
  if (!source || isChecking) return;
  isChecking = true;
  try {
    const publicKey = await readFile(keyFile, 'utf8').catch(() => {
      throw new UpdateRefused('Diese Ausgabe von Belegwerk ist nicht signiert und nimmt keine Updates an.');
    });
    const [list, signature] = await Promise.all([
      buffer(read(source, LIST_FILE)),
      buffer(read(source, SIGNATURE_FILE)),
    ]);
    const installed = { version: appVersion, platform: process.platform, arch: process.arch };
    const update = findUpdate({ list, signature, publicKey, installed });
    if (update) await offer(await fetchInstaller(source, update), update);
    else if (isAsked) await dialog.showMessageBox({ title: 'Update', message: `Belegwerk ${appVersion} ist aktuell.` });
  } catch (error) {
    log('warn', `No update was taken from ${source}: ${String(error)}`);
    const detail = error instanceof UpdateRefused ? error.message : 'Die Update-Quelle ist nicht erreichbar.';
    if (isAsked)
      await dialog.showMessageBox({
        type: 'warning',
        title: 'Update',
        message: 'Es wurde kein Update installiert.',
        detail,
      });
  } finally {
    isChecking = false;
  }
}

export function watchForUpdates(): void {
  void checkForUpdate();
  setInterval(() => void checkForUpdate(), DAY_MS);
}
