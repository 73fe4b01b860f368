import { appendFileSync, mkdirSync, renameSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { app } from 'electron';

const LARGEST_BYTES = 1_000_000;

export const logFile = (): string => join(app.getPath('userData'), 'logs', 'belegwerk.log');

/** Writes a line for support. Pass no queries or bodies: they hold citizens' data. */
export function log(level: 'info' | 'warn' | 'error', message: string, cause?: unknown): void {
  const file = logFile();
  const reason = cause instanceof Error ? ` ${cause.stack ?? cause.message}` : '';
  try {
    mkdirSync(dirname(file), { recursive: true });
    if ((statSync(file, { throwIfNoEntry: false })?.size ?? 0) > LARGEST_BYTES) renameSync(file, `${file}.1`);
    appendFileSync(file, `${new Date().toISOString()} ${level} ${message}${reason}\n`);
  } catch {
    // A full disk must not end the app, and there is nowhere left to report it.
  }
}
