import { mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { app, type Rectangle } from 'electron';
import { log } from './log.ts';

/** What this user has chosen. */
interface Settings {
  serverUrl?: string;
  window?: Rectangle & { isMaximized: boolean };
  zoomLevel?: number;
}

const file = (): string => join(app.getPath('userData'), 'settings.json');

let current: Settings | undefined;

export function settings(): Settings {
  try {
    current ??= { ...(JSON.parse(readFileSync(file(), 'utf8')) as Settings) };
  } catch {
    current = {};
  }
  return current;
}

export function saveSettings(changes: Settings): void {
  current = { ...settings(), ...changes };
  try {
    mkdirSync(app.getPath('userData'), { recursive: true });
    writeFileSync(`${file()}.new`, JSON.stringify(current, null, 2));
    renameSync(`${file()}.new`, file());
  } catch (error) {
    log('error', 'The settings could not be saved.', error);
  }
}
