import type { Knex } from 'knex';
import { hooks } from './app.ts';
import { LiveHub } from './office/live/hub.ts';
import { Db } from './platform/db/db.ts';
import { DatabaseWatch } from './platform/db/watch.ts';
import { createLog } from './platform/log.ts';
import { createMailer } from './platform/mail/transport/mailer.ts';
import { Secrets } from './platform/secrets.ts';
import type { Services } from './platform/services.ts';
import type { ServerSettings } from './platform/settings.ts';
import { Traffic } from './platform/traffic.ts';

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
    hooks,
  };
}
