import type { Knex } from 'knex';
import { Db } from './db/db.ts';
import { DatabaseWatch } from './db/watch.ts';
import { LiveHub } from './features/live/hub.ts';
import { Traffic } from './http/traffic.ts';
import { createMailer } from './integrations/mail/mailer.ts';
import { createLog } from './log.ts';
import { Secrets } from './secrets.ts';
import type { Services } from './services.ts';
import type { ServerSettings } from './settings.ts';

/** `url` is where the server listens. */
export function createServices(
  settings: ServerSettings,
  knex: Knex,
  url: string,
  databaseWatch = new DatabaseWatch(),
): Services {
  const db = new Db(knex);
  const log = createLog(settings.logLevel);
  return {
    settings,
    publicUrl: settings.publicUrl ?? url,
    db,
    databaseWatch,
    secrets: new Secrets(settings.secretKey),
    mailer: createMailer(settings),
    live: new LiveHub(db, log),
    traffic: new Traffic(),
    log,
  };
}
