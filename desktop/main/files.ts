/** The renderer suggests a file's name and never learns or sets its path: only the user does, in the dialog. */

import { createWriteStream } from 'node:fs';
import { rename, rm } from 'node:fs/promises';
import { extname, join, dirname } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { app, dialog, type BrowserWindow } from 'electron';
import type { ProblemDocument } from '#common/errors.ts';
import type { Calls, Download } from '../bridge.ts';
import { log } from './log.ts';
import { fetchFromServer } from './server.ts';
import { tell } from './windows.ts';

const PROGRESS_MS = 200;

let lastFolder: string | undefined;

async function askWhereToSave(window: BrowserWindow, fileName: string): Promise<string | null> {
  const name = fileName.replace(/[\\/:*?"<>|\p{Cc}]/gu, '-').replace(/^\.+/, '');
  const extension = extname(name).slice(1);
  const { canceled, filePath } = await dialog.showSaveDialog(window, {
    title: 'Speichern unter',
    buttonLabel: 'Speichern',
    defaultPath: join(lastFolder ?? app.getPath('downloads'), name),
    filters: extension ? [{ name: `${extension.toUpperCase()}-Datei`, extensions: [extension] }] : [],
    properties: ['showOverwriteConfirmation', 'createDirectory'],
  });
  if (canceled) return null;
  lastFolder = dirname(filePath);
  return filePath;
}

/** A save that fails or is cancelled leaves nothing behind, and an older file of that name as it was. */
export async function writeWhole(path: string, chunks: AsyncIterable<Uint8Array> | Uint8Array[]): Promise<void> {
  const draft = `${path}.${crypto.randomUUID().slice(0, 8)}.part`;
  try {
    await pipeline(chunks, createWriteStream(draft, { flags: 'wx' }));
    await rename(draft, path);
  } finally {
    await rm(draft, { force: true });
  }
}

const failures: Record<string, string> = {
  ENOSPC: 'Auf dem Laufwerk ist nicht genug Platz.',
  EACCES: 'In diesem Ordner dürfen Sie nicht speichern.',
  EROFS: 'In diesem Ordner dürfen Sie nicht speichern.',
  ENOENT: 'Diesen Ordner gibt es nicht.',
  EPERM: 'Die Datei ist schreibgeschützt oder in einem anderen Programm geöffnet.',
  EBUSY: 'Die Datei ist in einem anderen Programm geöffnet.',
};

function explain(error: unknown): string {
  log('warn', `A file was not saved: ${(error as NodeJS.ErrnoException).code ?? String(error)}`);
  return failures[(error as NodeJS.ErrnoException).code ?? ''] ?? 'Die Übertragung wurde unterbrochen.';
}

const downloads = new Map<string, AbortController>();

export const cancelDownload = (id: string): void => downloads.get(id)?.abort();

export async function saveDownload(
  window: BrowserWindow,
  { id, path, fileName }: Download,
): Promise<ReturnType<Calls['saveDownload']>> {
  const target = await askWhereToSave(window, fileName);
  if (!target) return { isSaved: false };

  async function* withProgress(body: AsyncIterable<Uint8Array> | null): AsyncIterable<Uint8Array> {
    let [bytes, toldAt] = [0, 0];
    for await (const chunk of body ?? []) {
      bytes += chunk.length;
      if (Date.now() - toldAt > PROGRESS_MS) {
        tell(window, 'downloadProgress', { id, bytes });
        toldAt = Date.now();
      }
      yield chunk;
    }
  }

  const aborting = new AbortController();
  downloads.set(id, aborting);
  tell(window, 'downloadProgress', { id, bytes: 0 });
  try {
    const response = await fetchFromServer(path, { signal: aborting.signal });
    if (!response.ok) return { isSaved: false, failure: ((await response.json()) as ProblemDocument).detail };
    await writeWhole(target, withProgress(response.body && response.body.pipeThrough(new TransformStream(), aborting)));
    return { isSaved: true };
  } catch (error) {
    return { isSaved: false, failure: aborting.signal.aborted ? undefined : explain(error) };
  } finally {
    downloads.delete(id);
  }
}

export async function saveBytes(
  window: BrowserWindow,
  fileName: string,
  content: () => Uint8Array | Promise<Uint8Array>,
): Promise<boolean> {
  const target = await askWhereToSave(window, fileName);
  if (!target) return false;
  try {
    await writeWhole(target, [await content()]);
    return true;
  } catch (error) {
    await dialog.showMessageBox(window, {
      type: 'error',
      message: 'Die Datei konnte nicht gespeichert werden.',
      detail: explain(error),
    });
    return false;
  }
}
