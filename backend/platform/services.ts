import type { Logger } from 'pino';
import type { LiveHub } from '#backend/office/live/hub.ts';
import type { Db } from './db/db.ts';
import type { DatabaseWatch } from './db/watch.ts';
import type { Hooks } from './hooks.ts';
import type { Traffic } from './http/traffic.ts';
import type { Mailer } from './mail/transport/mailer.ts';
import type { Secrets } from './secrets.ts';
import type { ServerSettings } from './settings.ts';

/** What one running server has once. */
export interface Services {
  settings: ServerSettings;
  /** Where users reach the server, without a slash at the end. */
  publicUrl: string;
  db: Db;
  databaseWatch: DatabaseWatch;
  secrets: Secrets;
  mailer: Mailer;
  live: LiveHub;
  traffic: Traffic;
  log: Logger;
  hooks: Hooks;
}
