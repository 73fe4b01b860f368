import type { SendMailOptions } from 'nodemailer';
import type { Logger } from 'pino';
import type { Db } from './db/db.ts';
import type { DatabaseWatch } from './db/watch.ts';
import type { Hooks } from './hooks.ts';
import type { Secrets } from './secrets.ts';
import type { ServerSettings } from './settings.ts';
import type { Traffic } from './traffic.ts';

/** What one running server has once. */
export interface Services {
  settings: ServerSettings;
  /** Where users reach the server, without a slash at the end. */
  publicUrl: string;
  db: Db;
  databaseWatch: DatabaseWatch;
  secrets: Secrets;
  mailer: Mailer;
  traffic: Traffic;
  log: Logger;
  hooks: Hooks;
}

export interface Mailer {
  /** `name` is the same on every attempt at one mail. */
  send(message: SendMailOptions, name: string): Promise<void>;
  close(): void;
}
